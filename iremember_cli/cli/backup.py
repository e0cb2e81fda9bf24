"""irem backup"""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from iremember_cli.cli.output import JsonFlag, print_json, say


def command(
    context: typer.Context,
    path: Annotated[Path, typer.Argument(metavar="PATH", help="A new file, or a folder to put one in.")],
    as_json: JsonFlag = False,
) -> None:
    """Write an encrypted copy of the store.

    Example: irem backup /media/stick/irem.db
    """
    from iremember_cli.backups import back_up
    from iremember_cli.cli.unlock import unlock

    target = back_up(unlock(context), path)
    if as_json:
        print_json({"backup": target})
        return
    say(f"Backed up to {target}, under the current passphrase.")
    say(f"To go back to it: irem restore {shlex.quote(str(target))}")
    say("What you forget from now on stays in this copy.", "dim")
