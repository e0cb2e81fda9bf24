"""Files that are one note each: Obsidian and Logseq daily notes, dated by their name, and notes with no date."""

import re
from collections.abc import Iterator
from datetime import datetime

from iremember_cli.lang.dates import ORDERS
from iremember_cli.sources import limits
from iremember_cli.sources.date_order import DateTally, Settled
from iremember_cli.sources.dates import Readings, leading_date, read_date
from iremember_cli.sources.files import Export, ExportFile, Unreadable
from iremember_cli.sources.formats import Format, Glimpse
from iremember_cli.sources.formats.journal_headings import HEADING, Style, headings
from iremember_cli.sources.formats.org import as_markdown
from iremember_cli.sources.formats.resemblance import resembles_chat, resembles_dated_text
from iremember_cli.sources.markers import is_marker
from iremember_cli.sources.properties import date_among, split_properties, written_date
from iremember_cli.sources.prose import entry, journal_title, split_front_matter
from iremember_cli.sources.records import Chat, Message, Record, Skipped

_SUFFIXES = (".md", ".markdown", ".txt", ".text", ".org")
_YEAR_FOLDER = re.compile(
    r"/(?P<year>(?:19|20)\d\d)(?:[-_](?P<month>\d\d)|/(?P<folder>(?!\d{4}/)[^/]+))?/(?P<name>[^/]+)$"
)
_MONTH_AND_DAY = re.compile(r"(\d\d|\d(?=\D))[-_.]?(\d\d|(?<=\D)\d)(?![\d.-]?\d)(?!\w)")
_DAY = re.compile(r"(\d\d?)(?:[ _-]+[^\W\d]+)?$")
_WORD_START = re.compile(r"(?<![^\W_])(?<!\d[._-])\w")
_DATE_LINKS = re.compile(r"\[\[[^\[\]]{0,60}\d\d[-_]\d\d[^\[\]]{0,60}\]\]")


def recognises_daily(start: Glimpse) -> bool:
    if not (_is_note(start) and _day_in_name(start.file)):
        return False
    body = split_front_matter(start.all_lines)[1]
    lines = [heading for line, heading in headings(body) if heading or (line.strip() and not HEADING.match(line))]
    dated = [heading for heading in lines if heading and heading.style <= Style.ALONE]
    if leading_date(start.file.path.stem) or _day_in_folders(start.file):
        return (len(dated) < 2 or not any(lines[:2])) and not resembles_chat(body)
    return not dated and not is_mistakable(start.lines)  # in "backup 2024-03-14.txt" the day is not that of the text


def recognises(start: Glimpse) -> bool:
    return _is_note(start) and not is_mistakable(start.lines)


def is_mistakable(lines: list[str]) -> bool:
    return resembles_dated_text([line for line in split_front_matter(lines)[1] if line.strip()])


def read_daily(file: ExportFile) -> Iterator[Record]:
    settled = file.export.once(_order_of_names, file.export)
    if file is file.export.by_format[DAILY_FORMAT.name][0]:
        yield from settled.notices
    readings = _day_in_name(file)
    if at := readings.get(settled.order):
        journal = Chat("markdown", journal_title(file.path.parent), "journal")
        yield settled.noting_doubt(_note(file, journal, at, split_front_matter(lines_of(file))[1]), readings)
    else:
        yield Skipped(file.label, "whole file", "the date in its name is in another order than the others")


def read(file: ExportFile) -> Iterator[Record]:
    front_matter, body = split_front_matter(lines_of(file))
    readings = date_among({name: value for name, _, value in (line.partition(":") for line in front_matter)})
    if not readings:
        title, properties, rest = split_properties(body)
        if readings := date_among(properties):
            body = [
                title,
                "",
                *(f"{name}: {value}" for name, value in properties.items() if not written_date(value)),
                *rest,
            ]
    settled = DateTally([readings] if readings else []).settle(file)
    yield from settled.notices if readings else ()
    yield _note(file, Chat("markdown", file.path.stem, "journal"), readings.get(settled.order), body)


def _is_note(start: Glimpse) -> bool:
    path = start.file.path
    if path.suffix.lower() not in _SUFFIXES or start.shape - {"", "item", "item.item"}:
        return False
    if start.head.startswith(("gAAAA", "<?xml", "<!DOCTYPE", "<html")):
        return False
    is_boilerplate = is_marker(path.stem, "notes", "boilerplate") or is_marker(path.parent.name, "notes", "templates")
    return start.file.export.is_single_file or not is_boilerplate


def _day_in_name(file: ExportFile) -> Readings:
    stem = file.path.stem
    if stem.isdecimal() and len(stem) in (12, 14):  # 202403142105
        return read_date(stem)
    dates = (leading_date(stem[word.start() :]) for word in _WORD_START.finditer(stem))
    return next((date.readings for date in dates if date and date.readings), None) or _day_in_folders(file)


def _day_in_folders(file: ExportFile) -> Readings:
    """The year is a folder, and perhaps the month: 2024/03-14, 2024/03/14, 2024/March/14, 2024/14 mars."""
    path = _YEAR_FOLDER.search(file.path.with_suffix("").as_posix())
    if not path:
        return {}
    year, month, name = path["year"], path["month"] or path["folder"] or "", path["name"]
    if (date := leading_date(name, int(year))) and date.readings and not date.has_year:
        return date.readings
    if both := _MONTH_AND_DAY.match(name):
        readings = {"mdy": read_date(f"{year}-{both[1]}-{both[2]}"), "dmy": read_date(f"{year}-{both[2]}-{both[1]}")}
        return {order: its[order] for order in ORDERS if (its := readings.get(order))}
    if not (day := _DAY.match(name)):
        return {}
    number = re.match(r"(?:\d{4}[-_])?(\d\d?)(?!\d)", month)
    return read_date(f"{year}-{number[1]}-{day[1]}" if number else f"{day[1]} {month} {year}")


def _order_of_names(export: Export) -> Settled:
    files = export.by_format[DAILY_FORMAT.name]
    is_under_year = bool(_MONTH_AND_DAY.match(files[0].path.stem) and _day_in_folders(files[0]))
    return DateTally(map(_day_in_name, files)).settle(files[0], "mdy" if is_under_year else None)


def lines_of(file: ExportFile) -> list[str]:
    if file.size > 4 * limits.MESSAGE_CHARACTERS:
        raise Unreadable(
            f"it has no dated headings, and one note is limited to {limits.MESSAGE_CHARACTERS:,} characters"
        )
    return [line for _, line in file.lines()]


def _note(file: ExportFile, journal: Chat, at: datetime | None, lines: list[str]) -> Message:
    if file.path.suffix == ".org":
        lines = list(as_markdown(lines))
    # Left by the template: the day's own heading, links to the days around it, and headings with nothing under them.
    kept = [
        line
        for line, heading in headings(lines)
        if not (heading and not heading.title)
        and (not _DATE_LINKS.search(line) or _has_words(_DATE_LINKS.sub("", line)))
    ]
    is_blank = not any(line.strip(" \t-") and not HEADING.match(line) for line in kept)
    return entry(journal, at, "" if is_blank and at else "\n".join(kept), file.label, "line 1")


def _has_words(text: str) -> bool:
    return any(character.isalpha() for character in text)


DAILY_FORMAT = Format("Obsidian and Logseq daily notes", recognises_daily, read_daily)
FORMAT = Format("undated notes (.md, .txt)", recognises, read)
