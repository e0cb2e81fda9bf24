"""Apple Journal's export: one HTML page an entry."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from iremember_cli.sources import html_text
from iremember_cli.sources.dates import moment
from iremember_cli.sources.files import ExportFile
from iremember_cli.sources.formats import Format, Glimpse
from iremember_cli.sources.html_text import has_class, text_in
from iremember_cli.sources.prose import plain_entry
from iremember_cli.sources.records import Chat, Record, Skipped

_NOT_WRITTEN = ".pageHeader, .assetGrid, .reflectionPrompt, .photoBanner"


def recognises(start: Glimpse) -> bool:
    return has_class(start.head, "pageContainer") and has_class(start.head, "pageHeader")


def read(file: ExportFile) -> Iterator[Record]:
    page = html_text.page(file)
    if at := moment(text_in(page.css_first(".pageHeader"))):
        text = text_in(page.body, without=_NOT_WRITTEN)
        yield plain_entry(Chat("applejournal", "Apple Journal", "journal"), at, text, file.label, "entry 1")
    else:
        yield Skipped(file.label, "whole file", "the date at its top cannot be read")
    html_text.refuse_if_cut_short(file)


def _companions(file: ExportFile) -> list[PurePosixPath]:
    return [file.path.parent.parent / name for name in ("index.html", "Resources")]


FORMAT = Format("Apple Journal", recognises, read, _companions)
