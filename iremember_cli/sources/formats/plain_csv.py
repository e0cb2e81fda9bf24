"""Plain CSV with a column each for the time, the sender and the text; or a journal, with no sender."""

from collections.abc import Iterator

from iremember_cli.sources.columns import column_key
from iremember_cli.sources.files import ExportFile, Unreadable
from iremember_cli.sources.formats import Format, Glimpse
from iremember_cli.sources.records import Record
from iremember_cli.sources.rows import layout_of, read_rows
from iremember_cli.sources.tables import find_header, read_table


def _is_header(names: tuple[str, ...]) -> bool:
    return not layout_of(names).missing


def recognises(start: Glimpse) -> bool:
    return bool(find_header(start.head, _is_header))


def read(file: ExportFile) -> Iterator[Record]:
    if header := find_header(file.head(), _is_header):
        keys = list(map(column_key, header.names))
        for name in layout_of(header.names).columns.values():
            if keys.count(column_key(name)) > 1:
                raise Unreadable(f"two columns are called {name!r}; rename one", f"line {header.number}")
    return read_rows(file, lambda: read_table(file, _is_header))


FORMAT = Format("plain CSV", recognises, read)
