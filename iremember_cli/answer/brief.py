"""What to know before seeing someone, on one screen."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from iremember_cli.answer.query import Query
from iremember_cli.answer.result import Answer, Entry, Named, Section
from iremember_cli.answer.session import Session
from iremember_cli.answer.sheets import lay_out, level_of, worth_showing
from iremember_cli.answer.trend.days_judged import judge_when
from iremember_cli.answer.trend.verdict import MIN_MEMORIES
from iremember_cli.answer.wording import Wording
from iremember_cli.profiles.contact import last_heard, unanswered
from iremember_cli.profiles.episodes import MONOLOGUE, between, episodes_of, latest_memories, strongest
from iremember_cli.profiles.labels import role_label
from iremember_cli.profiles.lapsing import has_lapsed
from iremember_cli.profiles.period import Period, add_days
from iremember_cli.profiles.profile import Profile, profile_of
from iremember_cli.profiles.subjects import speaks_of_debt
from iremember_cli.profiles.tone import by_day, mean_tone
from iremember_cli.store.people import OWNER
from iremember_cli.store.tagged import Tagged

_LATELY_DAYS = 90
_LATEST = 200  # memories in which to look for the last episodes
_QUOTATIONS, _FEWEST_EPISODES = 7, 3  # the last episodes fill what news, plans and promises leave of a screen
_LEAST_WEIGHT = 0.15
_LINES_OF_CONTEXT = 2
_HALF_LIFE_DAYS = 60
_MONEY_DAYS = 365
_PROMISES_EACH_WAY = 3


def answer_brief(session: Session, query: Query, person: Named) -> Answer:
    say, today = query.say, session.options.today
    as_of = query.when.period.last if query.when and query.when.period.last < today else None
    with session.step("read the profile"):
        profile = profile_of(session.db, person.id, today, as_of)
    answer = Answer("profile", say("profile.title", name=person.name), person=person, timeline=profile.timeline)
    with session.step("choose quotations"):
        lay_out(session, answer, sections_of(session, say, profile))
    if not answer.sections:
        answer.lines.append(say("brief.nothing"))
    if as_of:
        answer.period = Period(last=as_of)
        answer.notes.append(say("period.understood", period=say.period(answer.period)))
    return answer


def sections_of(session: Session, say: Wording, profile: Profile) -> Iterator[Section]:
    day = profile.as_of or session.options.today
    is_other = profile.person.id != OWNER
    latest = latest_memories(session.db, Period(last=day), profile.person.id, _LATEST) if is_other else []
    memories = [memory for memory in latest if not memory.is_private]
    quoted = len([*profile.news, *profile.coming, *profile.likes, *profile.commitments])
    entries = {
        "who": _who(say, profile),
        "standing": _standing(say, profile, day),
        "birthday": _birthday(say, profile),
        "coming": (Entry(say.day(it.day) * (it.precision != "vague"), it.memory.id) for it in profile.coming),
        "i_owe": _promises(say, profile, day, by_owner=True),
        "they_owe": _promises(say, profile, day, by_owner=False),
        "money": _money(memories, profile, day),
        "news": (Entry("", id_, context=1) for id_ in profile.news),
        "likes": (Entry("", id_) for id_ in profile.likes),
        "family": _family(say, profile),
        "lately": _lately(memories, profile, max(_QUOTATIONS - quoted, _FEWEST_EPISODES)),
        "seen": [Entry(str(profile.last_seen.day), profile.last_seen.id)] if profile.last_seen else (),
        "heard": _heard(session, say, profile, day) if is_other else (),
    }
    return (Section(say(f"brief.{key}"), list(found)) for key, found in entries.items())


def _who(say: Wording, profile: Profile) -> Iterator[Entry]:
    if (relation := profile.relation) and (word := say.relation(relation.relation, relation.label, relation.former)):
        key = "profile.relation" if relation.basis == "stated" else "brief.probably"
        yield Entry(say(key, list=word), next(iter(relation.memory_ids), None), quoted=False)
    for edge in profile.facts:
        if edge.current and edge.value:
            yield Entry(say(f"profile.{edge.relation}", list=edge.value), edge.memory_ids[0], quoted=False)
    if profile.traits:
        traits = ", ".join(trait.label for trait in profile.traits)
        yield Entry(say("profile.traits", list=traits), profile.traits[0].memory_ids[-1], quoted=False)


def _standing(say: Wording, profile: Profile, day: date) -> Iterator[Entry]:
    """The level of the last months in which anything was written, and the direction that `irem ask` would give."""
    if len(profile.toned) < MIN_MEMORIES:
        return
    last = profile.toned[-1].day
    first = min(add_days(last, -_LATELY_DAYS), profile.toned[-MIN_MEMORIES].day)
    recent = [it for it in profile.toned if it.day >= first]
    days = by_day(recent)
    clearest = max(recent, key=lambda it: it.tone * it.share * mean_tone(days))
    level = say("brief.level", level=level_of(say, days), period=say.period(Period(days[0].day, last)))
    yield Entry(level, clearest.memory_id, quoted=False)
    span = judge_when(profile.toned, None, day)
    if span.finding.direction in ("improving", "worsening"):
        since = span.finding.turn.day if span.finding.turn and span.finding.basis == "since_turn" else span.period.first
        yield Entry(say(f"brief.{span.finding.direction}", month=say.month(since)))


def _birthday(say: Wording, profile: Profile) -> Iterator[Entry]:
    if birthday := profile.birthday:
        text = say.birthday(birthday.value)
        if birthday.memory_ids:
            yield Entry(text, birthday.memory_ids[0], quoted=False)
        else:
            yield Entry(say("brief.on_card", day=text))


def _promises(say: Wording, profile: Profile, day: date, *, by_owner: bool) -> Iterator[Entry]:
    theirs = [it for it in profile.promised if (it.by == OWNER) == by_owner and not has_lapsed(it, day)]
    for it in sorted(theirs, key=lambda it: it.overdue)[:_PROMISES_EACH_WAY]:
        yield Entry(say("brief.overdue" if it.overdue else "commitments.due", day=it.due) * bool(it.due), it.memory_id)


def _family(say: Wording, profile: Profile) -> Iterator[Entry]:
    for other in profile.connected:
        if (tie := other.tie) and tie.current:
            word = say.relation(other.relation, role_label(tie.relation))
            yield Entry(
                f"{word}: {other.person.name}" if word else other.person.name, other.memory_ids[0], quoted=False
            )


def _money(memories: Sequence[Tagged], profile: Profile, day: date) -> Iterator[Entry]:
    """The last word on money between them: a loan is seldom worded as a promise."""
    theirs = between(profile.person.id, lambda memory: (day - memory.day).days <= _MONEY_DAYS)
    for memory in reversed(memories):
        if theirs(memory) == 1 and len(memory.text) <= MONOLOGUE and speaks_of_debt(memory.text):
            yield Entry("", memory.id, context=2)
            return


def _lately(memories: Sequence[Tagged], profile: Profile, count: int) -> Iterator[Entry]:
    """The weightiest of the last episodes, newest first."""
    episodes = episodes_of(memories, between(profile.person.id, worth_showing), _LEAST_WEIGHT)
    told = {*profile.news, *profile.likes, *(it.memory_id for it in profile.commitments)}
    faded = [
        replace(it, weight=it.weight / 2 ** ((episodes[-1].day - it.day).days / _HALF_LIFE_DAYS))
        for it in episodes
        if it.key.id not in told
    ]
    return (Entry("", it.key.id, context=_LINES_OF_CONTEXT) for it in reversed(strongest(faded, count)))


def _heard(session: Session, say: Wording, profile: Profile, day: date) -> Iterator[Entry]:
    if heard := last_heard(session.db, profile.person.id, Period(last=day)):
        yield Entry(str(heard.day), None if heard.is_reaction else heard.memory_id)
    if waiting := unanswered(session.db, profile.person.id, Period(last=day)):
        yield Entry(say("brief.unanswered", count=len(waiting)), waiting[-1].memory_id)
