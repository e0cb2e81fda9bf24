"""The text files of imessage-exporter: one a chat, named after its handles or its group."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import dropwhile

from iremember_cli.sources.dates import moment
from iremember_cli.sources.files import Body, ExportFile
from iremember_cli.sources.formats import Format, Glimpse
from iremember_cli.sources.markers import is_marker
from iremember_cli.sources.prose import as_quotation
from iremember_cli.sources.reactions import reactions
from iremember_cli.sources.records import OWNER, Chat, Message, Record, Sender, Skipped
from iremember_cli.sources.senders import clean_name, kind_by_others, sender
from iremember_cli.sources.tapbacks import with_tapbacks

_STAMP = re.compile(r"([A-Z][a-z]{2}\s\d\d?,\s\d{4})\s+(\d\d?:\d\d:\d\d\s[AP]M)(?:\s\(.*\))?(.*)")
_PATH = re.compile(
    r"(?:(?:\w+ )?Sticker from .*: )?(?:~?/|[A-Za-z]:\\|\S*[Aa]ttachments[/\\])[^\n]*\.\w{2,30}(?: \(.*\))?"
)
_EDIT = re.compile(r"Edited [^:]{1,60} later: ")
_TAPBACK = re.compile(r"(?P<shown>.{1,40}?) (?:by|from) (?P<name>.+)")
_LINK = re.compile(r"https?://\S+")
_PREVIEW_LINES = 3
_TAPBACK_HEADINGS = ("Tapbacks:", "Reactions:")
_DELETED = "This message was deleted from the conversation!"


@dataclass
class _Block:
    number: int
    stamp: str
    lines: Body = field(default_factory=Body)  # the sender, then the body


def recognises(start: Glimpse) -> bool:
    return any(map(_STAMP.match, start.lines[:3])) and any(
        (stamp := _STAMP.match(line))
        and not stamp[3].strip()
        and 0 < len(following.strip()) < 80
        and following[-1] not in "!?"
        for line, following in zip(start.all_lines[:50], start.all_lines[1:], strict=False)
    )


def read(file: ExportFile) -> Iterator[Record]:
    names = dict.fromkeys(clean_name(block.lines[0]) for block in _blocks(file) if block.lines)
    chat, people = _describe(file.path.stem, [name for name in names if name and name != "Me"])
    seen = set()  # exporting twice into one folder appends every message again
    for block in _blocks(file):
        place, name = f"line {block.number}", clean_name(block.lines[0]) if block.lines else ""
        text = _typed(block.lines[1:])
        if not text or (key := hash((block.stamp, name, text))) in seen:
            continue
        seen.add(key)
        if not name:
            yield Skipped(file.label, place, "it has no sender")
        elif at := moment(block.stamp):
            tapbacks = reactions(
                (
                    OWNER if found["name"] == "Me" else people.get(clean_name(found["name"])) or sender(found["name"]),
                    found["shown"],
                )
                for found in _tapbacks(block.lines)
            )
            yield Message(chat, people.get(name, OWNER), at, text, file.label, place, reactions=tapbacks)
        else:
            yield Skipped(file.label, place, "its date does not exist")


def _describe(title: str, others: list[str]) -> tuple[Chat, dict[str, Sender]]:
    people = {name: sender(name) for name in others}
    handle = sender(title)
    if (handle.phone or handle.email) and len(others) <= 1:
        people = {
            name: person if person.phone or person.email else sender(name, handle=title)
            for name, person in people.items()
        }
        return Chat("imessage", title, "direct", members=tuple(people.values()) or (handle,)), people
    members = tuple(people.values())
    kind = "unknown" if title == "orphaned" else kind_by_others(members, title)
    return Chat("imessage", title, kind, members=members), people


def _blocks(file: ExportFile) -> Iterator[_Block]:
    block: _Block | None = None
    previous = ""
    for number, line in file.lines():
        stamp = _STAMP.match(line)
        is_notice = stamp and stamp[3].strip() and not previous.strip()
        # A reply is printed indented under its parent, and again in its own place.
        is_reply = line.startswith("    ") and _STAMP.match(line.lstrip())
        if is_notice or is_reply or (stamp and not stamp[3].strip()):
            if block:
                yield block
            block = _Block(number, f"{stamp[1]} {stamp[2]}") if stamp and not is_notice else None
        elif block:
            block.lines.add(stamp[3].strip() if stamp else line)  # the first version of an edited message is stamped
        previous = line
    if block:
        yield block


def _typed(lines: list[str]) -> str:
    kept: list[str] = []
    in_tapbacks = False
    for line in map(str.rstrip, lines):
        if line == _DELETED:
            return ""
        in_tapbacks = line in _TAPBACK_HEADINGS or (in_tapbacks and bool(_TAPBACK.fullmatch(line)))
        if edit := _EDIT.match(line):
            kept = [line[edit.end() :]]
        elif not (in_tapbacks or (len(line) < 500 and _PATH.fullmatch(line)) or is_marker(line, "imessage", "notices")):
            kept.append(line.replace("\ufffc", ""))
    text = "\n".join(kept).strip().removeprefix("Transcription: ")
    link, _, rest = text.partition("\n")
    if rest and _LINK.fullmatch(link) and rest.count("\n") < _PREVIEW_LINES:  # the page's title and summary
        return f"{link}\n{as_quotation(rest)}"
    return "" if is_marker(text, "imessage", "whole_notices") else text


def _tapbacks(lines: list[str]) -> Iterator[re.Match[str]]:
    listed = dropwhile(lambda line: line not in _TAPBACK_HEADINGS, map(str.strip, lines))
    return filter(None, map(_TAPBACK.fullmatch, listed))


FORMAT = Format(
    "iMessage", recognises, lambda file: with_tapbacks(read(file)), lambda file: file.neighbours("attachments")
)
