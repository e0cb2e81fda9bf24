"""Small named values of a store."""

from typing import Any

from iremember_cli.store.cipher import Connection

OWNER_NAMES = "owner_names"
REINDEX_DUE = "reindex_due"  # the store was upgraded, and an older gate read its text
HASH_KEY = "hash_key"
SCRUB_DUE = "scrub_due"  # text was deleted, and the file has not been rewritten since
OWNER_CORRECTED = "owner_corrected"  # and the chats of the wrong owner have not all been read again
READING = "reading"  # see reading_progress.py
RESOLVE_NEEDED = "resolve_needed"


def get(db: Connection, name: str) -> Any:
    row = db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
    return row[0] if row else None


def put(db: Connection, name: str, value: str | bytes | int) -> None:
    db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))
