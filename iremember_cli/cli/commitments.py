"""irem commitments"""

from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from iremember_cli.cli.options import day_option
from iremember_cli.cli.output import JsonFlag, console, count, inert, print_json, say
from iremember_cli.errors import UsageError

if TYPE_CHECKING:
    from iremember_cli.profiles.commitments import Commitment
    from iremember_cli.store.memories import Memory

_COLOURS = {"open": "", "kept": "green", "broken": "red"}


class Closing(StrEnum):
    kept = "kept"
    broken = "broken"
    dismissed = "dismissed"


def command(
    context: typer.Context,
    person: Annotated[str | None, typer.Argument(metavar="PERSON", help="Only those by or to this person.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Kept and broken ones too, and with no limit.")] = False,
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="Show this many; 20 unless --json.")] = None,
    close: Annotated[int | None, typer.Option(metavar="ID", help="Mark this one kept, or as --as says.")] = None,
    outcome: Annotated[Closing | None, typer.Option("--as", help="With --close; dismissed: it was no promise.")] = None,
    reopen: Annotated[int | None, typer.Option(metavar="ID", help="Mark this one open, whatever was written.")] = None,
    today: Annotated[datetime | None, day_option("Count as overdue from this day.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """List open promises, overdue first, or close one.

    Example: irem commitments Karim, then irem commitments --close 212
    """
    from iremember_cli.cli.unlock import unlock
    from iremember_cli.inventory import memories_by_id
    from iremember_cli.people.lookup import require_person
    from iremember_cli.profiles.commitments import commitments_of, decide
    from iremember_cli.profiles.labels import parties_label

    if outcome and close is None:
        raise UsageError("--as goes with --close, as in `irem commitments --close 212 --as broken`.")
    if (memory_id := reopen if close is None else close) is not None:
        if person or (close is not None and reopen is not None):
            raise UsageError("Give one of PERSON, --close and --reopen.")
        with unlock(context).writing() as db:
            decided = decide(db, memory_id, "open" if close is None else (outcome or Closing.kept).value)
        if as_json:
            print_json(decided.to_json())
        else:
            say(f"Commitment {memory_id} ({inert(parties_label(decided))}) is now {decided.status}.")
        return
    day = today.date() if today else None
    with unlock(context).reading() as db:
        found = commitments_of(db, require_person(db, person).id if person else None, day)
        wanted = [it for it in found if everything or it.status == "open"]
        listed = wanted[: limit or (None if everything or as_json else 20)]
        closers = memories_by_id(db, filter(None, (it.closed_by for it in listed)))
    if as_json:
        print_json([it.to_json() for it in listed])
        return
    for commitment in listed:
        _print(commitment, closers.get(commitment.closed_by or 0))
    if not listed:
        say("No commitments." if everything else "No open commitments.")
    if more := len(wanted) - len(listed):
        say(f"{more:,} more: raise --limit.", "dim")
    if closed := len(found) - len(wanted):
        say(f"{count(closed, 'closed one')}: add --all.", "dim")
    if any(it.status == "open" for it in listed):
        say("Close one with `irem commitments --close ID`.", "dim")


def _print(commitment: "Commitment", closer: "Memory | None") -> None:
    from rich.text import Text

    from iremember_cli.cli.quotations import print_indented
    from iremember_cli.profiles.labels import parties_label, status_label

    heading = Text.assemble(
        (f"#{commitment.memory_id} ", "cyan"),
        (status_label(commitment), "bold yellow" if commitment.overdue else f"bold {_COLOURS[commitment.status]}"),
    )
    console().print(heading)
    print_indented(f"{commitment.day or 'undated'}, {parties_label(commitment)}", "dim", 2)
    print_indented(commitment.text, indent=4)
    if closer:
        print_indented(f"{commitment.closed_on}, #{closer.id}", "dim", 2)
        print_indented(closer.text, indent=4)
    say()
