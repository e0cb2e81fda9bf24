"""sigtop's three exports of Signal Desktop: text, text-short and JSON. Each file is one conversation."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import chain, dropwhile, pairwise, takewhile

from iremember_cli.sources.dates import instant, moment
from iremember_cli.sources.files import Body, ExportFile
from iremember_cli.sources.formats import Format, Glimpse
from iremember_cli.sources.jsonstream import fields, items, string
from iremember_cli.sources.reactions import reactions
from iremember_cli.sources.records import OWNER, Chat, Message, Record, Sender, Skipped
from iremember_cli.sources.senders import clean_name, kind_by_others, same_name, sender
from iremember_cli.sources.stamped import Stamped, read_stamped

_DETAILED = re.compile(r"(.{0,300}) \((\+\d+|[0-9a-fA-F-]{36}|@?\w+\.\d+|group.*)\)")
_SHORT_STAMP = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d")
_SHORT_NOTES = re.compile(r"\[(?:reply to |edited(?=[],])|\d+ attachment)[^\[\]]*\] ?")
_SHORT_EVENT = re.compile(r"\[[\w-]+ message\]")
_REACTION = re.compile(r"Reaction: (\S+) from (.+)")
_VERSION_HEADERS = ("Version:", "Sent:", "Attachment:")


@dataclass(frozen=True)
class _Turn:
    place: str
    writer: Sender | None
    at: datetime | None
    text: str
    reactions: tuple[tuple[str, str], ...] = ()  # a name and an emoji


def _person(label: str) -> Sender | None:
    """ "Ada Fenn (+447700900123)": the detail is a number, a username or an id."""
    label = clean_name(label)
    if label == "You":
        return OWNER
    if detailed := _DETAILED.fullmatch(label):
        return sender(detailed[1], detailed[2], handle=detailed[2])
    return sender(label) if label else None


def _read(file: ExportFile, turns: Callable[[ExportFile], Iterator[_Turn]]) -> Iterator[Record]:
    heading = file.head().lstrip().partition("\n")[0]
    named = _person(heading.removeprefix("Conversation:") if heading.startswith("Conversation:") else file.path.stem)
    title = named.name if named else file.path.stem
    others = tuple(dict.fromkeys(turn.writer for turn in turns(file) if turn.writer and not turn.writer.is_owner))
    chat = Chat("signal", title, kind_by_others(others, title), members=others)
    if named and named.phone and all(same_name(other.name, title) for other in others):
        chat = replace(chat, kind="direct", members=others or (named,))
    by_name = {member.name: member for member in chat.members}
    for turn in turns(file):
        if not turn.text.strip():
            continue
        if turn.writer and turn.at:
            given = reactions((by_name.get(name) or _person(name), emoji) for name, emoji in turn.reactions)
            yield Message(chat, turn.writer, turn.at, turn.text, file.label, turn.place, reactions=given)
        else:
            yield Skipped(file.label, turn.place, "its date is unknown" if turn.writer else "it has no sender")


def _opens_record(line: str, following: str) -> bool:
    """Bodies are not escaped, so one line that looks like a header is not enough."""
    return line.startswith("From: ") and following.startswith("Type: ")


def _records(file: ExportFile) -> Iterator[tuple[int, list[str]]]:
    first, lines = 0, Body()
    for (number, line), (_, following) in pairwise(chain(file.lines(), [(0, "")])):
        has_no_sender = line.startswith("Type: ") and following.startswith("Sent: ") and not (lines and lines[-1])
        if _opens_record(line, following) or has_no_sender:
            yield first, lines
            first, lines = number, Body()
        lines.add(line.rstrip())
    yield first, lines


def _text_turns(file: ExportFile) -> Iterator[_Turn]:
    for number, lines in _records(file):
        header_lines = list(takewhile(bool, lines))
        headers = {name: value for name, _, value in (line.partition(": ") for line in header_lines)}
        if headers.get("Type") in ("incoming", "outgoing"):
            body = lines[len(header_lines) + 1 :]
            if "Edited" in headers:
                body = _newest_version(_without_quote(body))
            at = moment(headers.get("Sent")) or moment(headers.get("Received"))
            writer = OWNER if headers["Type"] == "outgoing" else _person(headers.get("From", ""))
            given = tuple((found[2], found[1]) for found in map(_REACTION.fullmatch, header_lines) if found)
            yield _Turn(f"line {number}", writer, at, "\n".join(_without_quote(body)), given)


def _without_quote(body: list[str]) -> list[str]:
    return list(dropwhile(lambda line: not line or line.startswith(">"), body))


def _newest_version(body: list[str]) -> list[str]:
    lines = (line[1:].removeprefix(" ") for line in takewhile(lambda line: line.startswith("|"), body))
    text = dropwhile(lambda line: line.startswith(_VERSION_HEADERS), lines)
    return list(takewhile(lambda line: not line.startswith("Version: "), text))


def _short_turns(file: ExportFile) -> Iterator[_Turn]:
    for record in read_stamped(file, one_style=False):
        if isinstance(record, Stamped):
            name, body = record.spoken()
            notes = _SHORT_NOTES.match(body)
            if not _SHORT_EVENT.match(body):
                yield _Turn(
                    record.place, _person(name), record.readings.get("ymd"), body[notes.end() if notes else 0 :]
                )


def _json_turns(file: ExportFile) -> Iterator[_Turn]:
    """These records carry no names; the file's own name gives the other party's when there is only one."""
    sources = {string(source) for _, source in items(file, "item.sourceServiceId")} - {""}
    own = {
        string(row.get("sourceServiceId"))
        for _, value in items(file, "item")
        if (row := fields(value)).get("type") == "outgoing"
    }
    partner = _person(file.path.stem) if len(sources - own) <= 1 else None
    for number, value in items(file, "item"):
        row = fields(value)
        if row.get("type") in ("incoming", "outgoing") and not row.get("deletedForEveryone"):
            source, phone = string(row.get("sourceServiceId")), string(row.get("source"))
            other = partner or sender(phone or f"Signal user {source[:8]}", source or None)
            at = instant(row.get("sent_at") or row.get("timestamp"))
            text = string(row.get("body")).replace("\ufffc", "@someone")
            yield _Turn(f"message {number}", OWNER if row["type"] == "outgoing" else other, at, text)


def _recognises_text(start: Glimpse) -> bool:
    opens = start.lines[0].startswith(("Conversation: ", "From: "))
    return opens and any(_opens_record(*pair) for pair in pairwise(start.lines))


def _recognises_short(start: Glimpse) -> bool:
    return (
        start.is_conversation and not start.stamped[0].closer and bool(_SHORT_STAMP.fullmatch(start.stamped[0].stamp))
    )


def _recognises_json(start: Glimpse) -> bool:
    return {"item.conversationId", "item.sent_at", "item.type"} <= start.shape


FORMAT = Format("Signal", _recognises_text, lambda file: _read(file, _text_turns))
SHORT_FORMAT = Format("Signal", _recognises_short, lambda file: _read(file, _short_turns))
JSON_FORMAT = Format("Signal", _recognises_json, lambda file: _read(file, _json_turns))
