"""irem timeline"""

from datetime import date, datetime
from typing import TYPE_CHECKING, Annotated

import typer

from iremember_cli.cli.options import day_option
from iremember_cli.cli.output import JsonFlag, console, inert, print_json, say, styled
from iremember_cli.errors import UsageError

if TYPE_CHECKING:
    from iremember_cli.profiles.timeline import Timeline

_WORDS = {"began": "noted", "ended": "no longer"}
_COLOURS = {"warm": "green", "kept": "green", "tense": "red", "broken": "red"}


def command(
    context: typer.Context,
    person: Annotated[str, typer.Argument(metavar="PERSON", help="An id, a name or a role.")],
    since: Annotated[datetime | None, day_option("From this day on.")] = None,
    until: Annotated[datetime | None, day_option("Up to this day.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show a person's tone, changes and promises over time.

    Example: irem timeline Karim --since 2026-03-01
    """
    from iremember_cli.cli.unlock import unlock
    from iremember_cli.people.lookup import require_person
    from iremember_cli.profiles.period import Period
    from iremember_cli.profiles.timeline import timeline_of

    period = Period(since.date() if since else date.min, until.date() if until else date.max)
    if period.first > period.last:
        raise UsageError(f"--since {period.first} is after --until {period.last}.")
    with unlock(context).reading() as db:
        timeline = timeline_of(db, require_person(db, person).id, period)
    if as_json:
        print_json(timeline.to_json())
    else:
        _print(timeline)


def _print(timeline: "Timeline") -> None:
    from rich.text import Text

    from iremember_cli.cli.chart import print_chart
    from iremember_cli.cli.quotations import exchange, print_indented, print_wrapped

    say(inert(timeline.person.name), "bold")
    if not timeline.events:
        say("Nothing dated bears on this person in that time.")
    print_chart(timeline.buckets)
    for memory in timeline.citations:
        events = [event for event in timeline.events if event.memory_id == memory.id]
        said = "; ".join(": ".join(filter(None, (_WORDS.get(it.kind, it.kind), it.label))) for it in events)
        say()
        console().print(
            Text.assemble((f"{events[0].day} ", "bold"), styled(said, _COLOURS.get(events[0].kind, "cyan")))
        )
        print_indented(f"#{memory.id}, {'me' if memory.speaker == 'me' else memory.speaker_name}", "dim", 2)
        for line in exchange(memory, timeline.contexts[memory.id], "me", len(memory.text)):
            print_wrapped(line, 4, 4)
