"""irem people rename, ignore, mute, unmute and undo"""

from typing import Annotated

import typer

from iremember_cli.cli.output import inert, say
from iremember_cli.cli.people.common import PersonArgument, correcting, named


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
