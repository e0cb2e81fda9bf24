"""Keys and connections. Invariant: no connection to a file is handed out unless SQLCipher is encrypting it."""

import hashlib
import secrets
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import sqlcipher3

from iremember_cli.errors import DamagedStoreError, IremError, PassphraseError

# sqlcipher3 has no type hints, and the interface of sqlite3.
if TYPE_CHECKING:
    from sqlite3 import Connection as Connection
    from sqlite3 import Row as Row
else:
    from sqlcipher3 import Connection, Row

# SQLCipher 4's defaults, so that the passphrase opens the file in any SQLCipher tool.
SALT_BYTES = 16
PAGE_BYTES = 4096
_KDF_ROUNDS = 256_000
_WAIT_FOR_LOCK_SECONDS = 5


@dataclass(frozen=True)
class Key:
    """The derived key. Deriving it here, once, lets the keyring cache it without seeing the passphrase."""

    secret: bytes = field(repr=False)
    salt: bytes

    @classmethod
    def derive(cls, passphrase: str, salt: bytes | None = None) -> "Key":
        salt = salt or secrets.token_bytes(SALT_BYTES)
        phrase = passphrase.encode("utf-8", "surrogateescape")
        return cls(hashlib.pbkdf2_hmac("sha512", phrase, salt, _KDF_ROUNDS, 32), salt)

    @property
    def literal(self) -> str:
        return f"x'{self.secret.hex()}{self.salt.hex()}'"


def salt_of(path: Path) -> bytes:
    with path.open("rb") as file:
        page = file.read(PAGE_BYTES)
    if len(page) < PAGE_BYTES:
        raise DamagedStoreError(f"{path} is too short to be a store. Restore a backup, or move it away to start again.")
    return page[:SALT_BYTES]


def connect(path: Path, key: Key, *, immutable: bool = False) -> Connection:
    """`immutable` reads without the lock files that SQLite would otherwise make beside the store."""
    uri = f"{path.absolute().as_uri()}?immutable={int(immutable)}"
    db: Connection = sqlcipher3.connect(uri, uri=True, isolation_level=None, timeout=_WAIT_FOR_LOCK_SECONDS)
    try:
        _unlock(db, path, key)
        _prepare(db)
    except BaseException:
        db.close()
        raise
    return db


def scratch() -> Connection:
    """An empty database that never leaves memory."""
    db: Connection = sqlcipher3.connect(":memory:", isolation_level=None)
    _prepare(db)
    return db


def _prepare(db: Connection) -> None:
    db.row_factory = Row
    # Temporary files are not encrypted, so sorts and statement journals stay in memory.
    db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;")
    db.executescript("PRAGMA cache_size = -131072; PRAGMA synchronous = NORMAL;")
    _load_vector_search(db)


def _unlock(db: Connection, path: Path, key: Key) -> None:
    db.execute("PRAGMA cipher_log_level = NONE")
    db.execute(f'PRAGMA key = "{key.literal}"')
    if db.execute("PRAGMA cipher_status").fetchone() != ("1",):
        raise IremError("The cipher is not active, so nothing was read or written. Reinstall the sqlcipher3 package.")
    try:
        db.execute("PRAGMA user_version")
    except sqlcipher3.DatabaseError as error:
        if error.sqlite_errorname != "SQLITE_NOTADB":
            raise
        raise PassphraseError(
            f"Wrong passphrase for {path}. If you are sure of it, the file's first page is damaged: restore a backup."
        ) from None


def _load_vector_search(db: Connection) -> None:
    # Importing sqlite_vec would import numpy, which most commands do not need.
    package = find_spec("sqlite_vec")
    assert package and package.origin
    db.enable_load_extension(True)
    db.load_extension(str(Path(package.origin).with_name("vec0")))
    db.enable_load_extension(False)
