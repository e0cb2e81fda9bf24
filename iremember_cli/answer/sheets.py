"""Answers made of headed lists in which each line quotes its memory: a brief, a recap, the agenda."""

from collections.abc import Collection, Iterable

from iremember_cli.answer.result import Answer, Section
from iremember_cli.answer.session import Session
from iremember_cli.answer.wording import Wording
from iremember_cli.profiles.citing import Context, context_of
from iremember_cli.profiles.episodes import FULL_LINE, significance, substance
from iremember_cli.profiles.tone import DayTone, mean_tone
from iremember_cli.store import memories
from iremember_cli.store.tagged import Tagged

CLEAR_TONE = 0.3


def lay_out(session: Session, answer: Answer, sections: Iterable[Section], *, without: Collection[str] = ()) -> None:
    """Cite every entry, whatever the limit. A memory is quoted once, and an empty section is left out.

    No line of context involves the people in `without`.
    """
    sections = list(sections)
    wanted = (entry.memory_id for section in sections for entry in section.entries if entry.memory_id)
    found = {memory.id: memory for memory in memories.by_ids(session.db, wanted)}
    quoted: set[int] = set()
    for title, entries in sections:
        kept = []
        for entry in entries:
            memory = found.get(entry.memory_id or 0)
            if memory and entry.quoted and memory.id not in quoted:
                lines = entry.context or int(len(memory.text) < FULL_LINE)
                weigh = worth_showing if entry.context else significance
                context = answer.contexts.get(memory.id) or context_of(
                    session.db, memory.id, lines, weigh, without=without
                )
                answer.contexts[memory.id] = context
                quoted.update(it.id for it in context.around(memory))
                kept.append(entry)
            elif entry.text:
                kept.append(entry._replace(memory_id=memory.id if memory else None, quoted=False))
        if kept:
            answer.sections.append(Section(title, kept))
    cited = dict.fromkeys(entry.memory_id for section in answer.sections for entry in section.entries)
    answer.citations = [found[id_] for id_ in cited if id_]
    answer.contexts = {memory.id: answer.contexts.get(memory.id, Context()) for memory in answer.citations}


def worth_showing(memory: Tagged) -> float:
    return significance(memory) + substance(memory)


def level_of(say: Wording, days: list[DayTone]) -> str:
    tone = mean_tone(days)
    return say("trend.mixed" if abs(tone) < CLEAR_TONE else "trend.warm" if tone > 0 else "trend.tense")
