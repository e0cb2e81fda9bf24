"""When and how often the owner and a person write or meet. Withheld messages count, and a reaction is a reply.

Invariant: silence is measured only up to the last day that the export of a chat covers.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from iremember_cli.lang.phrases import phrasebook
from iremember_cli.lang.tokens import tokenize
from iremember_cli.profiles.period import ALWAYS, Period, add_days
from iremember_cli.store import reactions, tagged, timelines
from iremember_cli.store.cipher import Connection, Row
from iremember_cli.store.people import OWNER
from iremember_cli.store.tagged import Tagged

_DAYS_IN_MONTH = 30.44
_LIKELY_MET = 0.5
_ACCOUNT = 120  # characters; nobody describes a day at more length to someone who was there
_LATEST_MEETINGS = 50  # memories looked at for the last one


@dataclass(frozen=True, slots=True)
class LastContact:
    at: str
    thread_id: int
    chat: str
    memory_id: int | None  # None when the message was withheld
    by_owner: bool
    is_reaction: bool = False  # memory_id is then that of the message reacted to

    @property
    def day(self) -> date:
        return date.fromisoformat(self.at[:10])


@dataclass(frozen=True, slots=True)
class Rhythm:
    """Their one-to-one chats over a period."""

    period: Period
    messages: int
    days: int  # on which either wrote or reacted
    owner_first: int  # days on which the owner wrote first
    reactions: int = 0

    @property
    def days_a_month(self) -> float:
        return self.days * _DAYS_IN_MONTH / self.period.days

    def to_json(self) -> dict[str, object]:
        counts = {"messages": self.messages, "reactions": self.reactions, "days": self.days}
        return {**self.period.to_json(), **counts, "owner_first": self.owner_first}


class Coverage:
    """The last day on which a thread's export could have held a message: that of the file or archive it came in.

    A chat that ends in the owner's unanswered messages stopped by itself, so it covers as much as any source does.
    """

    def __init__(self, db: Connection) -> None:
        ends = timelines.thread_ends(db)
        exports: dict[tuple[str, str], str] = {}
        for row in sorted(ends, key=lambda row: row["at"]):
            exports[_export_of(row)] = row["at"]
        self._ends = {row["id"]: date.fromisoformat(exports[_export_of(row)][:10]) for row in ends}
        self._ends |= {row["id"]: max(self._ends.values()) for row in ends if row["unanswered"]}
        self.threads = list(self._ends)
        self.journals: list[int] = [row["id"] for row in ends if row["kind"] == "journal"]

    def end_of(self, thread_ids: Iterable[int]) -> date | None:
        return max((self._ends[id_] for id_ in thread_ids if id_ in self._ends), default=None)

    @property
    def end(self) -> date | None:
        return self.end_of(self._ends)

    def silent_days(self, contact: LastContact, today: date) -> int:
        """Days after the last contact on which it is known that nothing was written."""
        return max((min(self._ends[contact.thread_id], today) - contact.day).days, 0)


def last_heard(db: Connection, person_id: str, period: Period = ALWAYS) -> LastContact | None:
    """The last message they wrote, in any chat."""
    row = timelines.last_from(db, person_id, period.bounds)
    return _later(row, [it for it in reactions.exchanged(db, person_id, period.bounds) if not it.by_owner], False)


def last_written(db: Connection, person_id: str, period: Period = ALWAYS) -> LastContact | None:
    """The owner's last one-to-one message to them."""
    row = timelines.last_to(db, person_id, period.bounds)
    given = reactions.exchanged(db, person_id, period.bounds)
    return _later(row, [it for it in given if it.by_owner and it.is_direct], True)


def _later(row: "Row | None", given: list[reactions.Exchanged], by_owner: bool) -> LastContact | None:
    """The message, unless a reaction came on a later day."""
    if given and (not row or given[-1].at[:10] > row[0][:10]):
        last = given[-1]
        return LastContact(last.at, last.thread_id, last.chat, last.memory_id, by_owner, is_reaction=True)
    return LastContact(row[0], row[1], row[2], row[3], by_owner) if row else None


def last_contact(db: Connection, person_id: str, period: Period = ALWAYS) -> LastContact | None:
    """The later of the two."""
    both = (last_heard(db, person_id, period), last_written(db, person_id, period))
    return max(filter(None, both), key=lambda contact: contact.at, default=None)


def unanswered(db: Connection, person_id: str, period: Period = ALWAYS) -> list[LastContact]:
    """The owner's last messages to them, oldest first, if written on a later day than their last sign."""
    heard, written = last_heard(db, person_id, period), last_written(db, person_id, period)
    if not heard or not written:
        return []
    rows = timelines.written_since(db, written.thread_id, (Period(last=heard.day).bounds[1], period.bounds[1]))
    return [LastContact(at, written.thread_id, written.chat, memory_id, True) for at, memory_id in rows]


def meetings(db: Connection, person_id: str, period: Period = ALWAYS, limit: int = -1) -> list[Tagged]:
    """The clearest memory of each day on which the owner was with them, oldest first. `limit` keeps to the latest."""
    found = tagged.select(db, period.bounds, {"met": _LIKELY_MET}, person_id=person_id, limit=limit)
    theirs = [it for it in found if _shows_meeting(it, person_id)]
    clearest = {it.day: it for it in sorted(theirs, key=lambda it: it.chance("met"))}
    return [clearest[day] for day in sorted(clearest)]


def last_seen(db: Connection, person_id: str, period: Period = ALWAYS) -> Tagged | None:
    return next(reversed(meetings(db, person_id, period, _LATEST_MEETINGS)), None)


def meeting_day(memory: Tagged) -> date:
    """The day before the memory's own, if it says "yesterday" or "last night"."""
    said = phrasebook("periods").find(tokenize(memory.text))
    return add_days(memory.day, -any(hit.concept == "yesterday" for hit in said))


def _shows_meeting(memory: Tagged, person_id: str) -> bool:
    """In their chat, "saw Léa today" shows a meeting with Léa, and "lovely to see you" one with them."""
    if memory.is_quoted or memory.chance("unreal") >= _LIKELY_MET:
        return False
    if memory.partner == person_id:
        return {OWNER, person_id}.issuperset(memory.about) and len(memory.text) <= _ACCOUNT
    return memory.speaker == OWNER and person_id in memory.about


def rhythm(db: Connection, person_id: str, period: Period) -> Rhythm:
    days = timelines.direct_days(db, person_id, period.bounds)
    replies = [it.at[:10] for it in reactions.exchanged(db, person_id, period.bounds) if it.is_direct]
    in_touch = {day[0] for day in days}.union(replies)
    return Rhythm(period, sum(day[1] for day in days), len(in_touch), sum(day[2] for day in days), len(replies))


def rhythm_halves(db: Connection, person_id: str, period: Period, coverage: Coverage) -> tuple[Rhythm, Rhythm] | None:
    """The earlier and the later half of the part of `period` that their chats cover; None if under two weeks."""
    covered = timelines.direct_threads(db, person_id)
    start, end = timelines.first_day(db, covered), coverage.end_of(covered)
    if not start or not end:
        return None
    span = Period(max(period.first, date.fromisoformat(start)), min(period.last, end))
    if span.days < 14:
        return None
    earlier, later = span.halves()
    return rhythm(db, person_id, earlier), rhythm(db, person_id, later)


def _export_of(row: Row) -> tuple[str, str]:
    return row["app"], row["name"].partition("/")[0]
