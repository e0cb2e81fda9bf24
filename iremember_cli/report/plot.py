"""Where the bars of a timeline go, in the units of the page's SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from iremember_cli.profiles.tone import Bucket

LEFT, WIDTH = 56, 640
AXIS, REACH = 124, 100  # where tone 0 lies, and how far above it tone 1
_WIDEST_BAR = 44
_MOST_LABELS = 8
_DATE_LENGTH = {"year": 4, "quarter": 7, "month": 7}


@dataclass(frozen=True, slots=True)
class Bar:
    bucket: Bucket
    centre: float
    width: float
    top: float
    height: float
    labelled: bool


def label(bucket: Bucket) -> str:
    """Its first day, month or year."""
    return bucket.period.first.isoformat()[: _DATE_LENGTH.get(bucket.unit)]


def bars(buckets: Sequence[Bucket]) -> list[Bar]:
    return [_bar(bucket, index, len(buckets)) for index, bucket in enumerate(buckets)]


def _bar(bucket: Bucket, index: int, count: int) -> Bar:
    slot, tone = WIDTH / count, bucket.tone or 0
    height = max(abs(tone) * REACH, 2)  # a tone of 0 is still something written
    top = AXIS - height if tone > 0 else AXIS
    centre, width = LEFT + slot * (index + 0.5), min(slot * 0.7, _WIDEST_BAR)
    return Bar(bucket, centre, width, top, height, labelled=index % ceil(count / _MOST_LABELS) == 0)
