"""irem passphrase"""

import os

import typer

from iremember_cli.cli.output import interactive, say
from iremember_cli.errors import PassphraseError


def command(context: typer.Context) -> None:
    """Change the store's passphrase.

    It asks for the new one, or takes it from IREM_NEW_PASSPHRASE.

    Example: irem passphrase
    """
    from iremember_cli import keys
    from iremember_cli.cli.unlock import choose_passphrase, unlock

    database = unlock(context)
    if not (given := os.environ.get("IREM_NEW_PASSPHRASE")) and not interactive():
        raise PassphraseError("There is no terminal to ask for the new passphrase on. Set IREM_NEW_PASSPHRASE.")
    keys.change_passphrase(database, given or choose_passphrase())
    say("Passphrase changed. Earlier backups keep the old one.")
