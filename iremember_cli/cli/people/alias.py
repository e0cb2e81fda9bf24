"""irem people alias"""

from typing import Annotated

import typer

from iremember_cli.cli.output import inert, say
from iremember_cli.cli.people.common import PersonArgument, correcting, named

app = typer.Typer(
    help="Add or remove a way of naming someone.\n\nExample: irem people alias add me Kate",
    no_args_is_help=True,
    rich_markup_mode=None,
)
AliasArgument = Annotated[str, typer.Argument(metavar="ALIAS", help="A name, a nickname or a role.")]


@app.command()
def add(context: typer.Context, person: PersonArgument, alias: AliasArgument) -> None:
    """Give someone another name, in past memories too.

    Example: irem people alias add Leila Lulu
    """
    from iremember_cli.people.lookup import require_person

    with correcting(context) as corrections:
        found = require_person(corrections.db, person)
        corrections.add_alias(found, alias)
    say(f'"{inert(alias)}" now means {named(found)}.')


@app.command()
def remove(context: typer.Context, person: PersonArgument, alias: AliasArgument) -> None:
    """Take a name from someone. If it is another person's, use split.

    Example: irem people alias remove Leila Lulu
    """
    from iremember_cli.people.lookup import require_person

    with correcting(context) as corrections:
        found = require_person(corrections.db, person)
        corrections.remove_alias(found, alias)
    say(f'"{inert(alias)}" no longer means {named(found)}.')
