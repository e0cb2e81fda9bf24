"""Notion's Markdown export: a file a page, with a title, the page's properties and its text."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath

from iremember_cli.sources.date_order import DateTally, Settled
from iremember_cli.sources.dates import Readings
from iremember_cli.sources.files import DAMAGE, Export, ExportFile
from iremember_cli.sources.formats import Format, Glimpse
from iremember_cli.sources.formats.note import is_mistakable, lines_of
from iremember_cli.sources.properties import date_among, split_properties, written_date
from iremember_cli.sources.prose import entry
from iremember_cli.sources.records import Chat, Record

_ID = re.compile(r" ([0-9a-f]{32})(?:_all)?$")
_SENTENCE_WORDS = 5


def recognises(start: Glimpse) -> bool:
    """A page that holds a whole journal under dated headings is left to be read as one."""
    path = start.file.path
    if path.suffix.lower() != ".md" or not _ID.search(path.stem):
        return False
    return not is_mistakable(split_properties(start.all_lines)[2])


def read(file: ExportFile) -> Iterator[Record]:
    settled = file.export.once(_order, file.export)
    if file is file.export.by_format[FORMAT.name][0]:
        yield from settled.notices
    readings, markdown = _page(file)
    journal = Chat("notion", _ID.sub("", file.path.parent.name.removesuffix(".zip")), "journal", stable_ids=True)
    yield entry(journal, readings.get(settled.order), markdown, file.label, "line 1", file.path.stem[-32:])


def _page(file: ExportFile) -> tuple[Readings, str]:
    title, properties, body = split_properties(lines_of(file))
    in_title = written_date(title)
    readings = in_title or date_among(properties, by_any_name=True)
    # Some people write the entry itself in a text property. "@Today" is what a date in a title is exported as.
    written = [f"{name}: {value}" for name, value in properties.items() if not readings or _is_prose(value)]
    shown = "" if in_title or title.startswith("@") else title
    text = "\n".join(body).replace("<aside>", "").replace("</aside>", "")
    return readings, "\n\n".join([shown, *written, text])


def _is_prose(value: str) -> bool:
    return len(value.split()) >= _SENTENCE_WORDS and not written_date(value) and "%20" not in value


def _order(export: Export) -> Settled:
    files = export.by_format[FORMAT.name]
    tally = DateTally()
    for file in files:
        with suppress(*DAMAGE):
            tally.add(_page(file)[0])
    return tally.settle(files[0])


def _tables(export: Export) -> list[PurePosixPath]:
    """Each database is repeated as CSV."""
    return [file.path for file in export.files if file.path.suffix == ".csv" and _ID.search(file.path.stem)]


FORMAT = Format("Notion", recognises, read, lambda file: file.export.once(_tables, file.export))
