"""Encrypted copies of a store. Invariant: a copy is complete before it takes its name, so a kill loses nothing."""

from contextlib import closing
from pathlib import Path

from iremember_cli.errors import BusyStoreError, UsageError
from iremember_cli.files import replacing
from iremember_cli.store.cipher import Key, connect
from iremember_cli.store.database import Database


def back_up(database: Database, target: Path) -> None:
    if target.exists():
        raise UsageError(f"{target} already exists. Choose another name: a backup never overwrites a file.")
    if not target.parent.is_dir():
        raise UsageError(f"There is no folder {target.parent}. Create it first.")
    with Database(target, database.key).explained(), replacing(target) as draft:
        _copy(database, draft, database.key)


def rekey(database: Database, key: Key) -> None:
    with database.sole_writer(), replacing(database.path) as draft:
        _copy(database, draft, key)
        # The last connection to close removes the log. One left open would apply it to the new file.
        if database.path.with_name(f"{database.path.name}-wal").exists():
            raise BusyStoreError("Another program has this store open. Close it and try again; nothing was changed.")


def _copy(database: Database, target: Path, key: Key) -> None:
    with database.connected() as source, closing(connect(target, key)) as copy:
        copy.execute("PRAGMA journal_mode = MEMORY")
        source.backup(copy)
