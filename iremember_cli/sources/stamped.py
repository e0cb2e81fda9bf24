"""Text in which each record opens with a date and a time: WhatsApp, two Signal exporters and jrnl all write it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from iremember_cli.sources.dates import Readings, leading_date
from iremember_cli.sources.files import Body, ExportFile
from iremember_cli.sources.records import Notice, Skipped
from iremember_cli.sources.senders import without_marks

MARKS = "\u200e\u200f\u061c\u202a\u202b\u202c\u202d\u202e\ufeff"

_OPENING = re.compile(rf"[{MARKS}]*(\[?)(?=[{MARKS}]*\d)")
_AFTER_BRACKET = re.compile(rf"[{MARKS}]*(\])\s?(?:- )?")
_AFTER_BARE = re.compile(rf"[{MARKS}]*(?:\s([-–])(?:\s|$)|(:)\s|\s|$)")
_SPEAKER = re.compile(r"([^:]{1,120}):(?:\s|$)")
_STYLE_NOISE = re.compile(r"[^\d/.:-]|(?<=\D)\.|\.(?=\D|$)")
_JRNL_DEFAULT = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d [AP]M")
_SENTENCE_END = re.compile(r"[.!?؟](?:\s|$)|:\d\d.{0,60}: ")
_NICK = re.compile(r"<([^<>]{1,40})> ")
_TITLE_LINES = 3


@dataclass(slots=True)
class Stamped:
    stamp: str
    closer: str  # "]", "-", ":" or nothing
    readings: Readings
    rest: str
    number: int = 0
    more: Body = field(default_factory=Body)

    @property
    def style(self) -> str:
        """What the stamps of one file have in common, and one pasted from another phone has not."""
        return re.sub(r"\d\d?", "0", _STYLE_NOISE.sub("", self.stamp)) + self.closer

    @property
    def place(self) -> str:
        return f"line {self.number}"

    def spoken(self) -> tuple[str, str]:
        """The name before the first colon and the text after it; no name if there is no colon."""
        name, colon, first = self.rest.partition(": ")
        if speaker := _NICK.match(self.rest) or (None if colon else _SPEAKER.match(self.rest)):
            name, first = speaker[1], self.rest[speaker.end() :]
        elif not colon:
            name, first = "", self.rest
        return name, "\n".join([first, *self.more])


def stamped(line: str) -> Stamped | None:
    if not (opening := _OPENING.match(line)):
        return None
    line = line[opening.end() :]
    date = leading_date(line)
    if not (date and date.has_time and date.has_year):
        return None
    if not (closing := (_AFTER_BRACKET if opening[1] else _AFTER_BARE).match(date.rest)):
        return None
    stamp = without_marks(line[: len(line) - len(date.rest)])
    closer = next(filter(None, closing.groups()), "").replace("–", "-")
    return Stamped(stamp, closer, date.readings, date.rest[closing.end() :])


def opening_records(lines: Iterable[str]) -> list[Stamped]:
    """The records at the start of a file; none if they are only quoted in some other text."""
    lines = list(lines)
    found = [(number, record) for number, line in enumerate(lines) if (record := stamped(line))]
    if not found:
        return []
    before = [line for line in lines[: found[0][0]] if line.strip()]
    if len(before) > max(_TITLE_LINES, len(found) // 3) or any(leading_date(line.lstrip("#*_ ")) for line in before):
        return []
    for number, record in found:
        record.number = number
    return [record for _, record in found if record.closer == found[0][1].closer]


def is_conversation(records: list[Stamped], lines: list[str]) -> bool:
    """A journal's titles hold a colon now and then. A chat's lines nearly all do, after a few recurring names."""
    names = [name for record in records if (name := record.spoken()[0]) and len(name.split()) <= 6]
    if not names or _JRNL_DEFAULT.fullmatch(records[0].stamp):
        return False
    is_spaced = all(record.number == 0 or not lines[record.number - 1].strip() for record in records)
    recur = len(set(names)) < len(names)
    share = len(names) / len(records)
    is_app_stamp = records[0].closer == "-" or "," in records[0].stamp or records[0].stamp.count(":") == 2
    if is_app_stamp and not is_spaced:  # the other lines are then the app's notices
        return share >= (0.2 if recur else 1 / 3)
    return share >= 0.8 and (is_app_stamp or recur or not is_spaced)


def read_stamped(file: ExportFile, *, one_style: bool) -> Iterator[Stamped | Skipped | Notice]:
    """Any other line continues the record before it. With `one_style`, so does a stamp unlike the file's first."""
    current: Stamped | None = None
    style = ""
    is_title = True  # of what precedes the first record
    first_pasted = 0
    ending = ""  # of the line before
    uses_crlf = one_style and any(line.endswith("\r\n") for _, line in islice(file.lines(with_ends=True), 200))
    for number, ended in file.lines(with_ends=True):
        line = ended.rstrip("\r\n")
        record = stamped(line)
        # iOS ends a message with CR LF, and a line inside one with LF alone.
        if record and current and uses_crlf and ending == "\n" and _is_earlier(record, current):
            record = None
        ending = ended[len(line) :]
        if record and (not current or (record.style == style if one_style else record.closer == current.closer)):
            if current:
                yield current
            elif not is_title:
                yield Skipped(file.label, "line 1", "it comes before the first readable date")
            current, style, record.number = record, style or record.style, number
        elif current:
            current.more.add(line)
            first_pasted = first_pasted or (number if record and one_style else 0)
        elif line.strip():
            is_title &= number <= _TITLE_LINES and not _SENTENCE_END.search(line)
    if current:
        yield current
    if first_pasted:
        yield Notice(
            file.label,
            f"Line {first_pasted} is dated in another style. Such lines were taken for pasted text and kept with the"
            " message before. If they are a second export, save it as a file of its own.",
        )


def _is_earlier(record: Stamped, other: Stamped) -> bool:
    times = ((at, other.readings.get(order)) for order, at in record.readings.items())
    return any(later and at.replace(tzinfo=None) < later.replace(tzinfo=None) for at, later in times)
