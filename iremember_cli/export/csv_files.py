"""The CSV export. Invariant: no text can become a formula in a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from iremember_cli.export.contents import AllMemories, Contents, Rows
from iremember_cli.text import json_text, without_controls

# A spreadsheet set to semicolons or tabs starts a cell after those too.
_FORMULA_START = re.compile(r'(^|[;\t\r\n])(?=[ "\u00a0]{0,99}[=+\-@＝＋－＠])')


class _Lines:
    """A file for the csv module, whose writer then returns each line."""

    def write(self, line: str) -> str:
        return line


def render(contents: Contents) -> Iterator[tuple[str, Iterable[str]]]:
    return ((f"{name}.csv", table(rows)) for name, rows in vars(contents).items())


def table(rows: Rows | AllMemories) -> Iterator[str]:
    with_every_key = islice(rows, 1) if isinstance(rows, AllMemories) else rows
    writer = csv.DictWriter(_Lines(), list(dict.fromkeys(key for row in with_every_key for key in row)))
    yield writer.writeheader()
    yield from (writer.writerow({key: _cell(value) for key, value in row.items()}) for row in rows)


def is_table_of_memories(start: bytes) -> bool:
    columns = start.decode("utf-8-sig", "replace").partition("\r\n")[0].split(",")
    return {"speaker_name", "own_sensitive"}.issubset(columns) or not start.decode("utf-8-sig", "replace").strip()


def _cell(value: object) -> object:
    if isinstance(value, list):
        value = " | ".join(item if isinstance(item, str) else json_text(item) for item in value)
    elif isinstance(value, dict):
        value = json_text(value)
    return _FORMULA_START.sub(r"\1'", without_controls(value).strip()) if isinstance(value, str) else value
