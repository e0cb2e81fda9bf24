"""jrnl's text files. Its JSON export is in json_journals.py."""

from collections.abc import Iterator

from iremember_cli.sources.date_order import DateTally
from iremember_cli.sources.files import ExportFile
from iremember_cli.sources.formats import Format, Glimpse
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
            message = entry(journal, at, "\n".join([title, "", *record.more]), file.label, record.place)
            yield settled.noting_doubt(message, record.readings)
        else:
            yield Skipped(file.label, record.place, "its date does not exist")


FORMAT = Format("jrnl", recognises, read)
