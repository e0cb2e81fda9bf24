"""jrnl's text files and its JSON export."""

from collections.abc import Iterator

from iremember_cli.sources.date_order import DateTally
from iremember_cli.sources.dates import moment
from iremember_cli.sources.files import ExportFile
from iremember_cli.sources.formats import Format, Glimpse
from iremember_cli.sources.jsonstream import fields, items, string
from iremember_cli.sources.prose import entry, journal_title
from iremember_cli.sources.records import Chat, Record, Skipped
from iremember_cli.sources.stamped import Stamped, read_stamped


def recognises(start: Glimpse) -> bool:
    """Version 1 has no brackets, and is read like any other text journal."""
    return bool(start.stamped) and start.stamped[0].closer == "]"


def read(file: ExportFile) -> Iterator[Record]:
    stamps = (record.readings for record in read_stamped(file, one_style=False) if isinstance(record, Stamped))
    settled = DateTally(stamps, oldest_first=True).settle(file)
    yield from settled.notices
    journal = Chat("jrnl", journal_title(file.path), "journal")
    for record in read_stamped(file, one_style=False):
        if not isinstance(record, Stamped):
            yield record
        elif at := record.readings.get(settled.order):
            title = record.rest.rstrip().removesuffix(" *")
            yield entry(journal, at, "\n".join([title, "", *record.more]), file.label, record.place)
        else:
            yield Skipped(file.label, record.place, "its date does not exist")


def recognises_json(start: Glimpse) -> bool:
    return {"entries.item.date", "entries.item.title", "entries.item.body"} <= start.shape and not start.has(
        "entries.item.author", "entries.item.sender"
    )


def read_json(file: ExportFile) -> Iterator[Record]:
    journal = Chat("jrnl", file.path.stem, "journal")
    for number, value in items(file, "entries.item"):
        row, place = fields(value), f"entry {number}"
        if at := moment(f"{string(row.get('date'))} {string(row.get('time'))}"):
            yield entry(journal, at, f"{string(row.get('title'))}\n\n{string(row.get('body'))}", file.label, place)
        else:
            yield Skipped(file.label, place, "its date is missing or unreadable")


FORMAT = Format("jrnl", recognises, read)
JSON_FORMAT = Format("jrnl", recognises_json, read_json)
