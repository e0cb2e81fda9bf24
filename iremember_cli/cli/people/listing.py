"""irem people list"""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from iremember_cli.cli.output import JsonFlag, console, count, inert, print_json, say

if TYPE_CHECKING:
    from iremember_cli.profiles.listing import Listed

AllFlag = Annotated[bool, typer.Option("--all", help="Also the muted, the merely mentioned and unused contacts.")]
_WIDEST_ID = 24
_STANDINGS = {"mentioned": "only mentioned", "contact": "only a contact"}


def by_default(context: typer.Context, everyone: AllFlag = False, as_json: JsonFlag = False) -> None:
    if not context.invoked_subcommand:
        command(context, everyone, as_json)


def command(context: typer.Context, everyone: AllFlag = False, as_json: JsonFlag = False) -> None:
    """List people, the most present first.

    Example: irem people list --all
    """
    from iremember_cli.cli.unlock import unlock
    from iremember_cli.inventory import pairs_in_doubt
    from iremember_cli.profiles.listing import list_people

    with unlock(context).reading() as db:
        people, hidden = list_people(db, everyone=everyone)
        waiting = pairs_in_doubt(db)
    if as_json:
        print_json([asdict(person) for person in people])
        return
    if people:
        _print_rows(people)
    else:
        say("Nobody yet. Try `irem ingest FILE`.")
    if hidden:
        say(f"\n{hidden:,} more with --all: muted, only mentioned or only a contact.", "dim")
    if waiting:
        say(f"{count(waiting, 'pair')} may be one person: irem people review", "yellow")


def _print_rows(people: list["Listed"]) -> None:
    """Plain lines, since laying out a table of a thousand takes a second. Names come last: they may be Arabic."""
    from rich.cells import cell_len, set_cell_size

    width = min(max(len(person.id) for person in people), _WIDEST_ID)
    say(f"{'Id':<{width}}  About  Wrote  Name", "bold")
    limit = console().width if console().is_terminal else None
    for person in people:
        role = None if (person.role or "") in person.name.lower() else person.role
        notes = [role, _STANDINGS.get(person.standing), "muted" if person.muted else None]
        others = [alias for alias in person.aliases if alias != person.name]
        name = person.name + "".join(f" ({note})" for note in notes if note) + "".join(f", {it}" for it in others)
        line = f"{person.id:<{width}} {person.mentions:>6,} {person.messages:>6,}  {inert(name)}"
        print(set_cell_size(line, limit - 1) + "…" if limit and cell_len(line) > limit else line)
