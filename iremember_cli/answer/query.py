"""A question once it is understood: what it asks for, about whom, and for which days."""

from dataclasses import dataclass

from iremember_cli.answer.question.intent import Intent
from iremember_cli.answer.question.parse import Question
from iremember_cli.answer.question.period import When
from iremember_cli.answer.question.referent import Referent
from iremember_cli.answer.result import Named
from iremember_cli.answer.wording import Wording


@dataclass(frozen=True, slots=True)
class Query:
    intent: Intent
    people: list[Named]  # whom it is about: nobody, one person, namesakes, or those to compare
    when: When | None  # None when no period was given. For the agenda, it lies ahead
    question: Question  # the words as typed, for the answers that search the text
    referent: Referent | None = None  # how the first person was named, even if nobody is known so
    person_words: str = ""
    notes: tuple[str, ...] = ()  # on how the period was read

    @property
    def person(self) -> Named | None:
        return self.people[0] if len(self.people) == 1 else None

    @property
    def say(self) -> Wording:
        """The sentences of answers, in the language of the question."""
        return self.question.say
