"""irem people merge"""

from typing import Annotated

import typer

from iremember_cli.cli.output import YesFlag, confirm, say
from iremember_cli.cli.people.common import PersonArgument, correcting, named


def command(
    context: typer.Context,
    person: PersonArgument,
    other: Annotated[str, typer.Argument(metavar="OTHER", help="The same person under another id or name.")],
    overrule: Annotated[bool, typer.Option("--overrule", help="Even if you said that they differ.")] = False,
    yes: YesFlag = False,
) -> None:
    """Say that two records are one person.

    Example: irem people merge Youssef yoss
    """
    from iremember_cli.people.lookup import require_person

    with correcting(context) as corrections:
        first, second = (require_person(corrections.db, text) for text in (person, other))
        if first != second:
            confirm(f"Make one person of {named(first)} and {named(second)}?", yes=yes)
        merged = corrections.merge(first, second, overrule=overrule)
    say(f"They are now one person, {named(merged)}. `irem people undo` takes it back.")
