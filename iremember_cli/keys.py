"""Where a profile's store is, and the ways to its key that need no prompt."""

import os
import re
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from iremember_cli.errors import IremError, NotFoundError, PassphraseError, UsageError
from iremember_cli.store import copies
from iremember_cli.store.cipher import Key, salt_of
from iremember_cli.store.database import Database

_KEYRING_SERVICE = "iremember"
_PROFILE_NAME = re.compile(r"\w[\w-]{0,63}")
_started: dict[tuple[str, bytes], Future[Key]] = {}  # by passphrase and salt


def store_path(profile: str | None = None) -> Path:
    name = profile if profile is not None else os.environ.get("IREM_PROFILE") or "default"
    if not _PROFILE_NAME.fullmatch(name):
        raise UsageError(f"{name!r} cannot name a profile. Use up to 64 letters, digits, '_' and '-'.")
    return _home() / f"{name}.db"


def passphrase_from_environment() -> str | None:
    return os.environ.get("IREM_PASSPHRASE") or None


def start_unlocking() -> None:
    """Derive the key of IREM_PASSPHRASE on another core. `unlock` picks it up, and reports any fault."""
    with suppress(IremError, OSError):
        if passphrase := passphrase_from_environment():
            salt = salt_of(store_path())
            _started[passphrase, salt] = ThreadPoolExecutor(1).submit(Key.derive, passphrase, salt)


def create(path: Path, passphrase: str) -> Database:
    database = Database(path, Key.derive(passphrase))
    database.create()
    return database


def unlock(path: Path, passphrase: str) -> Database:
    _require(path)
    salt = salt_of(path)
    started = _started.pop((passphrase, salt), None)
    return _verified(Database(path, started.result() if started else Key.derive(passphrase, salt)))


def unlock_silently(path: Path) -> Database | None:
    """Open with IREM_PASSPHRASE or else the keyring; None when neither has a key."""
    _require(path)
    if passphrase := passphrase_from_environment():
        return unlock(path, passphrase)
    if secret := _cached_secret(path):
        # A cached key goes stale when the file is replaced by a backup.
        with suppress(PassphraseError):
            return _verified(Database(path, Key(secret, salt_of(path))))
    return None


def key_of_backup(backup: Path, store: Path, ask: Callable[[], str]) -> Key:
    """A backup has the passphrase that its store had then, so the store's cached key may or may not open it."""
    salt = salt_of(backup)
    if passphrase := passphrase_from_environment():
        return Key.derive(passphrase, salt)
    if (secret := _cached_secret(store)) and copies.opens(backup, Key(secret, salt)):
        return Key(secret, salt)
    return Key.derive(ask(), salt)


def change_passphrase(database: Database, passphrase: str) -> Database:
    changed = Database(database.path, Key.derive(passphrase))
    copies.rekey(database, changed.key)
    if clear_cached_key(database.path):
        cache_key(changed)
    return changed


def keyring_available() -> bool:
    import keyring

    _find_session_bus()
    # The keyring package ranks backends that store plaintext, or nothing, below 1.
    return bool(keyring.get_keyring().priority >= 1)


def cache_key(database: Database) -> None:
    import keyring.errors

    try:
        keyring.set_password(_KEYRING_SERVICE, str(database.path), database.key.secret.hex())
    except keyring.errors.KeyringError as error:
        raise IremError(f"The system keyring refused the key ({error}). Unlock it and try again.") from None


def clear_cached_key(path: Path) -> bool:
    """Whether there was one."""
    import keyring.errors

    try:
        if not keyring_available() or keyring.get_password(_KEYRING_SERVICE, str(path)) is None:
            return False
        keyring.delete_password(_KEYRING_SERVICE, str(path))
    except keyring.errors.KeyringError as error:
        raise IremError(f"The system keyring could not be cleared ({error}). Unlock it and try again.") from None
    return True


def _cached_secret(path: Path) -> bytes | None:
    import keyring.errors

    _find_session_bus()
    with suppress(keyring.errors.KeyringError):
        if cached := keyring.get_password(_KEYRING_SERVICE, str(path)):
            return bytes.fromhex(cached)
    return None


def _find_session_bus() -> None:
    """The Linux keyring is on the session bus, whose address MCP clients do not pass on. It has a standard place."""
    if sys.platform == "linux" and not os.environ.get("DBUS_SESSION_BUS_ADDRESS"):
        bus = Path(os.environ.get("XDG_RUNTIME_DIR") or f"/run/user/{os.getuid()}", "bus")
        with suppress(OSError):
            if bus.is_socket() and bus.stat().st_uid == os.getuid():
                os.environ["DBUS_SESSION_BUS_ADDRESS"] = f"unix:path={bus}"


def _home() -> Path:
    if home := os.environ.get("IREM_HOME"):
        return Path(home).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("iremember", appauthor=False)


def _require(path: Path) -> None:
    if not path.exists():
        raise NotFoundError(f"There is no store at {path} yet. Start one with `irem ingest FILE`, or try `irem demo`.")


def _verified(database: Database) -> Database:
    with database.reading():
        return database
