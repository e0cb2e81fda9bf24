"""The JSON export: one record a line, so that it can be streamed, searched and compared."""

import re
from collections.abc import Iterable, Iterator

from iremember_cli.export import FORMAT_VERSION
from iremember_cli.export.contents import Contents
from iremember_cli.store import dump
from iremember_cli.store.cipher import Connection
from iremember_cli.store.migrate import FORMAT
from iremember_cli.text import json_text


def render(contents: Contents, whole_store: Connection | None) -> Iterator[str]:
    """With `whole_store`, its tables follow the readable part, and the export can be restored."""
    yield f'{{"format_version": {FORMAT_VERSION}'
    for name, rows in vars(contents).items():
        yield ",\n"
        yield from _array(name, rows)
    if whole_store:
        yield f',\n"store": {{"format": {FORMAT}, "tables": {{'
        for index, table in enumerate(dump.tables(whole_store)):
            yield ",\n" if index else "\n"
            yield from _array(table, dump.rows_of(whole_store, table))
        yield "}}"
    yield "}\n"


def may_replace(start: bytes, end: bytes, *, whole_store: bool) -> bool:
    """An earlier export may be replaced, but one that can be restored only by another that can."""
    return bool(re.match(rb'\{"format_version": \d+,\n"', start)) and (whole_store or not end.endswith(b"]}}}\n"))


def _array(name: str, rows: Iterable[object]) -> Iterator[str]:
    yield f'"{name}": ['
    for index, row in enumerate(rows):
        yield (",\n " if index else "\n ") + json_text(row)
    yield "]"
