"""Org files. An entry is a heading that has a date, in its text or a property, with the undated headings below it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from iremember_cli.sources.date_order import DateTally
from iremember_cli.sources.dates import Readings, leading_date
from iremember_cli.sources.files import Body, ExportFile
from iremember_cli.sources.formats import Format, Glimpse
from iremember_cli.sources.formats.resemblance import resembles_chat
from iremember_cli.sources.properties import date_among
from iremember_cli.sources.prose import entry, journal_title
from iremember_cli.sources.records import Chat, Record
from iremember_cli.text import WORD

_HEADING = re.compile(r"(\*+) +(.*?)(?:\s+:[\w:@]+:)?\s*")
_PROPERTY = re.compile(r"\s*:([\w-]+):\s+(.*)")
_TIMESTAMP = re.compile(r"[\[<](\d{4}-\d\d-\d\d)(?: [^\d\]>]{1,12}?)?( \d\d?:\d\d)?(?:[ -][^\]>]{0,20})?[\]>]")
_SETTING = re.compile(r"\s*#\+(?!BEGIN|END)\w+:.*|\s*CLOSED: .*|# .*", re.IGNORECASE)
_LINK = re.compile(r"\[\[[^\[\]]*\]\[([^\[\]]*)\]\]")
_CODE = re.compile(r"\s*#\+(?:BEGIN|END)_(?:SRC|EXAMPLE)\b.*", re.IGNORECASE)
_CALENDAR = re.compile(r"\d{4}(?:-\d\d(?: \w+)?|-W\d\d)?")  # the year and month of a date tree


@dataclass
class _Section:
    number: int
    level: int
    title: str
    lines: Body = field(default_factory=Body)
    readings: Readings = field(default_factory=dict)


def as_markdown(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        if _CODE.fullmatch(line):
            yield "```org" if "begin" in line.lower() else "```"
        elif heading := _HEADING.fullmatch(line):
            yield "- " + _LINK.sub(r"\1", heading[2])
        elif not _SETTING.fullmatch(line):
            yield _LINK.sub(r"\1", line)


def recognises(start: Glimpse) -> bool:
    is_org = start.file.path.suffix.lower() == ".org" or (
        start.lines[0].startswith(("* ", "#+")) and ":PROPERTIES:" in start.head
    )
    sections = _sections(enumerate(start.all_lines, 1))
    return (
        is_org and any(section.readings for section in sections) and not resembles_chat(list(as_markdown(start.lines)))
    )


def read(file: ExportFile) -> Iterator[Record]:
    settled = DateTally(section.readings for section in _entries(file)).settle(file)
    yield from settled.notices
    journal = Chat("markdown", journal_title(file.path), "journal")
    for section in _entries(file):
        markdown = "\n".join(as_markdown([f"* {section.title}", "", *section.lines]))
        at = section.readings.get(settled.order)
        if at or any(WORD.search(line) for line in as_markdown(section.lines)):
            yield settled.noting_doubt(
                entry(journal, at, markdown, file.label, f"line {section.number}"), section.readings
            )


def _entries(file: ExportFile) -> Iterator[_Section]:
    current: _Section | None = None
    for section in _sections(file.lines()):
        if current and current.readings and not section.readings and section.level > current.level:
            for line in ("", f"* {section.title}", "", *section.lines):
                current.lines.add(line)
        else:
            if current:
                yield current
            current = section
    if current:
        yield current


def _sections(lines: Iterable[tuple[int, str]]) -> Iterator[_Section]:
    section = _Section(1, 0, "")
    for number, line in lines:
        if heading := _HEADING.fullmatch(line):
            yield _dated(section)
            section = _Section(number, len(heading[1]), "" if _CALENDAR.fullmatch(heading[2]) else heading[2])
        else:
            section.lines.add(line)
    yield _dated(section)


def _dated(section: _Section) -> _Section:
    """Takes the date out of the text."""
    properties = {found[1]: _plain(found[2]) for found in map(_PROPERTY.fullmatch, section.lines) if found}
    first = next((index for index, line in enumerate(section.lines) if line.strip()), None)
    if stamp := _TIMESTAMP.search(section.title):
        section.title = section.title.replace(stamp[0], "").strip()
    elif first is not None and (stamp := _TIMESTAMP.fullmatch(section.lines[first].strip())):
        section.lines[first] = ""
    if stamp:
        section.readings = date_among({"date": _plain(stamp[0])})
    elif (date := leading_date(section.title)) and date.readings:
        section.readings = date.readings
        section.title = date.rest.strip(" :-–—")
    elif section.level:
        section.readings = date_among(properties)
    return section


def _plain(text: str) -> str:
    return _TIMESTAMP.sub(r"\1\2", text)


FORMAT = Format("Org", recognises, read)
