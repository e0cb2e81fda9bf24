"""From dated statements to intervals. Invariant: the result depends on when things were written, not when imported.

A statement that something is over ends it. A new value ends the old one only where there can be one at a time.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from iremember_cli.profiles.period import Period
from iremember_cli.store.claims import Evidence

_DAYS_TO_OUTLAST = 2  # after a handover, on which the successor is still called so


@dataclass(frozen=True, slots=True)
class Edge:
    """`subject` is the <relation> of `object`, or <relation> `value`, as in lives_in Lyon."""

    subject: str
    relation: str
    object: str | None
    value: str | None
    first: date | None  # when it was first written; None if only undated, or only spoken of as over
    began_by: int | None  # the memory of that day
    last: date | None  # when it was first shown to be over
    ended_by: int | None  # the memory that shows it
    learnt_at: str
    memory_ids: tuple[int, ...]  # outright statements first, then in time order
    days: tuple[date, ...]  # on which it was written to be so

    @property
    def current(self) -> bool:
        return self.ended_by is None

    @property
    def shown_by(self) -> tuple[int, ...]:
        """The memories to cite: the best that states it, and the one that ends it."""
        return tuple(dict.fromkeys((self.memory_ids[0], self.ended_by or self.memory_ids[0])))

    def overlaps(self, period: Period) -> bool:
        over_before = not self.current and (self.last is None or self.last <= period.first)
        return (self.first or date.min) <= period.last and not over_before

    def to_json(self) -> dict[str, Any]:
        return {
            "subject": self.subject,
            "relation": self.relation,
            "object": self.object,
            "value": self.value,
            "from": self.first and self.first.isoformat(),
            "to": self.last and self.last.isoformat(),
            "current": self.current,
            "learnt_at": self.learnt_at,
            "memory": self.memory_ids[0],
            "ended_by": self.ended_by,
        }


@dataclass(slots=True)
class Spell:
    """An unbroken time during which one thing was so."""

    evidence: list[Evidence] = field(default_factory=list)
    end: Evidence | None = None

    @property
    def days(self) -> list[str]:
        return list(dict.fromkeys(item.day for item in self.evidence if item.day))

    @property
    def first_by_day(self) -> dict[str | None, Evidence]:
        return {item.day: item for item in reversed(self.evidence)}

    def edge(self, relation: str, value: str | None = None) -> Edge:
        sources = self.evidence or ([self.end] if self.end else [])
        days = tuple(map(date.fromisoformat, self.days))
        return Edge(
            sources[0].person_id,
            relation,
            sources[0].of_person_id,
            value,
            days[0] if days else None,
            next((item.memory_id for item in self.evidence if item.day), None),
            date.fromisoformat(self.end.day) if self.end and self.end.day else None,
            self.end.memory_id if self.end else None,
            min(item.learnt_at for item in sources),
            tuple(dict.fromkeys(item.memory_id for item in sorted(sources, key=lambda item: item.in_passing))),
            days,
        )


def grouped(evidence: Iterable[Evidence], key: Callable[[Evidence], Hashable]) -> list[list[Evidence]]:
    groups: dict[Hashable, list[Evidence]] = defaultdict(list)
    for item in evidence:
        groups[key(item)].append(item)
    return list(groups.values())


def spells(evidence: Iterable[Evidence]) -> list[Spell]:
    """Of one thing, from its evidence in time order. Only an outright statement on a later day starts it again."""
    found: list[Spell] = []
    for item in evidence:
        end = found[-1].end if found else None
        if found and not end:
            if item.ended:
                found[-1].end = item
            else:
                found[-1].evidence.append(item)
        elif not item.firm:
            continue
        elif item.ended and not found:
            found.append(Spell(end=item))
        elif not item.ended and not (end and (item.in_passing or item.day == end.day)):
            found.append(Spell([item]))
    return found


def end_by_succession(rivals: Sequence[Spell], *, on_one_word: bool = True) -> None:
    """Among the holders of one role: end each whom a later one outlasts on two days, or follows `on_one_word`."""
    dated = [(spell, days, spell.first_by_day) for spell in rivals if (days := spell.days)]
    for spell, days, _ in dated:
        successors = []
        for _, its_days, first_by_day in dated:
            if its_days[0] > days[0] and its_days[-1] > days[-1]:
                after = bisect_right(its_days, days[-1])
                if (on_one_word and not after) or len(its_days) - after >= _DAYS_TO_OUTLAST:
                    successors.append(first_by_day[its_days[after]])
        ends = [*successors, *([spell.end] if spell.end else [])]
        spell.end = min(ends, key=lambda item: item.day or "", default=None)
