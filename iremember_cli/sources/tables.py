"""CSV as apps and spreadsheets save it: any usual separator, perhaps under a title, with blank rows."""

import csv
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from iremember_cli.sources import limits
from iremember_cli.sources.columns import column_key
from iremember_cli.sources.files import ExportFile, Unreadable
from iremember_cli.sources.records import Skipped
from iremember_cli.sources.rows import Rows

HeaderTest = Callable[[tuple[str, ...]], bool]

_HEADER_WITHIN = 10
_LONGEST_HEADER = 10_000


@dataclass(frozen=True)
class Header:
    number: int
    separator: str
    names: tuple[str, ...]


def find_header(head: str, fits: HeaderTest) -> Header | None:
    if head.lstrip().startswith(("{", "[")):
        return None
    for number, line in enumerate(head.split("\n", _HEADER_WITHIN)[:_HEADER_WITHIN], 1):
        for separator in ",;\t|":
            if separator in line and len(line) < _LONGEST_HEADER:
                with suppress(csv.Error):
                    names = _trimmed(next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
                    if len(names) > 1 and not (separator == "|" and not names[0]) and fits(names):
                        return Header(number, separator, names)
    return None


def read_table(file: ExportFile, fits: HeaderTest) -> Rows:
    """Each row by column name. A short row lacks its last columns."""
    header = find_header(file.head(), fits)
    if header is None:
        raise Unreadable("it has no header row")
    csv.field_size_limit(limits.RECORD_BYTES)
    lines = (line + "\n" for number, line in file.lines() if number > header.number)
    for place, cells in _rows(lines, header):
        if cells is None:
            yield place, Skipped(file.label, place, 'a quotation mark is not closed or not doubled ("")')
        elif len(_trimmed(cells)) > len(header.names):
            reason = f"it has more cells than the header; put text that holds {header.separator!r} in quotation marks"
            yield place, Skipped(file.label, place, reason)
        elif any(map(str.strip, cells)) and _trimmed(cells) != header.names and not _is_code_fence(cells):
            yield place, dict(zip(header.names, cells, strict=False))


def by_key(row: dict[str, str]) -> dict[str, str]:
    return {column_key(name): cell.strip() for name, cell in row.items()}


def _rows(lines: Iterator[str], header: Header) -> Iterator[tuple[str, list[str] | None]]:
    reader = csv.reader(lines, delimiter=header.separator, skipinitialspace=True, strict=True)
    while True:
        first = header.number + reader.line_num + 1
        try:
            yield f"line {first}", next(reader)
        except csv.Error:
            last = header.number + reader.line_num
            yield (f"lines {first}-{last}" if last > first else f"line {first}"), None
        except StopIteration:
            return


def _is_code_fence(cells: list[str]) -> bool:
    """Left by copying the table from a web page or an assistant."""
    return len(_trimmed(cells)) == 1 and cells[0].startswith("```")


def _trimmed(cells: list[str]) -> tuple[str, ...]:
    kept = [cell.strip(" \t\ufeff\xa0") for cell in cells]
    while kept and not kept[-1]:
        kept.pop()
    return tuple(kept)
