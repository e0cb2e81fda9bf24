"""A quick note, through the same pipeline and gate as a journal entry."""

from datetime import datetime

from iremember_cli.errors import InputError
from iremember_cli.ingest.filing import NOTE_APP
from iremember_cli.ingest.intake import Counts
from iremember_cli.ingest.pipeline import ingest
from iremember_cli.ingest.plan import find_owner, make_plan
from iremember_cli.models.shared import shared_encoder
from iremember_cli.reader.reader import Reader
from iremember_cli.sources.records import OWNER, Chat, Message
from iremember_cli.store.database import Database

LONGEST_NOTE = 100_000
_NOTES = Chat(NOTE_APP, "Notes", "journal", id="notes")


def add_note(database: Database, text: str, at: datetime | None) -> Counts:
    if not text.strip():
        raise InputError("The note is empty, so nothing was stored.")
    if len(text) > LONGEST_NOTE:
        raise InputError(f"A note holds up to {LONGEST_NOTE:,} characters. Save this one to a file and ingest that.")
    note = Message(_NOTES, OWNER, at, text, file="notes", place="note")
    plan = make_plan(database, lambda: [note])
    return ingest(database, plan, find_owner(database, plan, ()), load_reader=lambda: Reader(shared_encoder()))
