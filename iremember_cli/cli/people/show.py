"""irem people show"""

from collections.abc import Iterable, Iterator
from datetime import date, datetime
from textwrap import shorten
from typing import TYPE_CHECKING, Annotated

import typer

from iremember_cli.cli.options import day_option
from iremember_cli.cli.output import JsonFlag, console, inert, print_json, say, styled

if TYPE_CHECKING:
    from iremember_cli.profiles.profile import Profile

Line = tuple[str, str, Iterable[int | None]]  # heading, text, the memories that show it

_ALIASES = 10
_LONGEST = 110  # characters of a quotation in the table; the list below has it whole
_BASIS = {"relatives": "going by their family", "wording": "going by your chats and journal"}


def command(
    context: typer.Context,
    person: Annotated[str, typer.Argument(metavar="PERSON", help="An id, a name or a role.")],
    as_of: Annotated[datetime | None, day_option("Ignore what was written after this day.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show what is known of a person, with the memories behind it.

    Example: irem people show Karim --as-of 2026-03-31
    """
    from iremember_cli.cli.unlock import unlock
    from iremember_cli.people.lookup import require_person
    from iremember_cli.profiles.profile import profile_of

    with unlock(context).reading() as db:
        profile = profile_of(db, require_person(db, person).id, date.today(), as_of.date() if as_of else None)
    if as_json:
        print_json(profile.to_json())
    else:
        _print(profile)


def _print(profile: "Profile") -> None:
    from rich.table import Table

    from iremember_cli.cli.chart import print_chart
    from iremember_cli.cli.quotations import print_quotations

    notes = (profile.person.id, profile.person.muted and "muted", profile.as_of and f"as of {profile.as_of}")
    console().print(
        styled(profile.person.name, "bold").append(f"  ({', '.join(map(str, filter(None, notes)))})", "dim")
    )
    numbers = {memory.id: number for number, memory in enumerate(profile.citations, 1)}
    table, previous = Table.grid(padding=(0, 2), pad_edge=True), ""
    table.add_column(style="dim", no_wrap=True)
    table.add_column(overflow="fold")
    for heading, text, ids in _lines(profile):
        marks = "".join(f"[{n}]" for n in sorted({numbers[id_] for id_ in ids if id_ in numbers}))
        table.add_row(heading * (heading != previous), styled(text).append(f" {marks}" if text else marks, "cyan"))
        previous = heading
    console().print(table)
    if profile.timeline:
        say()
        print_chart(profile.timeline)
    say()
    print_quotations(profile.citations, contexts=profile.contexts)
    if not profile.citations:
        say(f"Nothing more is known of {inert(profile.person.name)}{' by that day' * bool(profile.as_of)}.")


def _lines(profile: "Profile") -> Iterator[Line]:
    from iremember_cli.answer.wording import Wording
    from iremember_cli.profiles import labels

    if profile.aliases:
        yield "Also", ", ".join(profile.aliases[:_ALIASES]) + " …" * (len(profile.aliases) > _ALIASES), ()
    if (relation := profile.relation) and relation.basis == "user":
        yield "Relation", f"your {relation.label}, as you said", ()
    elif relation and relation.basis != "stated":
        yield "Relation", f"probably your {relation.label}, {_BASIS[relation.basis]}", relation.memory_ids
    given = relation.role if relation and relation.basis == "user" else None
    for edge in (edge for edge in profile.roles if edge.relation != given):
        yield "Relation", f"{labels.tie_label(edge)} ({labels.interval_label(edge)})", edge.shown_by
    for edge in profile.facts:
        yield "Life", f"{labels.fact_label(edge)} ({labels.interval_label(edge)})", edge.shown_by
    for trait in profile.traits:
        yield "Called", f"{trait.label} (on {len(trait.memory_ids)} days)", trait.memory_ids
    for commitment in profile.commitments:
        promise = f"{labels.parties_label(commitment)}, {labels.status_label(commitment)}"
        yield "Promises", f"{promise}: {shorten(commitment.text, _LONGEST, placeholder='…')}", commitment.memory_ids
    if more := profile.open_commitments - len(profile.commitments):
        yield "Promises", f"{more:,} more in `irem commitments {profile.person.id}`", ()
    if birthday := profile.birthday:
        source = "" if birthday.memory_ids else ", from their contact card"
        yield "Birthday", Wording("en").birthday(birthday.value) + source, birthday.memory_ids
    texts = {memory.id: memory for memory in profile.citations}
    coming = [plan.memory.id for plan in profile.coming]
    for heading, ids in {
        "Coming up": coming,
        "News": profile.news,
        "Likes": profile.likes,
        "Lately": profile.recent,
    }.items():
        for id_ in ids:
            yield heading, f"{str(texts[id_].at)[:10]} {shorten(texts[id_].text, _LONGEST, placeholder='…')}", (id_,)
    if seen := profile.last_seen:
        yield "Last seen", str(seen.day), (seen.id,)
    if contact := profile.last_contact:
        yield "Last contact", f"{contact.day}, {'you' if contact.by_owner else 'they'} wrote", (contact.memory_id,)
    for other in profile.connected:
        tie = other.tie and f"{labels.tie_label(other.tie, other.person.name)} ({labels.interval_label(other.tie)})"
        yield "Connected", tie or f"often named with {other.person.name}", other.memory_ids
