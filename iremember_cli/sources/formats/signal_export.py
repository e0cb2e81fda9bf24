"""signal-export: a folder a chat, holding the same messages as chat.md and as data.json."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime

from iremember_cli.sources.dates import moment
from iremember_cli.sources.files import ExportFile
from iremember_cli.sources.formats import Format, Glimpse, whatsapp
from iremember_cli.sources.jsonstream import elements, fields, json_lines, string
from iremember_cli.sources.markers import is_marker
from iremember_cli.sources.reactions import reactions
from iremember_cli.sources.records import OWNER, Chat, Message, Notice, Record, Sender, Skipped
from iremember_cli.sources.senders import clean_name, kind_by_others, same_name, sender
from iremember_cli.sources.stamped import Stamped, read_stamped

# Place, time, sender, text, and the name and emoji of each reaction.
_Turns = Iterator[tuple[str, datetime | None, str, str, list[tuple[str, str]]] | Skipped | Notice]

_STAMP = re.compile(r"\d{4}-\d\d-\d\d(?:, \d\d:\d\d| \d\d:\d\d:\d\d)")
_QUOTE = re.compile(r"\A\s*(?:>.*(?:\n|\Z))+")
_REACTIONS = re.compile(r"\(- ([^\n()]{1,500}) -\)")
_REACTION = re.compile(r"\s*([^,:]+): ([^\s,]+)")
_EXTRAS = re.compile(
    r"\(- [^\n()]{1,500} -\)|\(\( [^\n()]{0,100} \)\)|!?\[[^\[\]\n]*\]\(\./media/[^\n()]*\)"
    r"|\([^\n()]{1,100} not exported\)|\(This message was deleted\)"
)


def recognises(start: Glimpse) -> bool:
    first = start.stamped[0] if start.stamped else None
    return bool(first and first.closer == "]" and _STAMP.fullmatch(first.stamp)) and (
        start.is_conversation and not whatsapp.is_unmistakable(start)
    )


def recognises_json(start: Glimpse) -> bool:
    return {"date", "sender", "body"} <= start.shape and start.has("quote", "sticker")


def _markdown_turns(file: ExportFile) -> _Turns:
    for record in read_stamped(file, one_style=False):
        if isinstance(record, Stamped):
            name, body = record.spoken()
            text = "\n".join(map(str.rstrip, _EXTRAS.sub("", _QUOTE.sub("", body)).split("\n")))
            given = _REACTION.findall(", ".join(_REACTIONS.findall(body)))
            yield record.place, record.readings.get("ymd"), clean_name(name), text.strip(), given
        else:
            yield record


def _json_turns(file: ExportFile) -> _Turns:
    for number, value in json_lines(file):
        row, place = fields(value), f"line {number}"
        if not row:
            yield Skipped(file.label, place, "it is not a JSON object")
        elif not (row.get("deleted") or row.get("call")):
            name, text = clean_name(string(row.get("sender"))), string(row.get("body")).strip()
            given = [
                (string(one.get("name")), string(one.get("emoji")))
                for one in map(fields, elements(row.get("reactions")))
            ]
            yield place, moment(row.get("date")), name, text, given


def _is_numbered(folder: str, name: str) -> bool:
    """The second Alice's folder is Alice2."""
    digits = len(folder) - len(folder.rstrip("0123456789"))
    return any(same_name(name, folder[:-cut]) for cut in range(1, digits + 1))


def _sender(name: str, folder: str) -> Sender:
    """Every contact without a name is called None."""
    return replace(sender(name), is_ambiguous=name == "None" or _is_numbered(folder, name))


def _read(file: ExportFile, turns: Callable[[ExportFile], _Turns]) -> Iterator[Record]:
    names = dict.fromkeys(turn[2] for turn in turns(file) if isinstance(turn, tuple))
    title = file.path.parent.name if file.path.stem in ("chat", "data", "index") else file.path.stem
    senders = {name: _sender(name, title) for name in names if name not in ("Me", "No-Sender", "")}
    others = tuple(senders.values())
    # Without "Me", one of the names is the owner's.
    is_clear = "Me" in names or len(others) != 2
    named_after = others[0].name if others and _is_numbered(title, others[0].name) else title
    chat = Chat("signal", title, kind_by_others(others, named_after) if is_clear else "unknown", members=others)
    people = {**senders, "Me": OWNER}
    for turn in turns(file):
        if not isinstance(turn, tuple):
            yield turn
            continue
        place, at, name, text, given = turn
        if not text or is_marker(text, "signal", "notices"):
            continue
        if name in ("No-Sender", ""):
            yield Skipped(file.label, place, "it has no sender")
        elif at is None:
            yield Skipped(file.label, place, "its date is missing or unreadable")
        else:
            reacted = reactions((people.get(clean_name(who)), emoji) for who, emoji in given)
            yield Message(chat, people[name], at, text, file.label, place, reactions=reacted)


FORMAT = Format(
    "Signal", recognises, lambda file: _read(file, _markdown_turns), lambda file: file.neighbours("media", "index.html")
)
JSON_FORMAT = Format(
    "Signal",
    recognises_json,
    lambda file: _read(file, _json_turns),
    lambda file: file.neighbours("chat.md", "media", "index.html") if file.path.name == "data.json" else [],
)
