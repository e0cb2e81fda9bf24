"""Journals in JSON. Each app is one row of a table that says where its entries, their dates and their text are."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Any

from iremember_cli.sources.dates import instant, moment, zone_named
from iremember_cli.sources.files import ExportFile
from iremember_cli.sources.formats import Format, Glimpse
from iremember_cli.sources.html_text import markup_as_text
from iremember_cli.sources.jsonstream import Fields, elements, fields, first_value, items, string
from iremember_cli.sources.prose import entry, plain_entry
from iremember_cli.sources.records import Chat, Notice, Record, Skipped

_DAY_ONE_MEDIA = re.compile(r"(?:!\[[^\[\]]*\]\()?dayone-moment:/[\w/-]*\)?")
_HTML = re.compile(r"\s*<(?:p|div|h\d|ul|ol|blockquote)\b")
_DAY_KEY = re.compile(r"entries\.\d{4}-\d\d-\d\d\.(?:text|title)")


@dataclass(frozen=True)
class _App:
    name: str
    code: str
    recognises: Callable[[Glimpse], bool]
    entries: str  # their path; "" if the file is one entry, and "entries" for a map from the day to the entry
    when: tuple[str, ...]  # the keys of its day and time, or of instants of which the first counts
    text: Callable[[Fields], str]
    is_markdown: Callable[[Fields], bool] = lambda row: True
    title: str = "title"
    id: str = ""
    zone: str = ""  # the key that names the zone it was written in
    people: str = ""
    trashed: str = ""
    companions: Callable[[ExportFile], list[PurePosixPath]] = lambda file: []

    def read(self, file: ExportFile) -> Iterator[Record]:
        journal = Chat(self.code, file.path.stem if self.entries else self.name, "journal", stable_ids=bool(self.id))
        unplaced = 0
        for number, value in self._entries(file):
            row, place = fields(value), f"entry {number}"
            text = "\n\n".join(filter(None, (string(row.get(self.title)), self.text(row))))
            parts = [string(row.get(key)) for key in self.when]
            at = moment(" ".join(parts)) or next(filter(None, map(instant, parts)), None)
            if at is None:
                yield Skipped(file.label, place, "its date is missing or unreadable")
            elif text and not row.get(self.trashed):
                zone = zone_named(string(row.get(self.zone))) if self.zone else None
                unplaced += bool(self.zone) and zone is None
                message = (entry if self.is_markdown(row) else plain_entry)(
                    journal,
                    at.astimezone(zone) if zone else at,
                    text,
                    file.label,
                    place,
                    string(row.get(self.id)) or None,
                )
                people = filter(None, map(string, elements(row.get(self.people))))
                yield replace(message, name_hints=(*message.name_hints, *people))
        if unplaced:
            yield Notice(
                file.label, f"Entries with no known time zone ({unplaced}) were dated by this computer's clock."
            )

    def _entries(self, file: ExportFile) -> Iterator[tuple[int, Any]]:
        if self.entries != "entries":
            return items(file, self.entries)
        return enumerate(({**fields(row), "day": day} for day, row in fields(first_value(file, "entries")).items()), 1)


def _day_one_text(row: Fields) -> str:
    return _DAY_ONE_MEDIA.sub("", string(row.get("text")) or _rich_text(row))


def _rich_text(row: Fields) -> str:
    try:
        contents = fields(json.loads(string(row.get("richText")))).get("contents")
    except (ValueError, RecursionError):
        return ""
    return "".join(string(fields(piece).get("text")) for piece in elements(contents)).encode(errors="replace").decode()


def _journey_is_markdown(row: Fields) -> bool:
    return row.get("type") != "html" and not _HTML.match(string(row.get("text")))


def _keep_text(row: Fields) -> str:
    listed = (string(fields(item).get("text")) for item in elements(row.get("listContent")))
    return "\n".join([string(row.get("textContent")), *listed]).strip()


def _beside_keep_note(file: ExportFile) -> list[PurePosixPath]:
    """Takeout writes each note as HTML too."""
    return [*file.neighbours(f"{file.path.stem}.html", "Labels.txt"), file.path.parent.parent / "archive_browser.html"]


_APPS = (
    _App(
        "Mini Diary",
        "minidiary",
        lambda start: any(map(_DAY_KEY.fullmatch, start.shape)),
        entries="entries",
        when=("day",),
        text=lambda row: string(row.get("text")),
    ),
    _App(
        "Day One",
        "dayone",
        lambda start: start.has("entries.item.creationDate") or {"metadata.version", "entries"} <= start.shape,
        entries="entries.item",
        when=("creationDate",),
        text=_day_one_text,
        id="uuid",
        zone="timeZone",
    ),
    _App(
        "jrnl",
        "jrnl",
        lambda start: (
            {"entries.item.date", "entries.item.title", "entries.item.body"} <= start.shape
            and not start.has("entries.item.author", "entries.item.sender")
        ),
        entries="entries.item",
        when=("date", "time"),
        text=lambda row: string(row.get("body")),
    ),
    _App(
        "Diarium",
        "diarium",
        lambda start: {"item.date", "item.html"} <= start.shape and start.has("item.heading", "item.tracker"),
        entries="item",
        when=("date",),
        text=lambda row: markup_as_text(string(row.get("html"))),
        is_markdown=lambda row: False,
        title="heading",
        people="people",
        companions=lambda file: file.neighbours("media"),
    ),
    _App(
        "Journey",
        "journey",
        lambda start: start.has("date_journal"),
        entries="",
        when=("date_journal",),
        text=lambda row: (
            string(row.get("text")) if _journey_is_markdown(row) else markup_as_text(string(row.get("text")))
        ),
        is_markdown=_journey_is_markdown,
        id="id",
        zone="timezone",
    ),
    _App(
        "Google Keep",
        "keep",
        lambda start: start.has("createdTimestampUsec", "userEditedTimestampUsec") and start.has("isTrashed"),
        entries="",
        when=("createdTimestampUsec", "userEditedTimestampUsec"),
        text=_keep_text,
        is_markdown=lambda row: False,
        id="createdTimestampUsec",
        trashed="isTrashed",
        companions=_beside_keep_note,
    ),
)

FORMATS = tuple(Format(app.name, app.recognises, app.read, app.companions) for app in _APPS)
