"""An answer's sentences, in the language of the question."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cache

from iremember_cli import lang
from iremember_cli.answer.result import Named
from iremember_cli.profiles.period import Period
from iremember_cli.store.memories import Memory
from iremember_cli.store.people import OWNER


@cache
def sentences(language: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for topic in ("answers", "stories"):
        for table, value in lang.load(topic)[language].items():
            found |= (
                {f"{table}.{key}": text for key, text in value.items()} if isinstance(value, dict) else {table: value}
            )
    return found


@dataclass(frozen=True, slots=True)
class Wording:
    language: str

    def __call__(self, key: str, **fields: object) -> str:
        """`key` is "table.name" in lang/*/answers.toml or stories.toml."""
        return sentences(self.language)[key].format(**fields)

    def knows(self, key: str) -> bool:
        return key in sentences(self.language)

    def period(self, period: Period) -> str:
        form = "until" if period.first == date.min else "on" if period.days == 1 else "between"
        return self(f"period.{form}", first=period.first, last=period.last)

    def month(self, day: date) -> str:
        return f"{self('months').split()[day.month - 1]} {day.year}"

    def day(self, day: date) -> str:
        """With its weekday."""
        return f"{self('calendar.weekdays').split()[day.weekday()]} {day}"

    def birthday(self, value: str) -> str:
        """`value` is --MM-DD."""
        return self("calendar.day_of_year", day=int(value[5:]), month=self("months").split()[int(value[2:4]) - 1])

    def speaker(self, memory: Memory) -> str:
        return self("label.me") if memory.speaker == OWNER else memory.speaker_name

    def relation(self, relation: str, label: str, former: bool = False) -> str | None:
        """Only English has a word for each role, its `label`. None if the language has none that is true."""
        if self.language == "en":
            return label
        is_true = self.knows(f"relation.{relation}") and (not former or relation == "ex_partner")
        return self(f"relation.{relation}") if is_true else None

    def either(self, people: Iterable[Named]) -> str:
        """With their ids, since the names may be the same."""
        return self("person.either").join(f"{person.name} ({person.id})" for person in people)
