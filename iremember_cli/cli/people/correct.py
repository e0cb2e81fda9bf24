"""irem people different, relation, rename, ignore, mute, unmute and undo"""

from typing import Annotated

import typer

from iremember_cli.cli.output import inert, say
from iremember_cli.cli.people.common import PersonArgument, correcting, named


def different(
    context: typer.Context,
    person: PersonArgument,
    other: Annotated[str, typer.Argument(metavar="OTHER", help="Someone who must stay apart from them.")],
) -> None:
    """Say that two records are two people.

    Example: irem people different Harry Henry
    """
    from iremember_cli.people.lookup import require_person

    with correcting(context) as corrections:
        first, second = (require_person(corrections.db, text) for text in (person, other))
        corrections.keep_apart(first, second)
    say(f"{named(first)} and {named(second)} stay two people. `irem people undo` takes it back.")


def relation(
    context: typer.Context,
    person: PersonArgument,
    role: Annotated[str, typer.Argument(metavar="ROLE", help="Such as sister, friend, ex or 'former boss'.")],
) -> None:
    """Say what someone is to you.

    Example: irem people relation Ada sister
    """
    from iremember_cli.people.given_roles import read_role
    from iremember_cli.people.lookup import require_person
    from iremember_cli.profiles.relation import given_relation

    given = read_role(role)
    with correcting(context) as corrections:
        found = require_person(corrections.db, person)
        corrections.give_role(found, given)
    say(f"{named(found)} is your {given_relation(given).label}. `irem people undo` takes it back.")


def rename(
    context: typer.Context, person: PersonArgument, name: Annotated[str, typer.Argument(metavar="NAME")]
) -> None:
    """Change the name someone is shown under.

    Example: irem people rename my_landlord "Mr Okafor"
    """
    from iremember_cli.people.lookup import require_person

    with correcting(context) as corrections:
        renamed = corrections.rename(require_person(corrections.db, person), name)
    say(f"Renamed to {named(renamed)}.")


def ignore(context: typer.Context, person: PersonArgument) -> None:
    """Say that this is not a person. The memories stay.

    Example: irem people ignore Biscuit
    """
    from iremember_cli.people.lookup import require_person

    with correcting(context) as corrections:
        found = require_person(corrections.db, person)
        corrections.ignore(found)
    say(f"{named(found)} no longer counts as a person. `irem people undo` takes it back.")


def mute(context: typer.Context, person: PersonArgument) -> None:
    """Leave someone out of lists, rankings and reminders.

    Example: irem people mute Alex
    """
    say(f"{_set_muted(context, person, muted=True)} is muted. Their memories stay, and you can still ask by name.")


def unmute(context: typer.Context, person: PersonArgument) -> None:
    """Bring a muted person back.

    Example: irem people unmute Alex
    """
    say(f"{_set_muted(context, person, muted=False)} is not muted.")


def undo(context: typer.Context) -> None:
    """Take back your latest correction; repeat to go further.

    Example: irem people undo
    """
    from iremember_cli.people.reasons import decision_in_words

    with correcting(context) as corrections:
        decision, names = corrections.undo()
    say(f"Undone: {inert(decision_in_words(decision.kind, names, decision.text))}.")


def _set_muted(context: typer.Context, person: str, *, muted: bool) -> str:
    from iremember_cli.people.lookup import require_person

    with correcting(context) as corrections:
        found = require_person(corrections.db, person)
        corrections.mute(found, muted=muted)
    return named(found)
