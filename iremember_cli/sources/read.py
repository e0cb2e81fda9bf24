"""Read whatever the user names. Nothing is passed over in silence, and finding nothing is an error that says why."""

import codecs
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path, PurePosixPath

from iremember_cli.errors import InputError, UsageError
from iremember_cli.sources import limits
from iremember_cli.sources.files import Export, ExportFile, Unreadable
from iremember_cli.sources.formats import Format, Glimpse, journal, plain_json, vcard
from iremember_cli.sources.records import Contact, Message, Notice, ReadOptions, Record, Skipped
from iremember_cli.sources.senders import without_marks

FORMATS = (vcard.FORMAT, plain_json.FORMAT, journal.FORMAT)

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def read_path(path: Path, options: ReadOptions) -> Iterator[Record]:
    with Export(options) as export:
        export.gather(path)
        for file in export.files:
            start = Glimpse(file)
            found = next((format for format in FORMATS if format.recognises(start)), None)
            if not found:
                raise InputError(f"{file.label} is in no known format.")
            yield from (r for r in found.read(file) if not isinstance(r, Message) or r.text)
