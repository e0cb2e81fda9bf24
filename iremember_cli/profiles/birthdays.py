"""Birthdays. A contact card settles one; otherwise the memories that state it, wish it or tell of the day vote."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from iremember_cli.profiles.due import days_named
from iremember_cli.profiles.episodes import people_in
from iremember_cli.profiles.period import DAY, add_months
from iremember_cli.profiles.statements.remark import Remark
from iremember_cli.store import reminders, tagged
from iremember_cli.store.cipher import Connection
from iremember_cli.store.people import OWNER
from iremember_cli.store.tagged import Tagged

_LEAST_CHANCE = 0.15
_FOR_THE_WORD = 0.3  # added to the reader's chance when the text has a word for birthday
_WEIGHTS = {"dated": 2.0, "relative": 1.0, "wish": 1.5, "same_day": 1.0}
_NEEDED = 0.5
_LOOK_BACK = 2  # memories, for whom a bare date is about
_CITED = 3


@dataclass(frozen=True, slots=True)
class Birthday:
    person_id: str
    value: str  # --MM-DD
    memory_ids: tuple[int, ...]  # the clearest first; none if only a card gives it
    contact_id: int | None = None

    def next_from(self, day: date) -> date:
        """That day or later. February 29 falls on the 28th in other years."""
        leap = date.fromisoformat(f"2000{self.value[1:]}")
        this_year = add_months(leap, 12 * (day.year - leap.year))
        return this_year if this_year >= day else add_months(leap, 12 * (day.year + 1 - leap.year))

    def to_json(self) -> dict[str, Any]:
        return {"value": self.value, "on_card": self.contact_id is not None, "memories": list(self.memory_ids)}


class _Vote(NamedTuple):
    weight: float
    memory_id: int
    person_id: str
    value: str


def birthday_of(db: Connection, person_id: str, as_of: date = date.max) -> Birthday | None:
    """The owner has one too. `as_of` ignores what was written later."""
    return birthdays(db, as_of, person_id).get(person_id)


def birthdays(db: Connection, as_of: date = date.max, only: str | None = None) -> dict[str, Birthday]:
    """With `only`, the others' may be missing or wrong."""
    votes: dict[tuple[str, str], list[_Vote]] = defaultdict(list)
    for vote in sorted(_votes(db, as_of, only), reverse=True):
        votes[vote.person_id, vote.value].append(vote)
    cited = {key: tuple(vote.memory_id for vote in same[:_CITED]) for key, same in votes.items()}
    totals = sorted((sum(vote.weight for vote in same), key) for key, same in votes.items())
    found = {key[0]: Birthday(*key, cited[key]) for total, key in totals if total >= _NEEDED}
    for person_id, contact_id, value in reminders.card_birthdays(db):
        found[person_id] = Birthday(person_id, value, cited.get((person_id, value), ()), contact_id)
    return found


def _votes(db: Connection, as_of: date, only: str | None) -> Iterator[_Vote]:
    for memory in tagged.with_tag(db, "birthday", _LEAST_CHANCE):
        is_anothers = (memory.about or memory.partner) and only not in (None, OWNER, *people_in(memory))
        if memory.day > as_of or memory.is_quoted or is_anothers:
            continue
        remark = Remark(memory.text)
        cues = _cues(remark)
        chance = min(memory.chance("birthday") + _FOR_THE_WORD * bool(cues & {"word", "wish", "mine", "yours"}), 1)
        if chance < _FOR_THE_WORD:
            continue
        if (when := _day(remark, memory, cues)) and (person_id := _whose(db, memory, cues, when[1])):
            weight = chance * _WEIGHTS[when[1]] * (1 - memory.chance("unreal"))
            yield _Vote(weight, memory.id, person_id, f"--{when[0]:%m-%d}")


def _cues(remark: Remark) -> set[str]:
    """The concepts of lang/*/birthdays.toml. A sentence that starts "Turned 40" has left out its "I"."""
    hits = remark.find("birthdays")
    return {"mine" if hit.concept == "turning" and not hit.first else hit.concept for hit in hits}


def _day(remark: Remark, memory: Tagged, cues: set[str]) -> tuple[date, str] | None:
    """The day, and which key of _WEIGHTS says how it is known."""
    named = days_named(remark, memory.day)
    if named and named[0].precision == "dated":
        return named[0].day, "dated"
    times = {hit.concept.partition(".")[0] for hit in remark.find("periods")}
    if "yearly" in times:  # the wishes of the new year or of a feast
        return None
    if "yesterday" in times:
        return memory.day - DAY, "relative"
    if "not_the_day" in cues and "today" not in times:
        return None
    if "wish" in cues:
        return memory.day, "wish"
    if named:
        return (named[0].day, "relative") if named[0].precision == "relative" else None
    # Most talk of a birthday in a chat is about the present or the party.
    return None if memory.in_chat and cues & {"word", "mine", "yours"} else (memory.day, "same_day")


def _whose(db: Connection, memory: Tagged, cues: set[str], basis: str) -> str | None:
    listener = memory.partner if memory.speaker == OWNER else OWNER if memory.partner else None
    named = [person_id for person_id in memory.about if person_id != memory.speaker]
    if "mine" in cues and "wish" not in cues:
        return memory.speaker
    if "yours" in cues and listener:
        return listener
    if named:
        return named[0]
    if basis == "wish":
        return listener if memory.in_chat else None
    if basis == "same_day" and memory.in_chat:
        return None
    before = [it for it in tagged.around(db, memory, _LOOK_BACK) if it.order < memory.order and it.day == memory.day]
    for earlier in reversed(before):
        if earlier.about and earlier.chance("birthday"):
            return earlier.about[0]
    if "you" in cues and listener:
        return listener
    # "Gran's birthday" is not the writer's, even if Gran was not recognised.
    return None if "word" in cues and basis == "same_day" else memory.speaker
