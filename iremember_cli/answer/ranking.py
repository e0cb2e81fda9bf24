"""Questions across people: who is drifting away, who has gone quiet. Muted and merely mentioned people are left out."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import sqrt
from typing import cast

from iremember_cli.answer.query import Query
from iremember_cli.answer.question.intent import Ranking
from iremember_cli.answer.result import Answer, Named
from iremember_cli.answer.session import Session
from iremember_cli.answer.trend.answering import describe_rhythm, quotations
from iremember_cli.answer.trend.verdict import MIN_DAYS, judge
from iremember_cli.answer.why import quarrel_days
from iremember_cli.answer.wording import Wording
from iremember_cli.profiles.contact import last_contact, meetings, rhythm, rhythm_halves
from iremember_cli.profiles.period import Period, add_days
from iremember_cli.profiles.tone import by_day, mean_tone, toned_memories
from iremember_cli.store import timelines

_USUAL_DAYS = 365
_VAGUE_DAYS = 183
_A_WHILE_DAYS = 30
_CLEAR_TONE = 0.2
_RHYTHM_DEVIATIONS = 2.5  # high, because many people are tested at once
_RHYTHM_RATIO = 1.5
_NEEDED_CONFIDENCE = 0.75  # likewise
_DAYS_TO_BE_TENSE = 2
_DAYS_TO_BE_MISSED = 2  # someone written to on one day only has not gone quiet


@dataclass(frozen=True, slots=True)
class _Entry:
    score: float
    reason: str
    memory_id: int | None


@dataclass(frozen=True, slots=True)
class _Survey:
    session: Session
    say: Wording
    period: Period
    is_comparison: bool  # of people who were named, so that everyone gets a figure

    def moved(self, person: Named, sign: int) -> _Entry | None:
        """In tone, or in how often they write."""
        score, reasons, memory_id = 0.0, [], None
        memories = toned_memories(self.session.db, person.id, self.period)
        finding = judge(memories, follow_turn_until=self.period.last)
        wanted = "improving" if sign > 0 else "worsening"
        is_clear = finding.direction == wanted and finding.confidence >= _NEEDED_CONFIDENCE
        if finding.change and (is_clear or self.is_comparison):
            size, low, high = (f"{value:+.2f}" for value in (finding.change.size, *finding.change.interval))
            reasons.append(self.say("trend.change", size=size, low=low, high=high))
            score = abs(finding.change.size) * finding.confidence if is_clear else sign * finding.change.size / 2
            memory_id = next(iter(quotations(memories, finding, 1)[0]), None)
        if halves := rhythm_halves(self.session.db, person.id, self.period, self.session.coverage):
            fewer, more = (half.days for half in halves[::sign])
            if more > _RHYTHM_RATIO * fewer and more - fewer >= _RHYTHM_DEVIATIONS * sqrt(more + fewer):
                reasons.append(describe_rhythm(self.say, *halves))
                score += (more - fewer) / (more + fewer)
                memory_id = memory_id or self._last_memory(person)
        return _Entry(score, " ".join(reasons), memory_id) if reasons else None

    def level(self, person: Named, sign: int) -> _Entry | None:
        memories = toned_memories(self.session.db, person.id, self.period)
        days = by_day(memories)
        if len(days) < (1 if self.is_comparison else MIN_DAYS):
            return None
        if (tone := mean_tone(days)) * sign < _CLEAR_TONE and not self.is_comparison:
            return None
        reason = self.say("ranking.tone", tone=f"{tone:+.2f}", memories=len(memories))
        clearest = max(memories, key=lambda memory: memory.tone * memory.share * sign)
        # Shrunk, so that four kind words do not outrank a year of them.
        return _Entry(sign * tone * len(days) / (len(days) + MIN_DAYS), reason, clearest.memory_id)

    def most(self, person: Named) -> _Entry | None:
        days = rhythm(self.session.db, person.id, self.period).days
        return _Entry(days, self.say("ranking.days", days=days), self._last_memory(person)) if days else None

    def most_seen(self, person: Named) -> _Entry | None:
        met = meetings(self.session.db, person.id, self.period)
        return _Entry(len(met), self.say("ranking.meetings", days=len(met)), met[-1].id) if met else None

    def tense(self, person: Named) -> _Entry | None:
        """Quarrels count even in a relationship that is warm on the whole."""
        days = quarrel_days(self.session, self.say, person, self.period)
        level = self.level(person, sign=-1)
        if len(days) < (1 if self.is_comparison else _DAYS_TO_BE_TENSE):
            return level
        reasons = [self.say("ranking.quarrels", days=len(days)), *([level.reason] if level else [])]
        return _Entry(len(days) + (level.score if level else 0), " ".join(reasons), days[max(days)])

    def silent(self, person: Named, too_early: list[Named]) -> _Entry | None:
        """Those once written to most come first."""
        db, until = self.session.db, Period(last=self.period.last)
        contact = last_contact(db, person.id, until)
        if not contact or contact.day in self.period:
            return None
        usual = rhythm(db, person.id, Period(add_days(contact.day, -_USUAL_DAYS), contact.day)).days
        if usual < _DAYS_TO_BE_MISSED:
            return None
        days = self.session.coverage.silent_days(contact, self.period.last)
        if days < min(self.period.days, _A_WHILE_DAYS):
            too_early.append(person)
            return None
        reason = f"{self.say('ranking.last', day=contact.day)} {self.say('contact.silence', days=days)}"
        return _Entry(
            sqrt(usual) * min(days, _USUAL_DAYS) * _USUAL_DAYS / max(days, _USUAL_DAYS), reason, contact.memory_id
        )

    def _last_memory(self, person: Named) -> int | None:
        contact = last_contact(self.session.db, person.id, self.period)
        return contact.memory_id if contact else None


def answer_ranking(session: Session, query: Query) -> Answer:
    ranking = cast(Ranking, query.intent)
    say, too_early = query.say, list[Named]()
    survey = _Survey(session, say, _period(session, query, ranking), bool(query.people))
    examiners: dict[Ranking, Callable[[Named], _Entry | None]] = {
        "worse": partial(survey.moved, sign=-1),
        "better": partial(survey.moved, sign=1),
        "tense": survey.tense,
        "warm": partial(survey.level, sign=1),
        "most": survey.most,
        "most_seen": survey.most_seen,
        "silent": partial(survey.silent, too_early=too_early),
    }
    answer = Answer("who", "", period=survey.period)
    entries: list[tuple[Named, _Entry]] = []
    with session.step("compare people"):
        people = query.people or [Named(*row) for row in timelines.rankable(session.db)]
        for done, person in enumerate(people):
            if done and session.seconds_left <= 0:
                answer.notes.append(say("ranking.partial", done=done, count=len(people)))
                break
            if entry := examiners[ranking](person):
                entries.append((person, entry))
    entries = sorted(entries, key=lambda pair: -pair[1].score)[: session.options.limit]
    answer.headline = say(f"ranking.{ranking if entries else 'nobody'}", period=say.period(survey.period))
    answer.candidates = [person for person, _ in entries]
    answer.person = answer.candidates[0] if entries else None
    answer.citations = session.cite(entry.memory_id for _, entry in entries if entry.memory_id)
    answer.lines = [f"{person.name}: {entry.reason}{answer.marks([entry.memory_id])}" for person, entry in entries]
    answer.lines += [f"{it.name}: {say('ranking.nothing')}" for it in query.people if it not in answer.candidates]
    if too_early:
        names = [person.name for person in too_early[: session.options.limit]]
        answer.notes.append(say("ranking.unknown", names=", ".join(names) + "…" * (len(too_early) > len(names))))
    if (end := session.coverage.end) and (survey.period.last - end).days > _A_WHILE_DAYS:
        answer.notes.append(say("period.sources_end", day=end))
    return answer


def _period(session: Session, query: Query, ranking: Ranking) -> Period:
    """Unless the question dates it, it ends where the sources do."""
    when, today = query.when, session.options.today
    stated = when and not when.vague
    if when and stated and when.period.first != Period().first:
        return when.period
    last = min(when.period.last if when else today, session.coverage.end or today)
    days = _A_WHILE_DAYS if ranking == "silent" else _VAGUE_DAYS if when and when.vague else _USUAL_DAYS
    return Period(last=last) if stated and ranking != "silent" else Period(add_days(last, -days), last)
