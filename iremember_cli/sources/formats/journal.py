"""Markdown or text journals: each entry runs from one dated heading to the next."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from iremember_cli.sources.date_order import DateTally
from iremember_cli.sources.dates import Readings, leading_date
from iremember_cli.sources.files import Body, ExportFile
from iremember_cli.sources.formats import Format, Glimpse
from iremember_cli.sources.formats.journal_headings import HEADING, Heading, Style, headings
from iremember_cli.sources.formats.resemblance import resembles_chat
from iremember_cli.sources.prose import entry, journal_title, split_front_matter
from iremember_cli.sources.records import Chat, Notice, Record, Skipped
from iremember_cli.text import WORD

_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
_YEAR_HEADING = re.compile(r"(?:#+ (?:\w+ )?)?(?:1[5-9]|20)\d\d")
_DIVIDER = re.compile(r"(?:#+(?: +\S+){0,2}|\d{4})?")
_TITLE_LINES = 3
_NOT_JOURNALS = (".csv", ".tsv", ".json", ".jsonl", ".xml", ".html", ".log", ".js", ".css")


@dataclass
class _Section:
    number: int
    heading: Heading | None  # None for what precedes the first entry
    readings: Readings = field(default_factory=dict)
    is_year_guessed: bool = False
    lone_date: int = 0  # the line of a date that may be a heading whose # was forgotten
    lines: Body = field(default_factory=Body)


def _style_of(lines: Iterable[str]) -> Style | None:
    """Marked headings wherever they start; plain dates only if the text opens with one, or has several."""
    first, count, text_before = None, 0, 0
    for line, heading in headings(lines):
        if heading and heading.date:
            if heading.style is Style.MARKED and count < 2:
                return Style.MARKED
            first = first or heading
            count += heading.style is Style.ALONE
        elif not first and line.strip() and not HEADING.match(line):
            text_before += 1
    if first and text_before <= (_TITLE_LINES if count > 1 or not first.title else 1):
        return Style.INLINE if first.title else Style.ALONE
    return Style.ALONE if count >= 3 else None


def recognises(start: Glimpse) -> bool:
    if start.file.path.suffix.lower() in _NOT_JOURNALS:
        return False
    lines = split_front_matter(start.all_lines)[1]
    return _style_of(lines) is not None and not resembles_chat(lines)


def read(file: ExportFile) -> Iterator[Record]:
    style = _style_of(split_front_matter(Glimpse(file).all_lines)[1]) or Style.MARKED
    settled = DateTally(section.readings for section in _sections(file, style)).settle(file)
    yield from settled.notices
    journal = Chat("markdown", journal_title(file.path), "journal")
    has_guessed_year, lone_date = False, 0
    for section in _sections(file, style):
        place, body = f"line {section.number}", _without_closing_headings(section.lines)
        if section.heading is None:
            if _is_more_than_a_title(body):
                yield Skipped(file.label, place, "it comes before the first dated heading")
        elif at := section.readings.get(settled.order):
            has_guessed_year |= section.is_year_guessed
            lone_date = lone_date or section.lone_date
            # An inline date is followed by the entry's first line, which may be wrapped; a heading, by a title.
            gap = [] if style is Style.INLINE and len(section.heading.title) > 60 else [""]
            message = entry(journal, at, "\n".join([section.heading.title, *gap, *body]), file.label, place)
            yield settled.noting_doubt(message, section.readings)
        elif section.heading.date and not section.heading.date.has_year:
            yield Skipped(file.label, place, 'its heading has no year; add one, or a heading like "# 2024" above it')
        else:
            yield Skipped(file.label, place, "the date in its heading cannot be read (write it like 2024-03-14)")
    if lone_date:
        yield Notice(
            file.label, f'The date on line {lone_date} was read as text. If it opens an entry, put "## " before it.'
        )
    if has_guessed_year:
        yield Notice(
            file.label, "Some headings have no year, and were given that of the entry before or of the file's name."
        )


def _sections(file: ExportFile, style: Style) -> Iterator[_Section]:
    section = _Section(1, None)
    year = int(found[0]) if (found := _YEAR.search(file.path.stem)) else None
    is_year_stated, month = False, 0
    for number, (line, heading) in enumerate(headings(line for _, line in file.lines()), 1):
        if not heading or heading.style > style:
            section.lines.add(line)
            if section.heading and heading and heading.date and heading.date.has_year and not heading.title:
                section.lone_date = number
            if found := (_YEAR_HEADING.fullmatch(line.strip()) if section.heading else _YEAR.search(line[:60])):
                year, is_year_stated, month = int(found[0][-4:]), True, 0
            continue
        yield section
        section = _Section(number, heading, heading.date.readings if heading.date else {})
        if heading.date and not heading.date.has_year and year:
            section.readings = _in_year(heading, year, month)
            section.is_year_guessed = not is_year_stated
        if at := next(iter(section.readings.values()), None):
            is_year_stated &= at.year == year
            year, month = at.year, at.month
    yield section


def _in_year(heading: Heading, year: int, previous_month: int) -> Readings:
    """January after December is in the next year, and December after January, newest first, in the one before."""
    leap = leading_date(heading.text, 2000)
    month = next((at.month for at in leap.readings.values()), 0) if leap else 0
    year += (previous_month >= 10 and month <= 3) - (previous_month == 1 and month == 12)
    return date.readings if (date := leading_date(heading.text, year)) else {}


def _is_more_than_a_title(lines: list[str]) -> bool:
    text = [line.strip() for line in split_front_matter(lines)[1] if WORD.search(line) and not HEADING.match(line)]
    return len(text) > 2 or any(len(line) > 80 or line.endswith((".", "!", "?", "؟")) for line in text)


def _without_closing_headings(lines: list[str]) -> list[str]:
    """A heading with nothing under it, such as "# April", introduces the entries that follow."""
    end = len(lines)
    while end and _DIVIDER.fullmatch(lines[end - 1].strip()):
        end -= 1
    return lines[:end]


FORMAT = Format("Markdown or text journals", recognises, read)
