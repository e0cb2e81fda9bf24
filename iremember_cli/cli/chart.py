"""Tone by period as bars on either side of an axis. Sign and length carry the meaning; colour only repeats it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from iremember_cli.cli.output import console

if TYPE_CHECKING:
    from rich.text import Text

    from iremember_cli.profiles.tone import Bucket

_HALF_WIDTH = 12
_LABEL_WIDTH = 10


def print_chart(
    buckets: Sequence["Bucket"], *, tense: str = "tense", warm: str = "warm", count: str = "memories"
) -> None:
    """The keyword arguments are the column headings."""
    if not buckets:
        return
    heading = f"  {'':{_LABEL_WIDTH}} {tense + ' -':>{_HALF_WIDTH}} {'+ ' + warm:{_HALF_WIDTH}} {'':5}  {count}"
    console().print(heading, style="dim", no_wrap=True, crop=True)
    for bucket in buckets:
        console().print(_row(bucket), no_wrap=True, crop=True)


def _row(bucket: "Bucket") -> "Text":
    from rich.text import Text

    block, axis = ("#", "|") if console().options.ascii_only else ("█", "│")
    tone = bucket.tone or 0
    bar = block * round(abs(tone) * _HALF_WIDTH)
    return Text.assemble(
        f"  {_label(bucket):{_LABEL_WIDTH}} ",
        (f"{bar if tone < 0 else '':>{_HALF_WIDTH}}", "red"),
        (axis, "dim"),
        (f"{bar if tone > 0 else '':{_HALF_WIDTH}}", "green"),
        f" {'' if bucket.tone is None else f'{tone:+.2f}':5}",
        (f"  {len(bucket.memory_ids):>4,}", "dim"),
    )


def _label(bucket: "Bucket") -> str:
    first = bucket.period.first
    labels = {
        "year": str(first.year),
        "quarter": f"{first.year} Q{(first.month + 2) // 3}",
        "month": first.isoformat()[:7],
    }
    return labels.get(bucket.unit, first.isoformat())
