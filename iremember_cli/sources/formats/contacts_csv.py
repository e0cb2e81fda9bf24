"""Google Contacts CSV, current and older, and Outlook's, which names its columns alike."""

import re
from collections.abc import Iterator

from iremember_cli.lang.dates import yearly_day
from iremember_cli.sources.columns import column_key, find_column
from iremember_cli.sources.files import ExportFile
from iremember_cli.sources.formats import Format
from iremember_cli.sources.records import Contact, Record, Skipped
from iremember_cli.sources.senders import clean_name
from iremember_cli.sources.tables import by_key, find_header, read_table

_PHONE = re.compile(r"phone\d*(?:value|number)?|(?:mobile|home|business|primary|other)phone\d*")
_EMAIL = re.compile(r"email\d*(?:value|address)?")
_NAME_PARTS = (("firstname", "givenname"), ("middlename", "additionalname"), ("lastname", "familyname"))
_ROUNDED = re.compile(r"\d[.,]?\d*E\+\d+", re.IGNORECASE)


def _is_header(names: tuple[str, ...]) -> bool:
    keys = set(map(column_key, names))
    is_reachable = any(_PHONE.fullmatch(key) or _EMAIL.fullmatch(key) for key in keys)
    has_name = not keys.isdisjoint(_NAME_PARTS[0]) or ("name" in keys and is_reachable)
    return has_name and not find_column(names, "timestamp") and not find_column(names, "date")


def read(file: ExportFile) -> Iterator[Record]:
    for place, row in read_table(file, _is_header):
        if isinstance(row, Skipped):
            yield row
            continue
        cells = by_key(row)
        parts = (cells.get(new) or cells.get(old, "") for new, old in _NAME_PARTS)
        nicknames = tuple(map(clean_name, _values(cells, re.compile("nickname"))))
        name = clean_name(" ".join(parts)) or clean_name(cells.get("name", "")) or next(iter(nicknames), "")
        phones = _values(cells, _PHONE)
        if not name:
            yield Skipped(file.label, place, "the contact has no name")
            continue
        if any(map(_ROUNDED.fullmatch, phones)):
            yield Skipped(file.label, place, "a spreadsheet has rounded its phone number; use the file as exported")
        phones = tuple(phone for phone in phones if not _ROUNDED.fullmatch(phone))
        written = cells.get("birthday", "")
        birthday = yearly_day(written)
        if not birthday and written.strip("0/.- "):  # Outlook writes 0/0/00 for none
            yield Skipped(file.label, place, "its birthday does not show which number is the month; export a vCard")
        nicknames = tuple(other for other in nicknames if other != name)
        yield Contact(name, nicknames, phones, _values(cells, _EMAIL), file.label, birthday=birthday)


def _values(cells: dict[str, str], column: re.Pattern[str]) -> tuple[str, ...]:
    values = (value.strip(" '") for key, cell in cells.items() if column.fullmatch(key) for value in cell.split(":::"))
    return tuple(dict.fromkeys(filter(None, values)))


FORMAT = Format("Google Contacts CSV", lambda start: bool(find_header(start.head, _is_header)), read)
