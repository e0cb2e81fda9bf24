"""When the owner last saw someone in person, and when they first met."""

from dataclasses import replace
from datetime import date

from iremember_cli.answer.last_contact import describe_contact
from iremember_cli.answer.query import Query
from iremember_cli.answer.result import Answer, Named
from iremember_cli.answer.routes import follow_route
from iremember_cli.answer.session import Session
from iremember_cli.profiles.contact import last_contact, last_seen, meeting_day, meetings
from iremember_cli.profiles.period import Period, add_days
from iremember_cli.store import timelines

_SAME_OCCASION_DAYS = 14  # a first meeting may follow the first message by this much
_NEAR_THE_START_DAYS = 30  # someone who appears this early was probably known before


def answer_last_seen(session: Session, query: Query, person: Named) -> Answer:
    say, today = query.say, session.options.today
    period = Period(last=min(query.when.period.last, today) if query.when else today)
    with session.step("find the last meeting"):
        seen, contact = last_seen(session.db, person.id, period), last_contact(session.db, person.id, period)
    answer = Answer("fact", say("seen.never", name=person.name), person=person, verdict="not_enough_evidence")
    if seen:
        day = meeting_day(seen)
        answer.headline = say("seen.last", name=person.name, day=day, days=(today - day).days)
        answer.value, answer.verdict, answer.citations = day.isoformat(), None, session.cite([seen.id])
    if contact and (not seen or contact.day > seen.day):
        answer.lines.append(describe_contact(say, person, contact))
    return answer


def answer_first_met(session: Session, query: Query, person: Named) -> Answer:
    """The text seldom says "we met today", so this is the day on which they first appear in it."""
    say = query.say
    with session.step("find the first memory"):
        first = timelines.first_memory(session.db, person.id)
    if not first:
        return Answer("fact", say("contact.none", name=person.name), person=person, verdict="not_enough_evidence")
    memory_id, day = first[0], date.fromisoformat(first[1][:10])
    start = timelines.first_day(session.db, session.coverage.threads)
    was_known = start and (day - date.fromisoformat(start)).days <= _NEAR_THE_START_DAYS
    answer = Answer("fact", say("seen.first_trace", name=person.name, day=day), person=person)
    if met := meetings(session.db, person.id, Period(day, add_days(day, 0 if was_known else _SAME_OCCASION_DAYS))):
        day, memory_id = meeting_day(met[0]), met[0].id
        answer.headline = say("seen.first", name=person.name, day=day)
    answer.value, answer.citations = day.isoformat(), session.cite([memory_id, first[0]])
    if was_known:  # the text may tell of it in passing: "friends since school"
        answer.notes.append(say("seen.known_before", day=start))
        told = follow_route(session, replace(query, intent="fact"))
        more = [memory for memory in told.citations if memory not in answer.citations and not told.verdict]
        answer.citations += more[: session.options.limit - len(answer.citations)]
    return answer
