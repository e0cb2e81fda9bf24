"""How far an ingest has come, while it runs or after it was killed."""

from iremember_cli.store import settings
from iremember_cli.store.cipher import Connection


def note(db: Connection, done: int, total: int) -> None:
    settings.put(db, settings.READING, f"{done} {total}")


def clear(db: Connection) -> None:
    db.execute("DELETE FROM settings WHERE name = ?", (settings.READING,))


def unfinished(db: Connection) -> tuple[int, int] | None:
    """Messages read, and messages in all."""
    if noted := settings.get(db, settings.READING):
        done, total = noted.split()
        return int(done), int(total)
    return None
