"""irem lock"""

import typer

from iremember_cli.cli.output import say, warn


def command(context: typer.Context) -> None:
    """Remove the store's key from the system keyring.

    Example: irem lock
    """
    from iremember_cli import keys

    cleared = keys.clear_cached_key(keys.store_path(context.obj))
    say("Locked: the key is no longer in the keyring." if cleared else "The keyring holds no key for this store.")
    if keys.passphrase_from_environment():
        warn("IREM_PASSPHRASE is set, and still opens it.")
