"""Day One's JSON: one file a journal. An entry's day is the one in the zone where it was written."""

import json
import re
from collections.abc import Iterator
from datetime import datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from iremember_cli.sources.dates import moment
from iremember_cli.sources.files import ExportFile
from iremember_cli.sources.formats import Format, Glimpse
from iremember_cli.sources.jsonstream import Fields, elements, fields, items, string
from iremember_cli.sources.prose import entry
from iremember_cli.sources.records import Chat, Notice, Record, Skipped

_MEDIA = re.compile(r"(?:!\[[^\[\]]*\]\()?dayone-moment:/[\w/-]*\)?")
_OFFSET = re.compile(r"(?:GMT|UTC)([+-])([01]\d):?([0-5]\d)")


def recognises(start: Glimpse) -> bool:
    return start.has("entries.item.creationDate") or {"metadata.version", "entries"} <= start.shape


def read(file: ExportFile) -> Iterator[Record]:
    journal = Chat("dayone", file.path.stem, "journal", stable_ids=True)
    unplaced = 0
    for number, value in items(file, "entries.item"):
        row, place = fields(value), f"entry {number}"
        text = _MEDIA.sub("", string(row.get("text")) or _rich_text(row))
        at: datetime | None = moment(row.get("creationDate"))
        if at is None:
            yield Skipped(file.label, place, "its date is missing or unreadable")
        elif text:
            zone = _zone(string(row.get("timeZone")))
            unplaced += zone is None
            yield entry(
                journal, at.astimezone(zone) if zone else at, text, file.label, place, string(row.get("uuid")) or None
            )
    if unplaced:
        yield Notice(file.label, f"Entries with no known time zone ({unplaced}) were dated by this computer's clock.")


def _rich_text(row: Fields) -> str:
    try:
        contents = fields(json.loads(string(row.get("richText")))).get("contents")
    except (ValueError, RecursionError):
        return ""
    return "".join(string(fields(piece).get("text")) for piece in elements(contents)).encode(errors="replace").decode()


def _zone(name: str) -> tzinfo | None:
    if offset := _OFFSET.fullmatch(name):
        return timezone(timedelta(hours=int(offset[1] + offset[2]), minutes=int(offset[1] + offset[3])))
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return None


FORMAT = Format("Day One", recognises, read)
