"""Making a backup, and putting one back in a store's place."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import date
from pathlib import Path

from iremember_cli import keys
from iremember_cli.errors import InputError
from iremember_cli.store import copies
from iremember_cli.store.database import Database
from iremember_cli.store.totals import Totals


def back_up(database: Database, path: Path) -> Path:
    """To `path`, or to a dated file in it if it is a folder."""
    target = path / f"{database.path.stem}-{date.today()}.db" if path.is_dir() else path
    copies.back_up(database, target)
    return target


def restoring(backup: Path, store: Path, ask_passphrase: Callable[[], str]) -> AbstractContextManager[Totals]:
    """Yields what the verified backup holds. It replaces the store when the block ends without an error."""
    if not backup.is_file():
        raise InputError(f"{backup} is not a file. Give the one that `irem backup` wrote.")
    return copies.restoring(backup, Database(store, keys.key_of_backup(backup, store, ask_passphrase)))
