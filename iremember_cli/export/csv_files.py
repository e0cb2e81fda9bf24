"""The CSV export. Invariant: no text can become a formula in a spreadsheet."""

import csv
import io
import re

from iremember_cli.export.contents import Contents, Rows
from iremember_cli.text import json_text, without_controls

# A spreadsheet set to semicolons or tabs starts a cell after those too.
_FORMULA_START = re.compile(r'(^|[;\t\r\n])(?=[ "\u00a0]{0,99}[=+\-@＝＋－＠])')


def render(contents: Contents) -> dict[str, str]:
    return {f"{name}.csv": table(rows) for name, rows in vars(contents).items()}


def table(rows: Rows) -> str:
    out = io.StringIO()
    writer = csv.DictWriter(out, list(dict.fromkeys(key for row in rows for key in row)))
    writer.writeheader()
    writer.writerows({key: _cell(value) for key, value in row.items()} for row in rows)
    return out.getvalue()


def is_table_of_memories(start: bytes) -> bool:
    columns = start.decode("utf-8-sig", "replace").partition("\r\n")[0].split(",")
    return {"speaker_name", "own_sensitive"}.issubset(columns) or not start.decode("utf-8-sig", "replace").strip()


def _cell(value: object) -> object:
    if isinstance(value, list):
        value = " | ".join(item if isinstance(item, str) else json_text(item) for item in value)
    elif isinstance(value, dict):
        value = json_text(value)
    return _FORMULA_START.sub(r"\1'", without_controls(value).strip()) if isinstance(value, str) else value
