"""What is worth a reminder on a given day, and dismissing one.

Invariants: a muted person is in no reminder, and a dismissal hangs on a memory or a card, so it survives a rebuild.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from statistics import median
from typing import Literal

from iremember_cli.answer.question.period import When
from iremember_cli.answer.trend.answering import quotations
from iremember_cli.answer.trend.days_judged import judge_when
from iremember_cli.errors import NotFoundError
from iremember_cli.profiles.birthdays import birthdays
from iremember_cli.profiles.commitments import commitments_of
from iremember_cli.profiles.contact import Coverage, last_contact, last_seen, unanswered
from iremember_cli.profiles.episodes import (
    between,
    episodes_of,
    friction,
    newsworthiness,
    people_in,
    telling_memories,
    warmth,
)
from iremember_cli.profiles.lapsing import has_lapsed
from iremember_cli.profiles.news import Plan, is_called_off, plans
from iremember_cli.profiles.period import Period, add_days
from iremember_cli.profiles.tone import toned_memories
from iremember_cli.store import people, reminders, tagged, timelines
from iremember_cli.store.cipher import Connection
from iremember_cli.store.database import transaction
from iremember_cli.store.people import OWNER
from iremember_cli.store.reminders import Dismissal

Kind = Literal["birthday", "event", "promise", "silence", "shift", "on_this_day"]

DAYS_AHEAD = 14
_LETTERS: dict[Kind, str] = {
    "birthday": "b",
    "event": "e",
    "promise": "p",
    "silence": "s",
    "shift": "c",
    "on_this_day": "o",
}
_MOST: dict[str, int] = {"event": 6, "overdue": 3, "silence": 3, "shift": 2, "on_this_day": 1}
_CITED = 3
_OVERDUE_DAYS = 30  # after which even a debt is left to `irem brief` and `irem commitments`
_SILENT_DAYS, _UNANSWERED_DAYS, _FORGOTTEN_DAYS = 21, 7, 150
_USUAL_GAPS = 3  # a silence is this many times as long as is usual between the two
_DAYS_TO_BE_CLOSE = 4  # with messages, in the year before
_COOLING_DAYS, _LEAD_IN_DAYS = 45, 120
_COMPARED = 5
_NEEDED_CONFIDENCE = 0.8
_WORTH_RECALLING = 0.6


@dataclass(frozen=True, slots=True)
class Reminder:
    kind: Kind
    day: date  # when it falls; for a silence, a shift or an old memory, when it began or was written
    person_id: str | None
    memory_ids: tuple[int, ...]  # the one to quote first
    detail: str = ""  # which sentence tells it: "mine", "theirs", "unanswered"
    contact_id: int | None = None
    year: int = 0  # of a reminder that comes back every year
    weight: float = 0

    @property
    def id(self) -> str:
        return _LETTERS[self.kind] + (f"c{self.contact_id}" if self.contact_id else str(self.memory_ids[0]))

    @property
    def anchors(self) -> set[Dismissal]:
        card = [Dismissal(self.kind, None, self.contact_id, self.year)] if self.contact_id else []
        return {*card, *(Dismissal(self.kind, id_, None, self.year) for id_ in self.memory_ids)}


def reminders_for(
    db: Connection, today: date, ahead: Period | None = None, person_id: str | None = None, *, dismissed: bool = False
) -> list[Reminder]:
    """What falls in `ahead`, the soonest first, then what needs attention. `dismissed` brings those back too."""
    finder = _Finder(db, today, ahead or Period(today, add_days(today, DAYS_AHEAD)), person_id, dismissed)
    found = finder.wanted(finder.dated())
    overdue = [it for it in found if it.day < today]
    dated = [it for it in found if it.day >= today and it.kind != "event"]
    dated += _first([it for it in found if it.kind == "event"], "event")
    silences = finder.wanted(finder.silences())
    shifts = [it for it in finder.wanted(finder.shifts()) if all(it.person_id != other.person_id for other in silences)]
    return [
        *sorted(dated, key=lambda it: it.day),
        *_first(silences, "silence"),
        *_first(overdue, "overdue"),
        *_first(shifts, "shift"),
        *_first(finder.wanted(finder.anniversaries()), "on_this_day"),
    ]


def dates_ahead(db: Connection, today: date) -> list[Reminder]:
    """Every birthday, event and promise of the coming year, for a calendar."""
    finder = _Finder(db, today, Period(today, add_days(today, 366)), None, dismissed=False)
    return sorted((it for it in finder.wanted(finder.dated()) if it.day >= today), key=lambda it: it.day)


def set_dismissed(db: Connection, today: date, choices: Mapping[str, bool]) -> None:
    """Dismiss reminders by id, or with False bring them back."""
    with transaction(db):
        finder = _Finder(db, today, Period(today, add_days(today, 366)), None, dismissed=True)
        known = {it.id: it for it in (*finder.dated(), *finder.silences(), *finder.shifts(), *finder.anniversaries())}
        for id_, dismissed in choices.items():
            if id_ not in known:
                raise NotFoundError(f"There is no reminder {id_}. `irem today --all` shows the id before each.")
            (reminders.dismiss if dismissed else reminders.bring_back)(db, known[id_].anchors)


def _first(found: list[Reminder], kind: str) -> list[Reminder]:
    return sorted(found, key=lambda it: -it.weight)[: _MOST[kind]]


class _Finder:
    def __init__(self, db: Connection, today: date, ahead: Period, person_id: str | None, dismissed: bool) -> None:
        self._db, self._today, self._ahead, self._person_id = db, today, ahead, person_id
        self._people = {person.id: person for person in people.everyone(db)}
        self._muted = {person.id for person in self._people.values() if person.muted}
        self._dismissals = set() if dismissed else reminders.dismissals(db)

    def wanted(self, found: Iterable[Reminder]) -> list[Reminder]:
        kept = [it for it in found if it.person_id not in self._muted and it.anchors.isdisjoint(self._dismissals)]
        kept = [it for it in kept if self._person_id in (None, it.person_id)]
        cited = tagged.by_ids(self._db, (id_ for it in kept for id_ in it.memory_ids))
        hidden = {it.id for it in cited if it.is_private or not self._muted.isdisjoint(people_in(it))}
        return [it for it in kept if it.kind == "birthday" or hidden.isdisjoint(it.memory_ids)]

    def dated(self) -> list[Reminder]:
        """A promise or a birthday is not an event as well."""
        found = [*self._birthdays(), *self._promises()]
        return [*found, *self._events({id_ for it in found for id_ in it.memory_ids})]

    def _birthdays(self) -> Iterator[Reminder]:
        for birthday in birthdays(self._db, self._today).values():
            day = birthday.next_from(self._ahead.first)
            if day in self._ahead and birthday.person_id != OWNER:
                cited = tagged.by_ids(self._db, birthday.memory_ids)
                shown = {it.id for it in cited if not it.is_private and self._muted.isdisjoint(people_in(it))}
                ids = tuple(id_ for id_ in birthday.memory_ids if id_ in shown)
                if ids or birthday.contact_id:
                    yield Reminder("birthday", day, birthday.person_id, ids, "", birthday.contact_id, day.year)

    def _promises(self) -> Iterator[Reminder]:
        for it in commitments_of(self._db, self._person_id, self._today, as_of=self._today):
            if it.status != "open" or not it.due or OWNER not in (it.by, it.to or OWNER):
                continue
            late = (self._today - it.due).days
            if it.due in self._ahead or (0 < late <= _OVERDUE_DAYS and not has_lapsed(it, self._today)):
                other, detail = (it.to, "mine") if it.by == OWNER else (it.by, "theirs")
                yield Reminder("promise", it.due, other, (it.memory_id,), detail, weight=-late)

    def _events(self, taken: set[int]) -> Iterator[Reminder]:
        """One a person and a day. `taken` are the memories of other reminders."""
        grouped: dict[tuple[str, date], list[Plan]] = defaultdict(list)
        for plan in plans(self._db, self._today):
            involved = people_in(plan.memory)
            is_due = plan.day in self._ahead and plan.precision != "vague" and plan.memory.id not in taken
            if is_due and involved and not is_called_off(self._db, plan, self._today):
                speaker = plan.memory.speaker
                grouped[speaker if speaker and speaker != OWNER else involved[0], plan.day].append(plan)
        for (person_id, day), same in grouped.items():
            ids = tuple(plan.memory.id for plan in same[:_CITED])
            yield Reminder("event", day, person_id, ids, weight=same[0].chance)

    def silences(self) -> Iterator[Reminder]:
        """With someone close, unless the owner has seen them since."""
        db, coverage, so_far = self._db, Coverage(self._db), Period(last=self._today)
        recently = Period(add_days(self._today, -_FORGOTTEN_DAYS), self._today)
        for person_id in timelines.fallen_quiet(
            db, recently.bounds, add_days(self._today, -_UNANSWERED_DAYS).isoformat()
        ):
            waiting = unanswered(db, person_id, so_far)
            if not (contact := waiting[0] if waiting else last_contact(db, person_id, so_far)):
                continue
            silent = coverage.silent_days(contact, self._today)
            if silent < (_UNANSWERED_DAYS if waiting else _SILENT_DAYS - _UNANSWERED_DAYS):
                continue
            year = Period(add_days(contact.day, -365), contact.day)
            days = [date.fromisoformat(row[0]) for row in timelines.direct_days(db, person_id, year.bounds)]
            if len(days) < _DAYS_TO_BE_CLOSE:
                continue
            since = Period(contact.day, self._today)
            trouble = episodes_of(telling_memories(db, since, person_id), between(person_id, friction), 0.4)
            usual = median((later - earlier).days for earlier, later in pairwise(days))
            is_unusual = silent >= max(_SILENT_DAYS, _USUAL_GAPS * usual)
            if not waiting and not trouble and (not is_unusual or last_seen(db, person_id, since)):
                continue
            last = [it.memory_id for it in reversed(waiting or [contact])]
            ids = tuple(filter(None, dict.fromkeys([last[0], *(it.key.id for it in reversed(trouble)), *last])))
            if ids:
                weight = len(days) * (1 + bool(waiting) + bool(trouble)) / silent**0.5
                yield Reminder(
                    "silence", contact.day, person_id, ids[:_CITED], "unanswered" * bool(waiting), weight=weight
                )

    def shifts(self) -> Iterator[Reminder]:
        """Only those with whom there was most friction lately are compared with the months before."""
        lately = Period(add_days(self._today, -_COOLING_DAYS), self._today)
        tense = Counter(
            person_id
            for episode in episodes_of(tagged.select(self._db, lately.bounds, {"conflict": 0.2}), friction, 0.4)
            for person_id in episode.people
            if self._people[person_id].standing == "known"
        )
        for person_id, _ in tense.most_common(_COMPARED):
            history = toned_memories(self._db, person_id, Period(add_days(lately.first, -_LEAD_IN_DAYS), self._today))
            span = judge_when(history, When(lately, frozenset(), ongoing=True), self._today)
            if span.finding.direction == "worsening" and span.finding.confidence >= _NEEDED_CONFIDENCE:
                ids, _ = quotations(span.memories, span.finding, _CITED)
                yield Reminder("shift", lately.first, person_id, tuple(ids), weight=span.finding.confidence)

    def anniversaries(self) -> Iterator[Reminder]:
        """Good things written on this day of an earlier year."""
        first = timelines.first_day(self._db, timelines.all_threads(self._db))
        for year in range(int(first[:4]) if first else self._today.year, self._today.year):
            with suppress(ValueError):  # February 29
                day = self._today.replace(year=year)
                found = telling_memories(self._db, Period(day, day))
                for it in episodes_of(
                    found, lambda m: newsworthiness(m) + warmth(m) - 2 * friction(m), _WORTH_RECALLING
                ):
                    person_id = next(iter(it.people), None)
                    yield Reminder("on_this_day", day, person_id, (it.key.id,), year=self._today.year, weight=it.weight)
