"""Fill the page's template. Invariant: every stored text is escaped, and every link leads to a memory on the page."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from iremember_cli.answer.question.intent import Intent
from iremember_cli.answer.router import Options, answer
from iremember_cli.answer.wording import Wording
from iremember_cli.errors import UsageError
from iremember_cli.lang.role_kinds import KINDS
from iremember_cli.profiles.labels import role_label
from iremember_cli.profiles.period import Period
from iremember_cli.profiles.profile import Profile, profile_of
from iremember_cli.profiles.tone import timeline, toned_memories
from iremember_cli.report import plot
from iremember_cli.store import memories
from iremember_cli.store.cipher import Connection
from iremember_cli.store.people import OWNER
from iremember_cli.text import without_controls

_PARTS: tuple[Intent, ...] = ("trend", "causes", "brief")
_QUOTED_A_BAR = 3


def is_report(start: bytes) -> bool:
    return " · iRemember</title>".encode() in start


def render(db: Connection, person_id: str, options: Options) -> str:
    """The period in `options` bounds the trend and the plots; the profile is as of its end."""
    if person_id == OWNER:
        raise UsageError("A report is about your relationship with someone else. `irem people` lists them.")
    period = Period(options.since or Period().first, options.until or options.today)
    options = replace(options, person=person_id)
    trend, why, brief = (answer(db, "", replace(options, intent=intent)) for intent in _PARTS)
    say, profile = Wording(trend.language), profile_of(db, person_id, options.today, period.last)
    # The trend's words stand beside the chart of the very days that they judge. A longer history gets its own.
    history = timeline(toned_memories(db, person_id, period))
    is_longer = sum(len(it.memory_ids) for it in history) > sum(len(it.memory_ids) for it in trend.timeline)
    buckets = history if is_longer else trend.timeline
    earlier = list(_earlier(say, profile))
    further = [*(id_ for it in buckets for id_ in it.memory_ids[:_QUOTED_A_BAR]), *(id_ for _, id_ in earlier)]
    cited = {it.id: it for it in (*trend.citations, *why.citations, *brief.citations, *memories.by_ids(db, further))}
    in_order = sorted(cited.values(), key=lambda memory: (memory.at or "", memory.id))
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = environment.get_template("page.html").render(
        today=options.today,
        profile=profile,
        buckets=buckets,
        say=say,
        trend=trend,
        why=why,
        brief=brief,
        earlier=earlier,
        is_longer=is_longer,
        memories={memory.id: memory for memory in in_order},
        numbers={memory.id: number for number, memory in enumerate(in_order, 1)},
        quoted_a_bar=_QUOTED_A_BAR,
        plot=plot,
    )
    return without_controls(page)


def _earlier(say: Wording, profile: Profile) -> Iterator[tuple[str, int]]:
    """The roles and facts that have ended, each with the memory that shows it."""
    for edge in (*profile.roles, *profile.facts):
        if edge.value:
            text = say(f"profile.{edge.relation}", list=edge.value)
        else:
            word = say.relation(KINDS[edge.relation].relation, role_label(edge.relation))
            text = say("profile.relation", list=word) if word else ""
        if text and edge.ended_by:
            yield say("report.until", text=text, day=edge.last) if edge.last else text, edge.ended_by
