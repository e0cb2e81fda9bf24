"""Stable traits: said of a person on at least two days, once at least in so many words, and more often than denied."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from iremember_cli.profiles.edges import grouped
from iremember_cli.profiles.period import Period
from iremember_cli.store import claims
from iremember_cli.store.cipher import Connection

_LEAST_DAYS = 2


@dataclass(frozen=True, slots=True)
class Trait:
    words: tuple[str, ...]  # every form it was written in, in any language
    memory_ids: tuple[int, ...]  # one a day, oldest first

    @property
    def label(self) -> str:
        return " / ".join(self.words)

    def to_json(self) -> dict[str, Any]:
        return {"words": list(self.words), "memories": list(self.memory_ids)}


def traits_of(db: Connection, person_id: str, as_of: date = date.max) -> list[Trait]:
    """The most often stated first."""
    found = []
    for evidence in grouped(claims.traits(db, person_id, Period(last=as_of).bounds[1]), lambda item: item.value):
        stated = [item for item in evidence if not item.ended]
        days = {item.day: item.memory_id for item in sorted(stated, key=lambda item: item.firm) if item.day}
        denials = {item.day for item in evidence if item.ended}
        if len(days) >= _LEAST_DAYS and len(days) > len(denials) and any(item.firm for item in stated):
            words = tuple(dict.fromkeys(item.written for item in stated))
            found.append(Trait(words, tuple(days[day] for day in sorted(days))))
    return sorted(found, key=lambda trait: (-len(trait.memory_ids), trait.words))
