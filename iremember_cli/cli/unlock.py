"""Find the current profile's store and its key, asking only on a terminal."""

from typing import TYPE_CHECKING

import typer

from iremember_cli import keys
from iremember_cli.cli.output import interactive, warn
from iremember_cli.errors import PassphraseError
from iremember_cli.inventory import needs_reindex

if TYPE_CHECKING:
    from iremember_cli.store.database import Database


def unlock(context: typer.Context, *, create: bool = False) -> "Database":
    database = _open(context, create=create)
    if interactive() and context.command.name != "reindex" and needs_reindex(database):
        warn("An older version read this store. `irem reindex` reads it better, and purges what that one let in.")
    return database


def _open(context: typer.Context, *, create: bool) -> "Database":
    path = keys.store_path(context.obj)
    if create and not path.exists():
        database = keys.create(path, keys.passphrase_from_environment() or choose_passphrase())
    elif unlocked := keys.unlock_silently(path):
        return unlocked
    else:
        database = keys.unlock(path, prompt(f"Passphrase for {path.stem}"))
    offer_keyring(database)
    return database


def unlock_if_present(context: typer.Context, *, quietly: bool) -> "Database | None":
    """`quietly` does without a store that would need a prompt."""
    path = keys.store_path(context.obj)
    if not path.exists():
        return None
    return keys.unlock_silently(path) if quietly else unlock(context)


def choose_passphrase() -> str:
    if interactive():
        warn("Choose a passphrase for your store. It cannot be recovered: without it, the store is lost.")
    return prompt("New passphrase", twice=True)


def offer_keyring(database: "Database") -> None:
    if keys.passphrase_from_environment() or not interactive() or not keys.keyring_available():
        return
    if typer.confirm("Keep this store unlocked in your system keyring (`irem lock` undoes it)?", err=True):
        keys.cache_key(database)


def prompt(label: str, *, twice: bool = False) -> str:
    if not interactive():
        raise PassphraseError("No passphrase, and no terminal to ask on. Set IREM_PASSPHRASE.")
    passphrase: str = typer.prompt(label, hide_input=True, confirmation_prompt=twice, err=True)
    return passphrase
