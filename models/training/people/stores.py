"""Each training life as a store, filled by the real ingest and kept until the life or the reader changes."""

import json
from functools import cache
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

from iremember_cli.ingest.pipeline import ingest
from iremember_cli.ingest.plan import find_owner, make_plan, records_of
from iremember_cli.reader.reader import Reader, reader_id
from iremember_cli.sources.records import ReadOptions
from iremember_cli.store.cipher import Key
from iremember_cli.store.database import Database
from models.training.life_format import Life

_KEY = Key(b"k" * 32, b"s" * 16)  # nobody in these stores exists
_reader = cache(Reader)


def store_of(life: Life, folder: Path) -> Database:
    return filled(life.name, _files(life), life.owner, folder)


def filled(name: str, files: dict[str, str], owner: str, folder: Path) -> Database:
    path = folder / f"{name}-{crc32(repr((files, reader_id())).encode()):08x}.db"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder) as scratch:
            database = Database(Path(scratch, "life.db"), _KEY)
            database.create()
            paths = [Path(scratch, file) for file, text in files.items() if text]
            for file in paths:
                file.write_text(files[file.name], encoding="utf-8")
            plan = make_plan(database, records_of(paths, ReadOptions()))
            ingest(database, plan, find_owner(database, plan, [owner]), load_reader=_reader)
            Path(scratch, "life.db").rename(path)
    return Database(path, _KEY)


def _files(life: Life) -> dict[str, str]:
    senders = {"me": life.owner} | {key: person.sender for key, person in life.people.items()}
    entries = groupby((line for line in life.lines if line.thread == "journal"), key=lambda line: line.at)
    chats = [
        {"timestamp": line.at.isoformat(), "chat": line.thread, "sender": senders[line.writer], "text": line.text}
        for line in life.lines
        if line.thread != "journal"
    ]
    return {
        "contacts.vcf": _cards(life),
        "journal.md": "".join(
            f"## {at:%Y-%m-%d %H:%M}\n\n{' '.join(line.text for line in entry)}\n\n" for at, entry in entries
        ),
        "chats.json": json.dumps(chats) if chats else "",
    }


def _cards(life: Life) -> str:
    """Half the address books use the name that the chats show, the others the full name, which must then be matched."""
    as_shown = crc32(life.name.encode()) % 2
    names = ((as_shown and person.sender) or person.name for person in life.people.values() if person.has_card)
    return "".join(f"BEGIN:VCARD\nVERSION:3.0\nFN:{name}\nEND:VCARD\n" for name in names)
