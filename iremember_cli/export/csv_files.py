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


def _cell(value: object) -> object:
    if isinstance(value, list):
        value = " | ".join(item if isinstance(item, str) else json_text(item) for item in value)
    elif isinstance(value, dict):
        value = json_text(value)
    return _FORMULA_START.sub(r"\1'", without_controls(value).strip()) if isinstance(value, str) else value
