"""An answer's sentences, in the language of the question."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from iremember_cli import lang
from iremember_cli.answer.result import Named
from iremember_cli.profiles.period import Period


@dataclass(frozen=True, slots=True)
class Wording:
    language: str

    def __call__(self, key: str, **fields: object) -> str:
        """`key` is "table.name" in lang/*/answers.toml."""
        table, _, name = key.partition(".")
        template: str = lang.load("answers")[self.language][table][name]
        return template.format(**fields)

    def knows(self, key: str) -> bool:
        table, _, name = key.partition(".")
        return name in lang.load("answers")[self.language][table]

    def period(self, period: Period) -> str:
        form = "until" if period.first == date.min else "on" if period.days == 1 else "between"
        return self(f"period.{form}", first=period.first, last=period.last)

    def month(self, day: date) -> str:
        return f"{lang.load('answers')[self.language]['months'].split()[day.month - 1]} {day.year}"

    def either(self, people: Iterable[Named]) -> str:
        """With their ids, since the names may be the same."""
        return self("person.either").join(f"{person.name} ({person.id})" for person in people)
