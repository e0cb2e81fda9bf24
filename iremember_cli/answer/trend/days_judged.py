"""Which days a trend is judged on, when the question names them exactly, vaguely, by an event or not at all."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from iremember_cli.answer.query import Query
from iremember_cli.answer.question.period import When
from iremember_cli.answer.session import Session
from iremember_cli.answer.trend.verdict import Finding, judge
from iremember_cli.profiles.period import Period, add_days
from iremember_cli.profiles.tone import Toned, toned_memories

_YEAR = 365
_WIDER_DAYS = (183, _YEAR)
_LEAD_IN_DAYS = 120
_ENOUGH_TO_KEEP_VAGUE = 20  # memories; with fewer, "lately" is widened unless it shows a change


@dataclass(slots=True)
class DaysJudged:
    period: Period
    memories: list[Toned]
    before: list[Toned]
    finding: Finding
    notes: list[str] = field(default_factory=list)


def span_of(session: Session, query: Query, person_id: str) -> DaysJudged:
    when, notes = query.when, []
    today = session.options.today
    earliest = add_days(when.period.first, -_LEAD_IN_DAYS - _YEAR * when.vague) if when else date.min
    history = toned_memories(session.db, person_id, Period(earliest, when.period.last if when else today))
    span = judge_when(history, when, today)
    if when and when.vague and span.period != when.period:
        notes.append(query.say("period.widened"))
    span.notes = notes
    return span


def judge_when(history: Sequence[Toned], when: When | None, today: date) -> DaysJudged:
    if not when:
        return _unstated(history, today)
    if when.period.first == date.min:
        return _judged(history, Period(history[0].day, when.period.last) if history else when.period)
    span = _judged(history, when.period, ongoing=when.ongoing)
    if when.vague:
        for days in _WIDER_DAYS:
            if span.finding.direction and (span.finding.direction != "steady" or _plenty(span)):
                break
            wider = _judged(history, Period(add_days(today, -days), today), ongoing=True)
            # Nothing recent is no evidence about "lately", however much came before.
            span = wider if span.memories and wider.finding.direction else span
    return span


def _plenty(span: DaysJudged) -> bool:
    return len(span.memories) >= _ENOUGH_TO_KEEP_VAGUE


def _unstated(history: Sequence[Toned], today: date) -> DaysJudged:
    """The last year in which anything was written, or everything if that does not tell."""
    if not history:
        return _judged(history, Period(last=today))
    first, last = history[0].day, history[-1].day
    last = today if (today - last).days <= _LEAD_IN_DAYS else last
    span = _judged(history, Period(max(first, add_days(last, -_YEAR)), last), latest_direction=True)
    if span.finding.direction or span.period.first == first:
        return span
    return _judged(history, Period(first, last), latest_direction=True)


def _judged(
    history: Sequence[Toned], period: Period, *, ongoing: bool = False, latest_direction: bool = False
) -> DaysJudged:
    inside = [memory for memory in history if period.first <= memory.day <= period.last]
    start = add_days(period.first, -_LEAD_IN_DAYS)
    before = [memory for memory in history if start <= memory.day < period.first] if ongoing else []
    follow = period.last if latest_direction else add_days(period.first, period.days // 2) if ongoing else date.min
    return DaysJudged(period, inside, before, judge(inside, before, follow_turn_until=follow))
