"""Day One's text export, and any journal like it: each entry opens with a line "Date: 14 March 2024 at 21:05"."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from iremember_cli.sources.columns import find_column
from iremember_cli.sources.date_order import DateTally
from iremember_cli.sources.dates import Readings
from iremember_cli.sources.files import Body, ExportFile
from iremember_cli.sources.formats import Format, Glimpse
from iremember_cli.sources.formats.resemblance import resembles_chat
from iremember_cli.sources.properties import PROPERTY, written_date
from iremember_cli.sources.prose import entry, journal_title
from iremember_cli.sources.records import Chat, Record, Skipped


@dataclass
class _Entry:
    number: int
    readings: Readings
    lines: Body = field(default_factory=Body)


def _date_value(line: str) -> str | None:
    found = PROPERTY.match(line)
    return found["value"] if found and find_column([found["name"]], "date") else None


def recognises(start: Glimpse) -> bool:
    is_indented = start.lines[0][0].isspace()
    return bool(written_date(_date_value(start.lines[0]) or "")) and (is_indented or not resembles_chat(start.lines))


def read(file: ExportFile) -> Iterator[Record]:
    settled = DateTally(found.readings for found in _entries(file)).settle(file)
    yield from settled.notices
    journal = Chat("dayone", journal_title(file.path), "journal")
    for found in _entries(file):
        if at := found.readings.get(settled.order):
            message = entry(journal, at, "\n".join(found.lines), file.label, f"line {found.number}")
            yield settled.noting_doubt(message, found.readings)
        else:
            yield Skipped(file.label, f"line {found.number}", "its date cannot be read")


def _entries(file: ExportFile) -> Iterator[_Entry]:
    current: _Entry | None = None
    is_indented = False  # the app indents its own lines, which tells them from a "Date:" in the text
    for number, line in file.lines():
        value = _date_value(line)
        if value and (not current or (line[0].isspace() if is_indented else written_date(value))):
            if current:
                yield current
            current, is_indented = _Entry(number, written_date(value)), line[0].isspace()
        elif current and (current.lines or not (line[:1].isspace() and PROPERTY.match(line))):  # weather and place
            current.lines.add(line)
    if current:
        yield current


FORMAT = Format("Day One", recognises, read)
