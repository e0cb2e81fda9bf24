"""Daylio's CSV. Only rows with a note are entries: a mood is the user's own label and says nothing of anyone."""

from collections.abc import Iterator

from iremember_cli.sources.columns import column_key
from iremember_cli.sources.date_order import DateTally
from iremember_cli.sources.dates import Readings, read_date_and_time
from iremember_cli.sources.files import ExportFile
from iremember_cli.sources.formats import Format
from iremember_cli.sources.prose import entry
from iremember_cli.sources.records import Chat, Record, Skipped
from iremember_cli.sources.tables import by_key, find_header, read_table


def _is_header(names: tuple[str, ...]) -> bool:
    return {"fulldate", "mood", "note"} <= set(map(column_key, names))


def _when(cells: dict[str, str]) -> Readings:
    return read_date_and_time(cells.get("fulldate", ""), cells.get("time", ""))


def read(file: ExportFile) -> Iterator[Record]:
    stamps = (_when(by_key(row)) for _, row in read_table(file, _is_header) if isinstance(row, dict))
    settled = DateTally(stamps).settle(file)  # a spreadsheet rewrites the dates when it saves
    yield from settled.notices
    journal = Chat("daylio", "Daylio", "journal")
    for place, row in read_table(file, _is_header):
        if isinstance(row, Skipped):
            yield row
            continue
        cells = by_key(row)
        text = f"{cells.get('notetitle', '')}\n\n{cells.get('note', '')}".strip()
        if at := _when(cells).get(settled.order):
            yield settled.noting_doubt(entry(journal, at, text, file.label, place), _when(cells))
        elif text:
            yield Skipped(file.label, place, "its date is missing or unreadable (write it like 2024-03-14)")


FORMAT = Format("Daylio", lambda start: bool(find_header(start.head, _is_header)), read)
