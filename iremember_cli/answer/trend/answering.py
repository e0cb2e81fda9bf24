"""Is it better or worse with one person: the verdict, the timeline, and the memories for and against."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date
from itertools import accumulate, zip_longest

from iremember_cli.answer.query import Query
from iremember_cli.answer.result import Answer, Named
from iremember_cli.answer.session import Session
from iremember_cli.answer.sheets import CLEAR_TONE, level_of
from iremember_cli.answer.trend.days_judged import DaysJudged, span_of
from iremember_cli.answer.trend.verdict import Finding
from iremember_cli.answer.wording import Wording
from iremember_cli.profiles.citing import context_of
from iremember_cli.profiles.contact import Rhythm, rhythm_halves
from iremember_cli.profiles.episodes import significance
from iremember_cli.profiles.period import Period
from iremember_cli.profiles.tone import Bucket, Toned, by_day, mean_tone, timeline
from iremember_cli.store import timelines

MIN_CITATIONS = 3
_LINES_OF_CONTEXT = 3
_AROUND_A_TURN_DAYS = 14
_DAYS_OF_A_TURN = 2
_TENTATIVE_BELOW = 0.7
_STALE_DAYS = 21  # a source that stops this long before the period does is worth a note
_DAYS_FOR_RHYTHM = 8


def answer_trend(session: Session, query: Query, person: Named) -> Answer:
    say = query.say
    with session.step("weigh the tone"):
        span = span_of(session, query, person.id)
    finding, period = span.finding, span.period
    answer = Answer("trend", _headline(say, person, span), person=person, period=period, notes=span.notes)
    answer.verdict = finding.direction or "not_enough_evidence"
    answer.timeline = timeline(span.memories, _written_part(span))
    answer.lines = list(_findings(say, span, answer.timeline))
    answer.details = _details(finding)
    with session.step("choose quotations"):
        limit = max(session.options.limit, MIN_CITATIONS)
        turns = _turning_points(span)
        chosen, contrary = quotations(span.memories, finding, limit, turns)
        answer.citations = session.cite(chosen, limit)
        answer.contexts = {id_: context_of(session.db, id_, _LINES_OF_CONTEXT, significance) for id_ in chosen}
        answer.remarks = {id_: say(f"label.{kind}") for id_, kind in turns.items()}
        if contrary:
            answer.remarks[contrary] = say("label.exception" if finding.direction == "steady" else "label.against")
    with session.step("count messages"):
        _add_contact(session, say, answer, person, period)
    return answer


def _turning_points(span: DaysJudged) -> dict[int, str]:
    """The clearest memory around a low or high point, and the clearest of the first days of the new direction."""
    finding, memories, found = span.finding, span.memories, {}
    if turn := finding.turn:
        near = [memory for memory in memories if abs((memory.day - turn.day).days) <= _AROUND_A_TURN_DAYS]
        found = {it.memory_id: "low" if turn.low else "high" for it in _clearest(near, -1 if turn.low else 1)[:1]}
        memories = [memory for memory in memories if memory.day >= turn.day or finding.basis != "since_turn"]
    if finding.direction in ("improving", "worsening") and finding.basis != "against_before":
        watershed, sign = _watershed(memories), 1 if finding.direction == "improving" else -1
        after = _clearest([memory for memory in memories if memory.day > watershed], sign)
        first_days = sorted(memory.day for memory in after if abs(memory.tone) >= CLEAR_TONE)[:_DAYS_OF_A_TURN]
        found |= {it.memory_id: "turn" for it in [memory for memory in after if memory.day in first_days][:1]}
    return found


def quotations(
    memories: Sequence[Toned], finding: Finding, limit: int, first: Collection[int] = ()
) -> tuple[list[int], int | None]:
    """After `first`, the clearest memories of the end and of the start in turn, then one that disagrees."""
    days_taken = {memory.day for memory in memories if memory.memory_id in first}
    if finding.turn and finding.basis == "since_turn":
        memories = [memory for memory in memories if memory.day >= finding.turn.day]
    if not memories:
        return [], None
    moved = finding.direction in ("improving", "worsening")
    middle = _watershed(memories) if moved and finding.basis != "against_before" else memories[len(memories) // 2].day
    early, late = [m for m in memories if m.day <= middle], [m for m in memories if m.day > middle]
    ending = 1 if finding.direction == "improving" or (not moved and mean_tone(by_day(memories)) >= 0) else -1
    beginning = -ending if moved and finding.basis != "against_before" else ending
    sides = [_clearest(late, ending), _clearest(early, beginning)]
    contrary = None
    if finding.direction and limit > MIN_CITATIONS:
        against = _clearest(late, -ending) or _clearest(early, -beginning)
        against = [memory for memory in against if memory.day not in days_taken]
        contrary = against[0].memory_id if against and abs(against[0].tone) >= CLEAR_TONE else None
    ranked = [memory for pair in zip_longest(*sides) for memory in pair if memory and memory.day not in days_taken]
    ranked += sorted(memories, key=lambda memory: -abs(memory.tone))[: limit + 1]
    chosen = list(dict.fromkeys([*first, *(memory.memory_id for memory in ranked if memory.memory_id != contrary)]))
    return [*chosen[: limit - 1], contrary] if contrary else chosen[:limit], contrary


def _watershed(memories: Sequence[Toned]) -> date:
    """The day up to which tone has strayed furthest from its mean."""
    days = by_day(memories)
    mean = mean_tone(days)
    strayed = accumulate((day.tone - mean) * day.weight for day in days)
    return max(zip(map(abs, strayed), (day.day for day in days), strict=True))[1]


def _clearest(memories: Sequence[Toned], sign: int) -> list[Toned]:
    """One a day. A line whose whole day agrees with it is less likely to be misread."""
    days = {day.day: day.tone * day.weight for day in by_day(memories)}
    ranked = sorted(memories, key=lambda memory: -sign * (memory.tone * memory.share + 0.2 * days[memory.day]))
    best: dict[date, Toned] = {}
    for memory in ranked:
        if memory.tone * sign > 0:
            best.setdefault(memory.day, memory)
    return list(best.values())


def _written_part(span: DaysJudged) -> Period:
    """The period, less a long empty stretch at either end."""
    if not span.memories:
        return span.period
    written = Period(span.memories[0].day, span.memories[-1].day)
    return written if span.period.days > max(3 * written.days, 400) else span.period


def _headline(say: Wording, person: Named, span: DaysJudged) -> str:
    finding, level = span.finding, ""
    if not finding.direction:
        key = "unclear" if finding.change else "too_few"
    elif finding.direction == "steady":
        level = level_of(say, by_day(span.memories))
        key = "returned" if finding.turn else "steady"
    else:
        key = finding.direction if finding.basis == "period" else f"{finding.direction}_{finding.basis}"
    return say(f"trend.{key}", name=person.name, period=say.period(span.period), level=level)


def _findings(say: Wording, span: DaysJudged, buckets: Sequence[Bucket]) -> Iterator[str]:
    finding, days = span.finding, by_day(span.memories)
    if finding.turn:
        yield _extreme(say, buckets, low=finding.turn.low) or say("trend.turned", day=finding.turn.day)
    elif finding.basis == "period" and finding.direction in ("improving", "worsening"):
        yield from filter(None, [_extreme(say, buckets, low=finding.direction == "improving")])
    if finding.basis == "against_before":
        tones = {"tone": f"{mean_tone(days):+.2f}", "earlier": f"{mean_tone(by_day(span.before)):+.2f}"}
        earlier = Period(span.before[0].day, span.before[-1].day)
        yield say("trend.before", **tones, period=say.period(earlier), memories=len(span.before))
    figures = [say("trend.evidence", memories=len(span.memories), days=len(days))]
    if change := finding.change:
        size, low, high = (f"{value:+.2f}" for value in (change.size, *change.interval))
        figures.append(say("trend.change", size=size, low=low, high=high))
    if finding.direction:
        figures.append(say("trend.confidence", percent=round(_confidence(finding) * 100)))
    yield " ".join(figures)
    if finding.direction and finding.confidence < _TENTATIVE_BELOW:
        yield say("trend.tentative")


def _extreme(say: Wording, buckets: Sequence[Bucket], *, low: bool) -> str | None:
    """The month of the chart's lowest or highest bar, unless it rests on one memory or few bars follow it."""
    bars = [bucket for bucket in buckets if bucket.unit == "month" and bucket.memory_ids]
    extreme = min(bars, key=lambda bucket: (bucket.tone or 0) * (1 if low else -1), default=None)
    if not extreme or len(extreme.memory_ids) < 2 or len(bars) - bars.index(extreme) <= 2:
        return None
    return say("trend.low" if low else "trend.high", month=say.month(extreme.period.first))


def _confidence(finding: Finding) -> float:
    """The model of the errors is itself not certain."""
    return round(min(finding.confidence, 0.99), 2)


def _details(finding: Finding) -> dict[str, object]:
    change, turn = finding.change, finding.turn
    return {
        "confidence": _confidence(finding) if finding.direction else None,
        "change": round(change.size, 2) if change else None,
        "interval": [round(end, 2) for end in change.interval] if change else None,
        "basis": finding.basis,
        "turning_point": {"day": turn.day.isoformat(), "kind": "low" if turn.low else "high"} if turn else None,
    }


def _add_contact(session: Session, say: Wording, answer: Answer, person: Named, period: Period) -> None:
    halves = rhythm_halves(session.db, person.id, period, session.coverage)
    answer.details["contact"] = [half.to_json() for half in halves or ()]
    if halves and halves[0].days + halves[1].days >= _DAYS_FOR_RHYTHM:
        answer.lines.append(describe_rhythm(say, *halves))
    chats = session.coverage.end_of(timelines.direct_threads(session.db, person.id))
    end = chats or session.coverage.end
    if end and ((period.last - end).days > _STALE_DAYS or end < period.first):
        answer.notes.append(say("period.chat_ends" if chats else "period.sources_end", day=end))


def describe_rhythm(say: Wording, earlier: Rhythm, later: Rhythm) -> str:
    rates = {"earlier": f"{earlier.days_a_month:.1f}", "later": f"{later.days_a_month:.1f}"}
    firsts = {"earlier": f"{earlier.owner_first}/{earlier.days}", "later": f"{later.owner_first}/{later.days}"}
    frequency = say("contact.frequency", **rates, day=later.period.first)
    return f"{frequency} {say('contact.first', **firsts)}" if earlier.days and later.days else frequency
