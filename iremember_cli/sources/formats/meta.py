"""Facebook Messenger and Instagram, JSON or HTML. The two apps' files are alike, so both are "meta"."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import groupby
from pathlib import PurePosixPath
from typing import Any

from rapidfuzz import fuzz

from iremember_cli.sources.dates import moment
from iremember_cli.sources.files import DAMAGE, Export, ExportFile
from iremember_cli.sources.formats import Format, Glimpse, meta_html
from iremember_cli.sources.html_text import refuse_if_cut_short
from iremember_cli.sources.jsonstream import Fields, elements, fields, first_value, items, string, values_at
from iremember_cli.sources.markers import is_marker
from iremember_cli.sources.reactions import reactions
from iremember_cli.sources.records import Chat, ChatKind, Message, Record, Sender, Skipped
from iremember_cli.sources.senders import clean_name, sender

_HEADER = {"participants", "title", "threadName", "thread_path", "thread_type", "joinable_mode"}
_NOT_TYPED = ("call", "subscribe", "unsubscribe", "placeholder")
_PROFILES = {
    "profile_information.json": "profile_v2.name.full_name",
    "personal_information.json": "profile_user.item.string_map_data.Name.value",
}
_THREAD_NUMBER = re.compile(r"(?<=_)\d{10,}$")  # the name before it can change between downloads
_CERTAIN = 10**9
_EDITABLE_FOR = timedelta(minutes=15)
_ALIKE = 70


@dataclass(frozen=True)
class _Thread:
    title: str
    id: str | None
    participants: tuple[str, ...]
    kind: ChatKind
    key: str  # tells apart the deleted accounts of different threads, which all bear one name


def recognises(start: Glimpse) -> bool:
    has_senders = start.has("messages.item.sender_name", "messages.item.senderName")
    is_named = start.has("thread_path", "threadName") and start.has("messages")
    is_json = is_named or (has_senders and start.has("participants", "messages.item.timestamp_ms"))
    return is_json or (_is_html(start.head) and meta_html.is_page(start.file))


def _is_html(head: str) -> bool:
    return head.lstrip().startswith("<")


def read(file: ExportFile) -> Iterator[Record]:
    return _without_earlier_wordings(_records(file))


def _records(file: ExportFile) -> Iterator[Record]:
    thread = file.export.once(_threads, file.export)[file]
    votes = file.export.once(_owner_votes, file.export)
    owner = max((name for name in thread.participants if votes[name]), key=votes.__getitem__, default=None)

    def person(name: str) -> Sender:
        if not name or is_marker(name, "meta", "deleted_names"):
            return sender(name or "Facebook user", f"deleted:{thread.key}")
        return sender(name, is_owner=name == owner)

    chat = Chat("meta", thread.title, thread.kind, thread.id, tuple(map(person, thread.participants)))
    for number, row in _rows(file):
        place = f"message {number}"
        name = clean_name(_repaired(row.get("sender_name") or row.get("senderName")))
        text = _repaired(row.get("content") or row.get("text"))
        if not row:
            yield Skipped(file.label, place, "it is not a JSON object")
        elif not text or not _is_typed(row, name, text):
            continue
        elif "sender_name" not in row and "senderName" not in row:
            yield Skipped(file.label, place, "it has no sender")
        elif at := moment(_milliseconds(row)):
            given = reactions(
                (person(actor), _repaired(one.get("reaction")))
                for one in map(fields, elements(row.get("reactions")))
                if (actor := clean_name(_repaired(one.get("actor"))))
            )
            yield Message(chat, person(name), at, text, file.label, place, reactions=given)
        else:
            yield Skipped(file.label, place, "its date is missing or unreadable")


def _without_earlier_wordings(records: Iterator[Record]) -> Iterator[Record]:
    """Instagram lists an edited message twice, newest first, and ends the later wording with "(edited)"."""
    edits: list[Message] = []  # those whose earlier wording may still come
    for record in records:
        if not (isinstance(record, Message) and record.at):
            yield record
            continue
        text, bracket, rest = record.text.rpartition("(")
        is_edit = bool(text.strip()) and is_marker(bracket + rest, "meta", "edited")
        message = replace(record, text=text.rstrip()) if is_edit else record
        edits = [edit for edit in edits if edit.at and timedelta(0) <= edit.at - record.at <= _EDITABLE_FOR]
        alike = (it for it in edits if it.sender == message.sender and fuzz.ratio(it.text, message.text) >= _ALIKE)
        if later := next(alike, None):
            edits.remove(later)
        else:
            yield message
        if is_edit:
            edits.append(message)


def _milliseconds(row: Fields) -> str:
    return string(row.get("timestamp_ms") or row.get("timestamp"))


def _rows(file: ExportFile) -> Iterator[tuple[int, Fields]]:
    """Files run newest first. Times are kept to the second, so within a second the order has to be put right here."""
    if _is_html(file.head()):
        yield from _html_rows(file)
        return
    rows = ((number, fields(value)) for number, value in items(file, "messages.item"))
    for _, second in groupby(rows, key=lambda numbered: _milliseconds(numbered[1])[:-3]):
        yield from sorted(second, key=lambda numbered: _milliseconds(numbered[1]))


def _html_rows(file: ExportFile) -> Iterator[tuple[int, Fields]]:
    numbered = list(enumerate(meta_html.rows(file), 1))
    times = [at.replace(tzinfo=None) for _, row in numbered[:1] + numbered[-1:] if (at := moment(row["timestamp"]))]
    is_oldest_first = len(times) == 2 and times[0] < times[1]
    for _, together in groupby(numbered, key=lambda pair: pair[1]["timestamp"]):
        yield from sorted(together, key=lambda pair: pair[0], reverse=not is_oldest_first)
    refuse_if_cut_short(file)


def _repaired(value: Any) -> str:
    """Meta escapes each byte of UTF-8 as if it were a character."""
    text = string(value)
    with suppress(UnicodeError):
        return text.encode("latin-1").decode()
    return text


def _is_typed(row: Fields, name: str, text: str) -> bool:
    if (
        row.get("is_unsent")
        or row.get("isUnsent")
        or "call_duration" in row
        or string(row.get("type")).lower() in _NOT_TYPED
    ):
        return False
    # A notice names whoever acted, who is also its sender. "Ada left the group", typed by Rui, is not one.
    actor = next((part for part in (name, name.partition(" ")[0]) if part and part in text), None)
    wordings = (text, text.replace(actor, "@", 1)) if actor else (text,)
    return not is_marker(name, "meta", "bots") and not any(is_marker(words, "meta", "notices") for words in wordings)


def _threads(export: Export) -> dict[ExportFile, _Thread]:
    """The parts of a long thread all get the description found in its first."""
    threads: dict[ExportFile, _Thread] = {}
    first_parts: dict[str, _Thread] = {}
    for file in export.by_format[FORMAT.name]:
        thread = _thread(file)
        threads[file] = first_parts.setdefault(thread.key, thread)
    return threads


def _thread(file: ExportFile) -> _Thread:
    header: Fields = {}
    with suppress(*DAMAGE):
        for key, value in meta_html.header(file).items() if _is_html(file.head()) else values_at(file, _HEADER):
            header[key] = value
    listed = (fields(entry).get("name", entry) for entry in elements(header.get("participants")))
    names = tuple(clean_name(_repaired(name)) for name in listed)
    title = clean_name(_repaired(header.get("title") or header.get("threadName")))
    if "threadName" in header and title.rpartition("_")[2].isdecimal():
        title = title.rpartition("_")[0]
    folder = string(header.get("thread_path")).rpartition("/")[2]
    thread_id = number[0] if (number := _THREAD_NUMBER.search(folder)) else folder or None
    kind: ChatKind = "unknown"
    if len(names) > 2 or "joinable_mode" in header or header.get("thread_type") == "RegularGroup":
        kind = "group"
    elif len(names) == 2 and (title in names or not title or header.get("thread_type") == "Regular"):
        kind = "direct"
    where = f"{file.path.parent.name}/{title}" if file.path.name.startswith("message_") else file.path.stem
    return _Thread(
        title or ", ".join(filter(None, names)) or file.path.parent.name, thread_id, names, kind, thread_id or where
    )


def _owner_votes(export: Export) -> Counter[str]:
    """The owner is named in the profile, is in every thread, and is never the title of a one-to-one thread."""
    threads = set(export.once(_threads, export).values())
    votes: Counter[str] = Counter()
    for thread in threads:
        if thread.kind == "direct" and thread.title in thread.participants:
            votes.update(name for name in thread.participants if name != thread.title)
    everywhere = set.intersection(*(set(thread.participants) for thread in threads))
    everywhere -= {thread.title for thread in threads if len(thread.participants) == 1}  # HTML lists only who wrote
    if len(threads) > 1 and len(everywhere) == 1:
        votes.update(everywhere)
    for file in export.files:
        if file.path.name in _PROFILES:
            with suppress(*DAMAGE):
                votes[clean_name(_repaired(first_value(file, _PROFILES[file.path.name])))] += _CERTAIN
    del votes[""]
    return votes


def _companions(file: ExportFile) -> list[PurePosixPath]:
    """Sent documents, and the rest of the download: its other files hold posts, likes and settings."""
    activity = next(
        (folder for folder in file.path.parents if folder.name.startswith("your_") and "activity" in folder.name), None
    )
    rest = file.export.once(_beside_messages, file.export, activity) if activity else []
    index = [activity.with_name(name) for name in ("start_here.html", "index.html")] if activity else []
    return [*file.neighbours("files", "media"), *rest, *index]


def _beside_messages(export: Export, activity: PurePosixPath) -> list[PurePosixPath]:
    below = (file.path.relative_to(activity) for file in export.files if activity in file.path.parents)
    return [activity / name for name in {path.parts[0] for path in below} - {"messages"}]


FORMAT = Format("Messenger and Instagram", recognises, read, _companions)
