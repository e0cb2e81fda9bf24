"""irem people split"""

from typing import Annotated

import typer

from iremember_cli.cli.output import YesFlag, confirm, count, say
from iremember_cli.cli.people.common import PersonArgument, correcting, named
from iremember_cli.errors import UsageError


def command(
    context: typer.Context,
    person: PersonArgument,
    alias: Annotated[str | None, typer.Option(metavar="TEXT", help="A name or role that is someone else's.")] = None,
    memory: Annotated[
        list[int] | None, typer.Option(metavar="ID", min=1, max=2**62, help="A memory about someone else; repeatable.")
    ] = None,
    yes: YesFlag = False,
) -> None:
    """Say that part of a record is someone else.

    Example: irem people split karim_m --memory 41 --memory 57
    """
    from iremember_cli.people.lookup import require_person

    if bool(alias) == bool(memory):
        raise UsageError("Say what to split off, with either --alias TEXT or --memory ID.")
    with correcting(context) as corrections:
        whole = require_person(corrections.db, person)
        part = f'"{alias}"' if alias else count(len(memory or []), "memory", "memories")
        confirm(f"Split {part} off from {named(whole)}?", yes=yes)
        other = corrections.split_alias(whole, alias) if alias else corrections.split_memories(whole, memory or [])
    say(f"Split off as {named(other)}. `irem people undo` takes it back.")
