"""A period in a few lines: what happened, who mattered, and what changed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from iremember_cli.answer.query import Query
from iremember_cli.answer.question.period import When
from iremember_cli.answer.result import Answer, Entry, Named, Section
from iremember_cli.answer.session import Session
from iremember_cli.answer.sheets import lay_out, level_of, worth_showing
from iremember_cli.answer.trend.answering import quotations
from iremember_cli.answer.trend.days_judged import judge_when
from iremember_cli.answer.trend.verdict import MIN_MEMORIES
from iremember_cli.answer.wording import Wording
from iremember_cli.errors import UsageError
from iremember_cli.profiles.citing import contexts_of
from iremember_cli.profiles.contact import meetings, rhythm
from iremember_cli.profiles.episodes import Episode, episodes_of, people_in, strongest
from iremember_cli.profiles.period import Period, add_days
from iremember_cli.profiles.tone import Toned, by_day, toned_memories
from iremember_cli.store import people, tagged
from iremember_cli.store.tagged import Tagged

_USUAL_DAYS = 30
_LEAD_IN_DAYS = 120
_FURTHER_EPISODES = 3  # than a why quotes, each with less context
_LEAST_WEIGHT = 0.2
_SAME_PERSON = 0.85
_MOST_READ = 2000  # memories
_CLEAR_TAGS = {"event": 0.4, "apology": 0.7, "conflict": 0.7}
_LINES, _MOST_CONTEXT = 28, 4
_CANDIDATES = 400
_PEOPLE, _PEOPLE_COMPARED = 4, 6
_NEEDED_CONFIDENCE = 0.7


def answer_recap(session: Session, query: Query) -> Answer:
    say, period, everyone = query.say, _period(session, query), people.everyone(session.db)
    muted = {person.id for person in everyone if person.muted} - {person.id for person in query.people}
    answer = Answer("recap", say("recap.title", period=say.period(period)), person=query.person, period=period)
    with session.step("gather episodes"):
        memories = [
            it for it in _memories(session, query, period) if not it.is_private and muted.isdisjoint(people_in(it))
        ]
        episodes = episodes_of(memories, worth_showing, _LEAST_WEIGHT)
        heaviest = {it.key.id for it in sorted(episodes, key=lambda it: -it.weight)[:_CANDIDATES]}
        count = session.options.episodes + _FURTHER_EPISODES
        told = strongest([it for it in episodes if it.key.id in heaviest], count, same_person=_SAME_PERSON)
    with session.step("compare people"):
        known = {person.id: Named(person.id, person.name) for person in everyone if person.standing == "known"}
        present = query.people or [known[id_] for id_ in _most_present(episodes) if id_ in known][:_PEOPLE_COMPARED]
        reach = Period(add_days(period.first, -_LEAD_IN_DAYS), period.last)
        tones = {person: toned_memories(session.db, person.id, reach) for person in present}
        mattered = [_presence(session, say, person, tones[person], period) for person in present[:_PEOPLE]]
        changed = [entry for person in present for entry in _change(say, person, tones[person], period)]
    if told:
        keys = [episode.key.id for episode in told]
        answer.contexts = contexts_of(session.db, keys, _LINES, _MOST_CONTEXT, worth_showing, without=muted)
        happened = [Entry("", id_) for id_ in keys]
        parts = {"happened": happened, "mattered": mattered, "changed": changed}
        lay_out(session, answer, (Section(say(f"recap.{key}"), found) for key, found in parts.items()), without=muted)
    else:
        answer.headline, answer.verdict = say("recap.nothing", period=say.period(period)), "not_enough_evidence"
    answer.details = {"episodes": [it.to_json() for it in told], "people": [it._asdict() for it in present[:_PEOPLE]]}
    if (end := session.coverage.end) and end < add_days(period.last, -period.days // 2):
        answer.notes.append(say("period.sources_end", day=end))
    return answer


def _period(session: Session, query: Query) -> Period:
    today = session.options.today
    if query.when:
        return Period(query.when.period.first, max(min(query.when.period.last, today), query.when.period.first))
    if session.options.intent and query.question.text:
        raise UsageError(f"“{query.question.text}” names no period. Try september, 2026, “last week” or --since DAY.")
    last = min(session.coverage.end or today, today)
    return Period(add_days(last, 1 - _USUAL_DAYS), last)


def _memories(session: Session, query: Query, period: Period) -> list[Tagged]:
    """A long period is told by its life events, since its smaller episodes are too many to weigh."""
    person_id = query.person.id if query.person else None
    everything = tagged.select(session.db, period.bounds, {}, person_id=person_id, tone=0, limit=_MOST_READ)
    if len(everything) < _MOST_READ:
        return everything
    return tagged.select(session.db, period.bounds, _CLEAR_TAGS, person_id=person_id, limit=2 * _MOST_READ)


def _most_present(episodes: Sequence[Episode]) -> list[str]:
    weights: dict[str, float] = defaultdict(float)
    for episode in episodes:
        for person_id in episode.people:
            weights[person_id] += episode.weight / len(episode.people)
    return sorted(weights, key=lambda person_id: -weights[person_id])


def _presence(session: Session, say: Wording, person: Named, history: Sequence[Toned], period: Period) -> Entry:
    inside = [it for it in history if it.day in period]
    written, seen = rhythm(session.db, person.id, period).days, meetings(session.db, person.id, period)
    facts = (
        len(inside) >= MIN_MEMORIES and level_of(say, by_day(inside)),
        written and say("recap.written", days=written),
        seen and say("recap.seen", days=len(seen)),
    )
    clearest = max(inside, key=lambda it: abs(it.tone) * it.share).memory_id if inside else None
    described = "; ".join(str(fact) for fact in facts if fact)
    return Entry(f"{person.name}: {described}" * bool(described), clearest, quoted=False)


def _change(say: Wording, person: Named, history: Sequence[Toned], period: Period) -> Iterator[Entry]:
    span = judge_when(history, When(period, frozenset(), ongoing=True), period.last)
    finding = span.finding
    if finding.direction in ("improving", "worsening") and finding.confidence >= _NEEDED_CONFIDENCE:
        chosen, _ = quotations(span.memories, finding, 1)
        yield Entry(say(f"recap.{finding.direction}", name=person.name), next(iter(chosen), None))
