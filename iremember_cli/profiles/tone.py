"""Which memories bear on the owner's relationship with a person, and their tone over time.

A memory counts when the owner refers to the person, when it is in their one-to-one chat and about nobody else, or when
the person names or addresses the owner in a group. What a third party says of them does not count, nor do logistics.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import Literal, NamedTuple

from iremember_cli.profiles.period import ALWAYS, DAY, Period, add_days, add_months
from iremember_cli.store import reactions, timelines
from iremember_cli.store.cipher import Connection

Unit = Literal["day", "week", "month", "quarter", "year"]

FAINTEST = 0.2  # a weaker tone is logistics
_HEART = 0.15  # added to the tone of a remark that the other put a heart on; logistics stay logistics
_SAME_DAY_CORRELATION = 0.5  # so that the longest argument weighs as much as two remarks on separate days
_UNIT_UP_TO_DAYS: dict[Unit, int] = {"day": 10, "week": 70, "month": 400, "quarter": 1200}
_MONTHS_IN: dict[Unit, int] = {"month": 1, "quarter": 3, "year": 12}


class Toned(NamedTuple):
    memory_id: int
    day: date
    tone: float
    share: float = 1.0  # less when the memory refers to several people


class DayTone(NamedTuple):
    day: date
    tone: float
    weight: float  # in independent remarks


@dataclass(frozen=True, slots=True)
class Bucket:
    """One row of a timeline."""

    period: Period
    unit: Unit
    tone: float | None  # None when nothing was written
    memory_ids: tuple[int, ...]  # strongest tone first

    def to_json(self) -> dict[str, object]:
        tone = None if self.tone is None else round(self.tone, 2)
        return {**self.period.to_json(), "tone": tone, "memories": len(self.memory_ids)}


def toned_memories(db: Connection, person_id: str, period: Period = ALWAYS) -> list[Toned]:
    """In time order. Undated notes are in no timeline."""
    rows = timelines.toned(db, person_id, period.bounds, FAINTEST)
    warmth = reactions.warmth_by_memory(db, person_id, period.bounds)
    return [
        Toned(id_, date.fromisoformat(at[:10]), max(-1, min(tone + _HEART * warmth.get(id_, 0), 1)), 1 / (1 + others))
        for id_, at, tone, others in rows
    ]


def by_day(memories: Iterable[Toned]) -> list[DayTone]:
    days = []
    for day, group in groupby(memories, key=lambda memory: memory.day):
        remarks = list(group)
        count = sum(remark.share for remark in remarks)
        tone = sum(remark.tone * remark.share for remark in remarks) / count
        days.append(DayTone(day, tone, count / (1 + max(count - 1, 0) * _SAME_DAY_CORRELATION)))
    return days


def mean_tone(days: Sequence[DayTone]) -> float:
    return sum(day.tone * day.weight for day in days) / sum(day.weight for day in days)


def timeline(memories: Sequence[Toned], period: Period | None = None) -> list[Bucket]:
    """About a dozen calendar units at most, over `period` or else from the first memory to the last."""
    if not memories:
        return []
    period = period or Period(memories[0].day, memories[-1].day)
    unit = next((unit for unit, days in _UNIT_UP_TO_DAYS.items() if period.days <= days), None) or "year"
    return [bucket(memories, part, unit) for part in _divide(period, unit)]


def bucket(memories: Iterable[Toned], period: Period, unit: Unit) -> Bucket:
    inside = [memory for memory in memories if period.first <= memory.day <= period.last]
    strongest = sorted(inside, key=lambda memory: -abs(memory.tone) * memory.share)
    tone = mean_tone(by_day(inside)) if inside else None
    return Bucket(period, unit, tone, tuple(memory.memory_id for memory in strongest))


def _divide(period: Period, unit: Unit) -> Iterable[Period]:
    first = period.first
    while (following := _next_start(first, unit)) <= period.last and following > first:
        yield Period(first, following - DAY)
        first = following
    yield Period(first, period.last)


def _next_start(day: date, unit: Unit) -> date:
    if months := _MONTHS_IN.get(unit):
        return add_months(day.replace(day=1), months - (day.month - 1) % months)
    return add_days(day, 7 - day.weekday() if unit == "week" else 1)
