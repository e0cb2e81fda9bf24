"""How many times the owner saw someone, argued with them or mentioned them, how much they write, and who starts."""

from collections.abc import Sequence
from datetime import date

from iremember_cli.answer.query import Query
from iremember_cli.answer.result import Answer, Named
from iremember_cli.answer.session import Session
from iremember_cli.answer.why import quarrel_days
from iremember_cli.profiles.contact import last_contact, meeting_day, meetings, rhythm
from iremember_cli.profiles.period import Period
from iremember_cli.store import timelines

_DAYS_LISTED = 12
_MOSTLY = 0.6  # of the days, to be the one who writes first


def answer_count(session: Session, query: Query, person: Named) -> Answer:
    today = session.options.today
    period = query.when.period if query.when else Period(last=today)
    answer = Answer("fact", "", person=person, period=period)
    with session.step("count"):
        if query.intent in ("messages", "who_starts"):
            _count_messages(session, query, answer, person, period)
        else:
            _count_days(session, query, answer, person, period)
    return answer


def _count_days(session: Session, query: Query, answer: Answer, person: Named, period: Period) -> None:
    say, days = query.say, dict(sorted(_days(session, query, person, period)))
    answer.value = len(days)
    answer.headline = say(f"count.{query.intent}", name=person.name, period=say.period(period), count=len(days))
    answer.citations = session.cite(reversed(days.values()))
    listed = [f"{day}{answer.marks([id_])}" for day, id_ in list(days.items())[-_DAYS_LISTED:]]
    answer.lines = ["…, " * (len(days) > _DAYS_LISTED) + ", ".join(listed)] if listed else []
    if query.intent != "times_mentioned":
        answer.notes.append(say("count.only_written"))


def _days(session: Session, query: Query, person: Named, period: Period) -> Sequence[tuple[date, int]]:
    """Each day that counts, with a memory that shows it."""
    if query.intent == "times_seen":
        return [(meeting_day(memory), memory.id) for memory in meetings(session.db, person.id, period)]
    if query.intent == "times_mentioned":
        mentions = timelines.last_mentions(session.db, person.id, period.bounds, -1)
        return [(date.fromisoformat(at[:10]), id_) for id_, at in mentions]
    return list(quarrel_days(session, query.say, person, period).items())


def _count_messages(session: Session, query: Query, answer: Answer, person: Named, period: Period) -> None:
    say, found = query.say, rhythm(session.db, person.id, period)
    fields = {"name": person.name, "period": say.period(period)}
    if not found.messages:
        answer.headline, answer.verdict = say("count.no_chat", **fields), "not_enough_evidence"
        return
    opened = len(timelines.direct_days(session.db, person.id, period.bounds))
    mine, theirs = found.owner_first, opened - found.owner_first
    volume = say("count.messages", **fields, count=found.messages, days=found.days)
    starts = say("count.starts", name=person.name, mine=mine, theirs=theirs)
    if query.intent == "who_starts":
        who = "you_start" if mine >= _MOSTLY * opened else "they_start" if theirs >= _MOSTLY * opened else "both_start"
        answer.headline, answer.lines, answer.value = say(f"count.{who}", **fields), [starts], max(mine, theirs)
    else:
        answer.headline, answer.lines = volume, [starts]
        answer.value = found.messages if query.question.asks("total") else found.days
    answer.details["contact"] = [found.to_json()]
    latest = last_contact(session.db, person.id, period)
    answer.citations = session.cite([latest.memory_id] if latest and latest.memory_id else [])
