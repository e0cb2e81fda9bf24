"""Files that are one note each: Obsidian and Logseq daily notes, dated by their name, and notes with no date."""

import re
from collections.abc import Iterator
from datetime import datetime

from iremember_cli.sources import limits
from iremember_cli.sources.columns import find_column
from iremember_cli.sources.date_order import DateTally, Settled
from iremember_cli.sources.dates import Readings, leading_date, read_date
from iremember_cli.sources.files import Export, ExportFile, Unreadable
from iremember_cli.sources.formats import Format, Glimpse
from iremember_cli.sources.formats.journal_headings import HEADING, Style, headings
from iremember_cli.sources.formats.resemblance import resembles_chat, resembles_dated_text
from iremember_cli.sources.markers import is_marker
from iremember_cli.sources.prose import entry, journal_title, split_front_matter
from iremember_cli.sources.records import Chat, Message, Record, Skipped

_SUFFIXES = (".md", ".markdown", ".txt", ".text", ".org")
_DAY_FOLDERS = re.compile(r"(\d{4})/(\d\d?)(?:[ _-]\w+)?/(\d\d?)$")
_WORD_START = re.compile(r"(?<![^\W_])(?<!\d[._-])\w")
_DATE_LINKS = re.compile(r"\[\[[^\[\]]{0,60}\d\d[-_]\d\d[^\[\]]{0,60}\]\]")
_ORG = re.compile(r"^\*+ |^#\+(?!BEGIN|END)\w+:.*", re.IGNORECASE)


def recognises_daily(start: Glimpse) -> bool:
    if not (_is_note(start) and _day_in_name(start.file)):
        return False
    body = split_front_matter(start.all_lines)[1]
    lines = [heading for line, heading in headings(body) if heading or (line.strip() and not HEADING.match(line))]
    dated = [heading for heading in lines if heading and heading.style <= Style.ALONE]
    if leading_date(start.file.path.stem) or _DAY_FOLDERS.search(str(start.file.path.with_suffix(""))):
        return (len(dated) < 2 or not any(lines[:2])) and not resembles_chat(body)
    return not dated and not is_mistakable(start)  # in "backup 2024-03-14.txt" the day is not that of the text


def recognises(start: Glimpse) -> bool:
    return _is_note(start) and not is_mistakable(start)


def is_mistakable(start: Glimpse) -> bool:
    return resembles_dated_text(split_front_matter(start.lines)[1])


def read_daily(file: ExportFile) -> Iterator[Record]:
    settled = file.export.once(_order_of_names, file.export)
    if file is file.export.by_format[DAILY_FORMAT.name][0]:
        yield from settled.notices
    if at := _day_in_name(file).get(settled.order):
        journal = Chat("markdown", journal_title(file.path.parent), "journal")
        yield _note(file, journal, at, split_front_matter(_lines(file))[1])
    else:
        yield Skipped(file.label, "whole file", "the date in its name is in another order than the others")


def read(file: ExportFile) -> Iterator[Record]:
    front_matter, body = split_front_matter(_lines(file))
    properties = {name: value.strip(" '\"[]") for name, _, value in (line.partition(":") for line in front_matter)}
    key = find_column(properties, "date") or find_column(properties, "timestamp")
    readings = read_date(properties[key]) if key else {}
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
    if folders := _DAY_FOLDERS.search(str(file.path.with_suffix(""))):
        return read_date("-".join(folders.groups()))
    stem = file.path.stem
    if stem.isdecimal() and len(stem) in (12, 14):  # 202403142105
        return read_date(stem)
    dates = (leading_date(stem[word.start() :]) for word in _WORD_START.finditer(stem))
    return next((date.readings for date in dates if date and date.readings), {})


def _order_of_names(export: Export) -> Settled:
    files = export.by_format[DAILY_FORMAT.name]
    return DateTally(map(_day_in_name, files)).settle(files[0])


def _lines(file: ExportFile) -> list[str]:
    if file.size > 4 * limits.MESSAGE_CHARACTERS:
        raise Unreadable(
            f"it has no dated headings, and one note is limited to {limits.MESSAGE_CHARACTERS:,} characters"
        )
    return [line for _, line in file.lines()]


def _note(file: ExportFile, journal: Chat, at: datetime | None, lines: list[str]) -> Message:
    if file.path.suffix == ".org":
        lines = [_ORG.sub("- ", line) for line in lines]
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
