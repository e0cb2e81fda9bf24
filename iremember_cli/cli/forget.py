"""irem forget"""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any

import typer

from iremember_cli.cli.options import day_option
from iremember_cli.cli.output import (
    JsonFlag,
    YesFlag,
    confirm,
    console,
    count,
    inert,
    interactive,
    print_json,
    say,
    styled,
)
from iremember_cli.errors import UsageError

if TYPE_CHECKING:
    from iremember_cli.forget.scope import Scope
    from iremember_cli.store.cipher import Connection

_SAMPLE = 5


def command(
    context: typer.Context,
    people: Annotated[list[str] | None, typer.Argument(metavar="[PERSON]...", help="An id or any alias.")] = None,
    memory: Annotated[list[int] | None, typer.Option(metavar="ID", help="One memory; can be repeated.")] = None,
    matching: Annotated[str | None, typer.Option(metavar="TEXT", help="Every memory that holds this text.")] = None,
    source: Annotated[str | None, typer.Option(metavar="NAME", help="All that came from this file.")] = None,
    before: Annotated[datetime | None, day_option("All that is older than this day.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Everything.")] = False,
    doubtful: Annotated[bool, typer.Option("--doubtful", help="Also text that may be about a namesake.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would go, and stop.")] = False,
    yes: YesFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Delete a person or some memories for good.

    Example: irem forget "Ada Fenn" --dry-run
    """
    from iremember_cli.cli.unlock import unlock
    from iremember_cli.derive import finish_due_work
    from iremember_cli.forget import person, scope
    from iremember_cli.forget.erase import forget

    if sum(map(bool, (people, memory, matching is not None, source, before, everything))) != 1:
        raise UsageError("Say what to forget with one of PERSON, --memory, --matching, --source, --before or --all.")
    asking = interactive() and not (yes or dry_run)
    with unlock(context).writing() as db:
        finish_due_work(db)
        if people:
            chosen = person.of_people(db, people)
            if asking and (also := _ask_look_alikes(db, chosen)):
                chosen = person.of_people(db, [*chosen.people, *also])
        elif memory:
            chosen = scope.of_memories(db, memory)
        elif matching is not None:
            chosen = scope.of_phrase(db, matching)
        elif source:
            chosen = scope.of_source(db, source)
        else:
            chosen = scope.of_period(db, before.date()) if before else scope.of_everything(db)
        if doubtful or (asking and chosen.doubtful_ids and _ask_doubtful(db, chosen)):
            chosen.take_doubtful()
        report = _preview(db, chosen, stderr=as_json)
        if chosen and not dry_run:
            confirm("Forget all this? It cannot be undone.", yes=yes)
            done = forget(db, chosen)
            report |= {"forgotten": True, "block": done.block, "still_named": done.still_named}
            _show_outcome(chosen, done.block, done.still_named, stderr=as_json)
    if as_json:
        print_json(report)


def _ask_look_alikes(db: "Connection", chosen: "Scope") -> list[str]:
    from iremember_cli.forget.person import look_alikes

    return [
        person_id
        for person_id, name in look_alikes(db, chosen).items()
        if typer.confirm(f"{inert(name)} ({person_id}) may be the same person. Forget them too?", err=True)
    ]


def _ask_doubtful(db: "Connection", chosen: "Scope") -> bool:
    say(f"{count(len(chosen.doubtful_ids), 'memory', 'memories')} may mean a namesake, or just a word:", stderr=True)
    _show_sample(db, chosen.doubtful_ids, stderr=True)
    return typer.confirm("Forget these too?", err=True)


def _preview(db: "Connection", chosen: "Scope", *, stderr: bool) -> dict[str, Any]:
    from iremember_cli.forget.person import look_alikes
    from iremember_cli.forget.scope import others_involved

    shared = others_involved(db, chosen)
    alike = look_alikes(db, chosen)
    what = [*map(inert, chosen.people.values()), count(len(chosen.memory_ids), "memory", "memories")]
    if chosen.contact_ids:
        what.append(count(len(chosen.contact_ids), "contact card"))
    say(
        f"To forget: {', '.join(what)}." if chosen else "Nothing matches, so nothing is forgotten.",
        "bold",
        stderr=stderr,
    )
    _show_sample(db, chosen.memory_ids, stderr=stderr)
    if shared:
        names = ", ".join(f"{inert(name)} ({number})" for _, name, number in shared[:10])
        say(f"Some are shared with: {names}{', ...' if len(shared) > 10 else '.'}", stderr=stderr)
    if chosen.doubtful_ids:
        number = count(len(chosen.doubtful_ids), "memory", "memories")
        say(f"Left unless you add --doubtful: {number} that may mean a namesake, or just a word.", stderr=stderr)
    for person_id, name in alike.items():
        say(f"Left unless you name them too: {inert(name)} ({person_id}), who may be the same person.", stderr=stderr)
    return {
        "forgotten": False,
        "people": list(chosen.people),
        "memories": len(chosen.memory_ids),
        "memory_ids": sorted(chosen.memory_ids),
        "contacts": len(chosen.contact_ids),
        "shared_with": [{"id": id_, "name": name, "memories": number} for id_, name, number in shared],
        "doubtful_ids": sorted(chosen.doubtful_ids),
        "look_alikes": [{"id": id_, "name": name} for id_, name in alike.items()],
    }


def _show_sample(db: "Connection", ids: set[int], *, stderr: bool) -> None:
    from iremember_cli.inventory import memories_by_id

    for memory in memories_by_id(db, sorted(ids)[:_SAMPLE]).values():
        day = (memory.at or "undated")[:10]
        line = styled(f"  #{memory.id}  {day}  {memory.text}")
        console(stderr=stderr).print(line, no_wrap=True, overflow="ellipsis", crop=True)
    if len(ids) > _SAMPLE:
        say(f"  ... and {len(ids) - _SAMPLE:,} more", "dim", stderr=stderr)


def _show_outcome(chosen: "Scope", block: int, still_named: int, *, stderr: bool) -> None:
    say("Forgotten.", "bold green", stderr=stderr)
    say(f"Later ingests keep it out; `irem blocks lift {block}` ends that.", stderr=stderr)
    say("Your original export files and any backups are untouched.", stderr=stderr)
    if chosen.people:
        verb = "still contains" if still_named == 1 else "still contain"
        remedy = " `irem forget --matching NAME --dry-run` shows them." if still_named else ""
        say(f"{count(still_named, 'memory', 'memories')} {verb} the name.{remedy}", stderr=stderr)
