"""Messages from rows with named columns, which is what plain JSON and plain CSV both are."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from iremember_cli.sources.columns import find_column
from iremember_cli.sources.date_order import DateTally
from iremember_cli.sources.dates import Readings, read_date, read_date_and_time
from iremember_cli.sources.files import DAMAGE, ExportFile
from iremember_cli.sources.jsonstream import Fields, string
from iremember_cli.sources.markers import is_marker
from iremember_cli.sources.prose import entry
from iremember_cli.sources.reactions import reactions
from iremember_cli.sources.records import OWNER, Chat, Message, Reaction, Record, Sender, Skipped
from iremember_cli.sources.senders import clean_name, sender
from iremember_cli.sources.tapbacks import with_tapbacks
from iremember_cli.text import words

Rows = Iterator[tuple[str, Fields | Skipped]]

_ROLES = (
    "timestamp",
    "date",
    "time",
    "sender",
    "text",
    "id",
    "chat",
    "from_me",
    "direction",
    "title",
    "handle",
    "reactions",
)


@dataclass(frozen=True)
class Layout:
    """Which column plays which role."""

    columns: dict[str, str]
    is_journal: bool

    @property
    def missing(self) -> list[str]:
        found = {*self.columns, *(["timestamp"] if {"date", "time"} & self.columns.keys() else [])}
        needed = ("timestamp", "text") if self.is_journal else ("timestamp", "sender", "text")
        return [role for role in needed if role not in found]

    def get(self, row: Fields, role: str) -> Any:
        return row[self.columns[role]] if role in self.columns else None

    def is_sent(self, row: Fields) -> bool:
        return any(
            role in self.columns and is_marker(str(self.get(row, role)), "plain", role)
            for role in ("from_me", "direction")
        )

    def writer(self, row: Fields) -> Sender | None:
        name, handle = _name(self.get(row, "sender")), _name(self.get(row, "handle"))
        # On a row marked as sent, the name may well be the other party's.
        if self.is_sent(row) or is_marker(name, "plain", "me"):
            return OWNER
        return sender(name, handle=handle) if name or handle else None

    def when(self, row: Fields) -> Readings:
        stamp, day, clock = (string(self.get(row, role)).strip() for role in ("timestamp", "date", "time"))
        return read_date(stamp) if stamp else read_date_and_time(day, clock)


@lru_cache(maxsize=256)
def layout_of(names: tuple[str, ...]) -> Layout:
    columns = {role: name for role in _ROLES if (name := find_column(names, role))}
    # An unknown column might name the writer, and other people's words must never pass for the owner's.
    only_diary_columns = all(
        name in columns.values() or not name or find_column([name], "journal_extra") for name in names
    )
    return Layout(columns, only_diary_columns and not {"sender", "chat", "from_me", "direction"} & columns.keys())


def read_rows(file: ExportFile, rows: Callable[[], Rows]) -> Iterator[Record]:
    """`rows` is called twice: the order of day and month is settled before the first message."""
    return with_tapbacks(_records(file, rows))


def _records(file: ExportFile, rows: Callable[[], Rows]) -> Iterator[Record]:
    tally = DateTally()
    has_senders = False
    people: dict[str, Sender] = {}
    with suppress(*DAMAGE):
        for _, row in rows():
            if isinstance(row, dict):
                layout = layout_of(tuple(row))
                tally.add(layout.when(row))
                has_senders |= "sender" in layout.columns
                if "reactions" in layout.columns and (writer := layout.writer(row)):
                    people[writer.name] = writer
    settled = tally.settle(file)
    yield from settled.notices
    for place, row in rows():
        if isinstance(row, Skipped):
            yield row
            continue
        layout = layout_of(tuple(row))
        readings = layout.when(row)
        at = readings.get(settled.order)
        text = layout.get(row, "text")
        writer = layout.writer(row)
        row_id = string(layout.get(row, "id")).strip() or None
        if "text" not in layout.columns or isinstance(text, dict | list | bool):
            yield Skipped(file.label, place, "it has no text")
        elif not string(text).strip() or is_marker(string(layout.get(row, "direction")), "plain", "notice"):
            continue
        elif at is None:
            yield Skipped(file.label, place, "its date is missing or unreadable (write it like 2024-03-14 21:05)")
        elif layout.is_journal and not has_senders:
            markdown = f"{string(layout.get(row, 'title'))}\n\n{text}"
            message = entry(Chat("plain", file.path.stem, "journal"), at, markdown, file.label, place, row_id)
            yield settled.noting_doubt(message, readings)
        elif not writer:
            yield Skipped(file.label, place, "it has no sender")
        else:
            chat_name = _name(layout.get(row, "chat")) or None
            chat = Chat("plain", chat_name or file.path.stem, id=chat_name)
            given = _reactions(string(layout.get(row, "reactions")), people)
            message = Message(chat, writer, at, string(text), file.label, place, row_id, reactions=given)
            yield settled.noting_doubt(message, readings)


def _reactions(cell: str, people: dict[str, Sender]) -> tuple[Reaction, ...]:
    """One a line: an emoji or a word for it, and the name of someone who writes in the file."""
    given = []
    for line in cell.split("\n") if cell else ():
        named = [name for name in people if f" {' '.join(words(name))} " in f" {' '.join(words(line))} "]
        if name := max(named, key=len, default=None):
            given.append((people[name], line.replace(name, "")))
    return reactions(given)


def _name(value: Any) -> str:
    if isinstance(value, dict):
        value = value.get(find_column(value, "sender") or find_column(value, "title") or "id")
    return clean_name(string(value))
