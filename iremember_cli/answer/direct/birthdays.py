"""One person's birthday, and whose birthdays are coming."""

from dataclasses import replace

from iremember_cli.answer.query import Query
from iremember_cli.answer.result import Answer, Named
from iremember_cli.answer.routes import follow_route
from iremember_cli.answer.session import Session
from iremember_cli.profiles.birthdays import birthday_of, birthdays
from iremember_cli.profiles.period import Period, add_days
from iremember_cli.store import timelines

_COMING_DAYS = 60


def answer_birthday(session: Session, query: Query, person: Named) -> Answer:
    say, today = query.say, session.options.today
    with session.step("find the birthday"):
        found = birthday_of(session.db, person.id)
    if query.question.asks("age"):  # years of birth are not kept, so only the text can tell
        answer = follow_route(session, replace(query, intent="fact"))
    else:
        answer = Answer("fact", say("birthday.unknown", name=person.name), person=person, verdict="not_enough_evidence")
    if not found:
        return answer
    day = found.next_from(today)
    sentence = say(
        "birthday.is", name=person.name, birthday=say.birthday(found.value), day=day, days=(day - today).days
    )
    if query.question.asks("age"):
        answer.lines.append(sentence)
        return answer
    lines = [say("birthday.on_card")] if found.contact_id else []
    return Answer(
        "fact", sentence, lines=lines, person=person, value=found.value, citations=session.cite(found.memory_ids)
    )


def answer_birthdays(session: Session, query: Query) -> Answer:
    say, today = query.say, session.options.today
    period = query.when.period if query.when else Period(today, add_days(today, _COMING_DAYS))
    names = {row[0]: row[1] for row in timelines.rankable(session.db)}
    known = (it for it in birthdays(session.db).values() if it.person_id in names)
    coming = sorted(((it.next_from(period.first), it) for it in known), key=lambda pair: pair[0])
    coming = [(day, it) for day, it in coming if day in period]
    answer = Answer(
        "agenda", say(f"birthday.{'coming' if coming else 'none'}", period=say.period(period)), period=period
    )
    answer.candidates = [Named(it.person_id, names[it.person_id]) for _, it in coming]
    answer.person = next(iter(answer.candidates), None)
    answer.citations = session.cite((id_ for _, it in coming for id_ in it.memory_ids[:1]), len(coming))
    answer.lines = [f"{day}: {names[it.person_id]}{answer.marks(it.memory_ids)}" for day, it in coming]
    return answer
