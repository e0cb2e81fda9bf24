"""The dates ahead as an iCalendar file."""

from datetime import UTC, date, datetime
from uuid import NAMESPACE_OID, uuid5

from icalendar import Calendar, Event

from iremember_cli.answer.agenda import describe
from iremember_cli.answer.reminders import dates_ahead
from iremember_cli.answer.wording import Wording
from iremember_cli.profiles.period import DAY
from iremember_cli.store import memories, people, settings
from iremember_cli.store.cipher import Connection
from iremember_cli.text import one_line

_PRODUCT = "-//iRemember//irem today//EN"
_SUMMARY_LENGTH = 80


def is_calendar(start: bytes) -> bool:
    return _PRODUCT.encode() in start


def calendar_of(db: Connection, today: date, language: str) -> tuple[str, int]:
    """The text, and how many dates it holds. An event keeps its UID, so importing a newer file adds no double."""
    say, calendar = Wording(language), Calendar()
    calendar.add("prodid", _PRODUCT)
    calendar.add("version", "2.0")
    names = {person.id: person.name for person in people.everyone(db)}
    store = uuid5(NAMESPACE_OID, settings.get(db, settings.HASH_KEY).hex())
    found = dates_ahead(db, today)
    for it in found:
        event, summary = Event(), describe(say, it, names.get(it.person_id or ""), today)
        if it.kind == "birthday":
            is_leap_day = (it.day.month, it.day.day) == (2, 29)
            event.add("rrule", {"freq": "yearly"} | ({"bymonth": "2", "bymonthday": "-1"} if is_leap_day else {}))
        else:
            memory = memories.require(db, it.memory_ids[0])
            summary = f"{summary}: {memory.text[:_SUMMARY_LENGTH]}"
            event.add("description", one_line(f"{str(memory.at)[:10]} {say.speaker(memory)}: {memory.text}"))
        event.add("uid", str(uuid5(store, f"birthday {it.person_id}" if it.kind == "birthday" else it.id)))
        event.add("dtstamp", datetime.now(UTC))
        event.add("dtstart", it.day)
        event.add("dtend", it.day + DAY)
        event.add("summary", one_line(summary))
        event.add("class", "PRIVATE")
        calendar.add_component(event)
    return calendar.to_ical().decode(), len(found)
