"""A store's file: creating it, and a connection a request."""

import os
import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import sqlcipher3

from iremember_cli.errors import BusyStoreError, DamagedStoreError, DiskError, IremError
from iremember_cli.store import settings
from iremember_cli.store.cipher import Connection, Key, connect
from iremember_cli.store.migrate import migrate


@dataclass(frozen=True)
class Database:
    path: Path
    key: Key

    def create(self) -> None:
        """Build the file beside its place and link it in, so that no half-made store is ever seen."""
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = draft_of(self.path)
        try:
            with self._explained(), closing(connect(draft, self.key)) as db:
                db.execute("PRAGMA journal_mode = MEMORY")
                migrate(db)
                settings.put(db, settings.HASH_KEY, secrets.token_bytes(32))
                db.execute("PRAGMA journal_mode = WAL")
            if self.path.exists():
                raise BusyStoreError(f"Another irem has just created {self.path}. Run the command again.")
            draft.replace(self.path)
        finally:
            draft.unlink(missing_ok=True)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One consistent view, even while an ingest is writing."""
        with self.writing() as db:
            db.execute("PRAGMA query_only = ON")
            db.execute("BEGIN")
            yield db

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A connection on which the caller groups its changes with `transaction`."""
        with self._explained(), closing(connect(self.path, self.key)) as db:
            migrate(db)
            yield db

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlcipher3.DatabaseError as error:
            if explanation := _explain(getattr(error, "sqlite_errorname", ""), self.path):
                raise explanation from None
            raise


@contextmanager
def transaction(db: Connection) -> Iterator[None]:
    """All or nothing. Inside another transaction it is part of that one."""
    if db.in_transaction:
        yield
        return
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def draft_of(path: Path) -> Path:
    """A new, empty, private file beside `path`."""
    draft = path.with_name(f".{path.name}.draft")
    draft.unlink(missing_ok=True)
    os.close(os.open(draft, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    return draft


def _explain(code: str, path: Path) -> IremError | None:
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return BusyStoreError(f"Another irem is writing to {path}. Try again when it has finished.")
    if code.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN")):
        return DiskError(
            f"Cannot write to {path}: the disk is full or read-only. "
            "What was saved is kept. Free some space and run the command again."
        )
    if code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return DamagedStoreError(f"{path} is damaged. Run `irem check`, and restore a backup if it confirms this.")
    return None
