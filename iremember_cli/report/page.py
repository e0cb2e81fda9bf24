"""Fill the page's template. Invariant: every stored text is escaped, and every link leads to a memory on the page."""

from dataclasses import replace
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from iremember_cli.answer.router import Options, answer
from iremember_cli.errors import UsageError
from iremember_cli.profiles import labels
from iremember_cli.profiles.period import Period
from iremember_cli.profiles.profile import profile_of
from iremember_cli.profiles.tone import timeline, toned_memories
from iremember_cli.report import plot
from iremember_cli.store import memories
from iremember_cli.store.cipher import Connection
from iremember_cli.store.people import OWNER
from iremember_cli.text import without_controls

_TREND_QUESTION = "is it getting better?"
_QUOTED_A_BAR = 3


def is_report(start: bytes) -> bool:
    return " · iRemember</title>".encode() in start


def render(db: Connection, person_id: str, options: Options) -> str:
    """The period in `options` bounds the trend and the plot; the profile is as of its end."""
    if person_id == OWNER:
        raise UsageError("A report is about your relationship with someone else. `irem people` lists them.")
    period = Period(options.since or Period().first, options.until or options.today)
    profile = profile_of(db, person_id, options.today, period.last)
    buckets = timeline(toned_memories(db, person_id, period))
    trend = answer(db, _TREND_QUESTION, replace(options, person=person_id))
    behind_bars = memories.by_ids(db, (id_ for it in buckets for id_ in it.memory_ids[:_QUOTED_A_BAR]))
    cited = {memory.id: memory for memory in (*trend.citations, *profile.citations, *behind_bars)}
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
        trend=trend,
        memories={memory.id: memory for memory in in_order},
        numbers={memory.id: number for number, memory in enumerate(in_order, 1)},
        quoted_a_bar=_QUOTED_A_BAR,
        plot=plot,
        labels=labels,
    )
    return without_controls(page)
