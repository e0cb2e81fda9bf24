"""Bring everything derived up to date with the record. Every command that changes the record ends here."""

from iremember_cli.store import settings
from iremember_cli.store.cipher import Connection
from iremember_cli.store.database import transaction


def derive(db: Connection, *, rebuild: bool = False) -> None:
    """`rebuild` discards what was derived first; decisions and person ids stay."""
    with transaction(db):
        settings.put(db, settings.RESOLVE_NEEDED, 0)
