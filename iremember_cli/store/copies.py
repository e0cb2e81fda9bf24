"""Encrypted copies of a store. Invariant: a copy is complete before it takes its name, so a kill loses nothing."""

import errno
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlcipher3

from iremember_cli.errors import BusyStoreError, DamagedStoreError, PassphraseError, UsageError
from iremember_cli.files import replacing
from iremember_cli.store import integrity
from iremember_cli.store.cipher import Connection, Key, connect
from iremember_cli.store.database import Database, copy_file, log_of, remove_log
from iremember_cli.store.migrate import format_of, migrate
from iremember_cli.store.totals import Totals, totals

_OPEN_ELSEWHERE = "Another program has this store open. Close it and try again; nothing was changed."


def back_up(database: Database, target: Path) -> None:
    if target.exists() or target.is_symlink():
        raise UsageError(f"{target} already exists. Choose another name: a backup never overwrites a file.")
    if not target.parent.is_dir():
        raise UsageError(f"There is no folder {target.parent}. Create it first.")
    with database.connected() as source, Database(target, database.key).explained(), replacing(target) as draft:
        _copy(source, draft, database.key)


def rekey(database: Database, key: Key) -> None:
    with database.sole_writer(), replacing(database.path) as draft:
        with database.connected() as source:
            _copy(source, draft, key)
        # The last connection to close removes the log. One left open would apply it to the new file.
        if log_of(database.path).exists():
            raise BusyStoreError(_OPEN_ELSEWHERE)


@contextmanager
def restoring(backup: Path, database: Database) -> Iterator[Totals]:
    """Yields what the verified backup holds, and puts it in the store's place once the block has succeeded.

    `database` has the backup's key. The backup itself is only read.
    """
    if database.path.exists() and backup.samefile(database.path):
        raise UsageError(f"{backup} is the store itself. Give a file that `irem backup` wrote.")
    with database.explained():
        database.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with database.sole_writer(), replacing(database.path) as draft:
        try:
            copy_file(backup, draft)
            yield _verified(draft, database.key, backup)
        finally:
            remove_log(draft)
        _settle_log(database)


def opens(path: Path, key: Key) -> bool:
    try:
        connect(path, key, immutable=True).close()
    except (PassphraseError, sqlcipher3.DatabaseError):
        return False
    return True


def _verified(copy: Path, key: Key, backup: Path) -> Totals:
    damaged = DamagedStoreError(f"{backup} is damaged or cut short. Nothing was changed; try another backup.")
    try:
        with Database(copy, key).explained(), closing(connect(copy, key)) as db:
            if not format_of(db) or integrity.page_faults(db) or integrity.structure_faults(db):
                raise damaged
            db.execute("PRAGMA journal_mode = WAL")
            migrate(db)
            # Closing would do this too, but would keep quiet about a full disk.
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            return totals(db)
    except DamagedStoreError:
        raise damaged from None
    except PassphraseError:
        raise PassphraseError(
            f"The passphrase does not open {backup}. A backup has the one that its store had when it was made. "
            "Nothing was changed."
        ) from None


def _settle_log(database: Database) -> None:
    """Fold a crash's log into the old store, which so stays whole until it is replaced, and leave no log behind.

    That needs neither the old store's key nor a sound file: only another program's lock stops it.
    """
    if database.path.exists() and log_of(database.path).exists():
        with closing(sqlcipher3.connect(str(database.path), isolation_level=None, timeout=1)) as db:
            try:
                db.execute("PRAGMA cipher_log_level = NONE")
                db.execute(f'PRAGMA key = "{database.key.literal}"')
                db.execute("PRAGMA locking_mode = EXCLUSIVE")
                db.execute("PRAGMA user_version")
            except sqlcipher3.DatabaseError as error:
                if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                    raise BusyStoreError(_OPEN_ELSEWHERE) from None
    remove_log(database.path)


def _copy(source: Connection, target: Path, key: Key) -> None:
    with closing(connect(target, key)) as copy:
        copy.execute("PRAGMA journal_mode = MEMORY")
        try:
            source.backup(copy)
        except sqlcipher3.OperationalError as error:
            # Unlike a statement's errors, these carry no SQLite code.
            raise OSError(errno.ENOSPC, f"the disk is full or failing ({error})") from None
