"""What the commands that correct people share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from iremember_cli.cli.output import inert

if TYPE_CHECKING:
    from iremember_cli.people.corrections import Corrections
    from iremember_cli.store.people import Person

PersonArgument = Annotated[str, typer.Argument(metavar="PERSON", help="An id, a name, a role, or me.")]


@contextmanager
def correcting(context: typer.Context) -> Iterator["Corrections"]:
    from iremember_cli.cli.unlock import unlock
    from iremember_cli.derive import derive, derive_if_due
    from iremember_cli.people.corrections import Corrections

    with unlock(context).writing() as db:
        derive_if_due(db)
        yield Corrections(db, derive)


def named(person: "Person") -> str:
    return f"{inert(person.name)} ({person.id})"
