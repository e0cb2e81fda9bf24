"""Markdown or text journals: each entry runs from one dated heading to the next."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from iremember_cli.sources.date_order import DateTally
from iremember_cli.sources.dates import LeadingDate, leading_date
from iremember_cli.sources.files import ExportFile
from iremember_cli.sources.formats import Format, Glimpse
from iremember_cli.sources.prose import entry
from iremember_cli.sources.records import Chat, Record, Skipped

_HEADING = re.compile(r"#{1,6} *(.*)")


@dataclass
class _Section:
    number: int
    date: LeadingDate
    lines: list[str] = field(default_factory=list)


def _dated(line: str) -> LeadingDate | None:
    return leading_date(heading[1]) if (heading := _HEADING.match(line)) else None


def recognises(start: Glimpse) -> bool:
    return any(map(_dated, start.lines))


def read(file: ExportFile) -> Iterator[Record]:
    sections: list[_Section] = []
    for number, line in file.lines():
        if date := _dated(line):
            sections.append(_Section(number, date, [date.rest.strip(" :-–—"), ""]))
        elif sections:
            sections[-1].lines.append(line)
    settled = DateTally(section.date.readings for section in sections).settle(file)
    yield from settled.notices
    journal = Chat("markdown", file.path.stem, "journal")
    for section in sections:
        place = f"line {section.number}"
        if at := section.date.readings.get(settled.order):
            yield entry(journal, at, "\n".join(section.lines), file.label, place)
        else:
            yield Skipped(file.label, place, "the date in its heading does not exist")


FORMAT = Format("Markdown or text journals", recognises, read)
