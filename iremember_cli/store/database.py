"""A store's file: creating it, and a connection a request."""

import errno
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import sqlcipher3

from iremember_cli.errors import BusyStoreError, DamagedStoreError, DiskError, IremError
from iremember_cli.files import draft_of, replacing
from iremember_cli.store import settings
from iremember_cli.store.cipher import Connection, Key, connect
from iremember_cli.store.migrate import FORMAT, format_of, migrate

_WAIT_FOR_WRITER_SECONDS = 5


@dataclass(frozen=True)
class Database:
    path: Path
    key: Key

    def create(self) -> None:
        """Build the file beside its place and move it in, so that no half-made store is ever seen."""
        with self.explained():
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self.sole_writer():
            if self.path.exists():
                raise BusyStoreError(f"Another irem has just created {self.path}. Run the command again.")
            # A store that was moved away after a crash left its log behind.
            remove_log(self.path)
            with replacing(self.path) as draft, closing(connect(draft, self.key)) as db:
                db.execute("PRAGMA journal_mode = MEMORY")
                migrate(db)
                settings.put(db, settings.HASH_KEY, secrets.token_bytes(32))
                db.execute("PRAGMA journal_mode = WAL")

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One consistent view, even while an ingest is writing."""
        with self.connected() as db:
            db.execute("PRAGMA query_only = ON")
            db.execute("BEGIN")
            yield db

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A connection on which the caller groups its changes with `transaction`."""
        with self.sole_writer(), self.connected() as db:
            yield db

    @contextmanager
    def connected(self) -> Iterator[Connection]:
        with self.explained(), self._read_only() if self.is_read_only else closing(connect(self.path, self.key)) as db:
            migrate(db)
            yield db

    @property
    def is_read_only(self) -> bool:
        return self.path.exists() and not (os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK))

    @contextmanager
    def _read_only(self) -> Iterator[Connection]:
        """One that has a log to replay or a migration to go through is read from a copy, encrypted as it is."""
        if not log_of(self.path).exists():
            with closing(connect(self.path, self.key, immutable=True)) as db:
                if format_of(db) >= FORMAT:
                    yield db
                    return
        with tempfile.TemporaryDirectory() as folder:
            copy_file(self.path, copy := Path(folder, self.path.name))
            with closing(connect(copy, self.key)) as db:
                yield db

    @contextmanager
    def sole_writer(self) -> Iterator[None]:
        """An ingest plans across many transactions, so SQLite's own lock is not enough to keep a second one out."""
        from filelock import FileLock, Timeout

        if self.is_read_only:
            raise DiskError(f"{self.path} is read-only, so nothing was changed. Make it and its folder writable.")
        lock_path = self.path.with_name(f".{self.path.name}.lock")
        with self.explained():
            try:
                held = FileLock(lock_path, mode=0o600).acquire(timeout=_WAIT_FOR_WRITER_SECONDS)
            except Timeout:
                raise _busy(self.path) from None
            with held:
                try:
                    # A killed restore or passphrase change leaves a copy, which must not outlive a later forget.
                    draft_of(self.path).unlink(missing_ok=True)
                    remove_log(draft_of(self.path))
                    yield
                finally:
                    # Removed while held: a waiter sees that its file is gone and opens a new one.
                    with suppress(OSError):
                        lock_path.unlink()

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except sqlcipher3.DatabaseError as error:
            if explanation := _explain(getattr(error, "sqlite_errorname", ""), self.path):
                raise explanation from None
            raise
        except OSError as error:
            if error.errno in (
                errno.ENOSPC,
                errno.EDQUOT,
                errno.EFBIG,
                errno.EROFS,
                errno.EACCES,
                errno.EEXIST,
                errno.ENOTDIR,
            ):
                raise DiskError(
                    f"Cannot use {error.filename or self.path}: {error.strerror}. Put that right and try again."
                ) from None
            raise


def log_of(path: Path) -> Path:
    """SQLite's write-ahead log. It would be applied to whatever file has the store's name."""
    return path.with_name(f"{path.name}-wal")


def remove_log(path: Path) -> None:
    log_of(path).unlink(missing_ok=True)
    path.with_name(f"{path.name}-shm").unlink(missing_ok=True)


def copy_file(source: Path, target: Path) -> None:
    """Of a store that nobody is writing to. After a crash its last changes are in its log."""
    shutil.copyfile(source, target)
    if log_of(source).exists():
        shutil.copyfile(log_of(source), log_of(target))


@contextmanager
def transaction(db: Connection) -> Iterator[None]:
    """All or nothing. Inside another transaction it is part of that one."""
    if db.in_transaction:
        yield
        return
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def _busy(path: Path) -> BusyStoreError:
    return BusyStoreError(f"Another irem is writing to {path}. Try again when it has finished.")


def _explain(code: str, path: Path) -> IremError | None:
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return _busy(path)
    if code.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN")):
        return DiskError(
            f"Cannot write to {path}: the disk is full or read-only. "
            "What was saved is kept. Free some space and run the command again."
        )
    if code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return DamagedStoreError(f"{path} is damaged. Run `irem check`, and restore a backup if it confirms this.")
    return None
