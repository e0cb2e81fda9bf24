"""The reminders of a day, in words."""

from datetime import date

from iremember_cli.answer.query import Query
from iremember_cli.answer.reminders import DAYS_AHEAD, Reminder, reminders_for
from iremember_cli.answer.result import Answer, Entry, Named, Section
from iremember_cli.answer.session import Session
from iremember_cli.answer.sheets import lay_out
from iremember_cli.answer.wording import Wording
from iremember_cli.profiles.citing import citation
from iremember_cli.profiles.period import Period, add_days
from iremember_cli.store import memories, people

_STALE_DAYS = 7


def answer_agenda(session: Session, query: Query) -> Answer:
    say, today, db = query.say, session.options.today, session.db
    asked = query.when.period if query.when and not query.when.vague and query.when.period.last > today else None
    ahead = Period(max(asked.first, today), asked.last) if asked else Period(today, add_days(today, DAYS_AHEAD))
    everyone = people.everyone(db)
    named = {person.id: Named(person.id, person.name) for person in everyone}
    with session.step("gather reminders"):
        person_id = query.person.id if query.person else None
        found = reminders_for(db, today, ahead, person_id, dismissed=session.options.dismissed)
    texts = [describe(say, it, named[it.person_id].name if it.person_id else None, today) for it in found]
    headline = say("agenda.title" if found else "agenda.nothing", period=say.period(ahead))
    answer = Answer("agenda", headline, person=query.person, period=ahead)
    sections: dict[str, list[Entry]] = {}
    for it, text in zip(found, texts, strict=True):
        entry = Entry(text, next(iter(it.memory_ids), None), quoted=it.kind != "birthday", handle=it.id)
        sections.setdefault(_title(say, it, today), []).append(entry)
    lay_out(session, answer, map(Section._make, sections.items()), without={it.id for it in everyone if it.muted})
    answer.details["items"] = [
        {
            "id": it.id,
            "kind": it.kind,
            "day": it.day.isoformat(),
            "person": named[it.person_id]._asdict() if it.person_id else None,
            "text": text,
            "citations": [citation(memory, answer.context_of(memory)) for memory in memories.by_ids(db, it.memory_ids)],
        }
        for it, text in zip(found, texts, strict=True)
    ]
    if (end := session.coverage.end) and (today - end).days > _STALE_DAYS:
        answer.notes.append(say("period.sources_end", day=end))
    return answer


def describe(say: Wording, reminder: Reminder, name: str | None, today: date) -> str:
    key = "_".join(filter(None, (reminder.kind, reminder.detail, "" if name else "alone")))
    text = say(f"agenda.{key}", name=name, day=reminder.day, year=reminder.day.year)
    is_late = reminder.kind == "promise" and reminder.day < today
    return f"{text}, {say('brief.overdue', day=reminder.day)}" if is_late else text


def _title(say: Wording, reminder: Reminder, today: date) -> str:
    if reminder.kind in ("silence", "shift", "on_this_day"):
        return say(f"agenda.{reminder.kind}_title")
    if reminder.day < today:
        return say("agenda.overdue_title")
    return say("agenda.today") if reminder.day == today else say.day(reminder.day)
