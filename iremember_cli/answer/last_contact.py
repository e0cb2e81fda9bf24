"""When the owner last heard from someone, or wrote to them."""

from datetime import date

from iremember_cli.answer.query import Query
from iremember_cli.answer.result import Answer, Named
from iremember_cli.answer.session import Session
from iremember_cli.answer.wording import Wording
from iremember_cli.profiles.contact import LastContact, last_heard, last_written
from iremember_cli.profiles.period import Period
from iremember_cli.store import timelines


def answer_contact(session: Session, query: Query, person: Named) -> Answer:
    say, today = query.say, session.options.today
    period = Period(last=query.when.period.last if query.when else today)
    with session.step("find the last messages"):
        heard, written = last_heard(session.db, person.id, period), last_written(session.db, person.id, period)
        mentions = timelines.last_mentions(session.db, person.id, period.bounds, session.options.limit)
        mentioned = session.cite(row[0] for row in mentions)
    contacts = [contact for contact in (heard, written) if contact]
    if query.intent == "last_written":
        contacts.reverse()
    elif query.intent == "last_contact":
        contacts.sort(key=lambda contact: contact.at, reverse=True)
    answer = Answer("fact", say("contact.none", name=person.name), person=person)
    if not contacts:
        if mentioned and mentioned[0].at:
            answer.headline = say("contact.mentioned", name=person.name, day=mentioned[0].at[:10])
        answer.citations, answer.verdict = mentioned, "not_enough_evidence"
        return answer
    answer.headline, *answer.lines = (describe_contact(say, person, contact) for contact in contacts)
    if contacts[0].by_owner != (query.intent == "last_written") and query.intent != "last_contact":
        missing = say("contact.never_heard" if contacts[0].by_owner else "contact.never_written", name=person.name)
        answer.headline, answer.lines, answer.verdict = missing, [answer.headline], "not_enough_evidence"
    else:
        answer.value = contacts[0].day.isoformat()
    latest = max(contacts, key=lambda contact: contact.at)
    later = [memory for memory in mentioned[:1] if memory.at and memory.at[:10] > latest.at[:10]]
    answer.citations = session.cite([*filter(None, (c.memory_id for c in contacts)), *(m.id for m in later)])
    silent = session.coverage.silent_days(latest, period.last)
    if silent:
        answer.lines.append(say("contact.silence", days=silent))
    answer.lines += [say("contact.later_mention", day=str(memory.at)[:10]) for memory in later]
    if all(memory.id != contacts[0].memory_id for memory in answer.citations):
        answer.notes.append(say("contact.uncited"))
    end = session.coverage.end_of([latest.thread_id]) or date.max
    if end < period.last:
        answer.notes.append(say("period.chat_ends", day=end))
    answer.details["last_contact"] = {"at": contacts[0].at, "by_owner": contacts[0].by_owner, "silent_days": silent}
    return answer


def describe_contact(say: Wording, person: Named, contact: LastContact) -> str:
    key = "contact.written" if contact.by_owner else "contact.heard"
    if contact.is_reaction:
        key = "contact.you_reacted" if contact.by_owner else "contact.reacted"
    return say(key, name=person.name, day=contact.day)
