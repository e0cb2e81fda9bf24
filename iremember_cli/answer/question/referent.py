"""Words of a question that stand for a person."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import TYPE_CHECKING

from iremember_cli.answer.result import Named
from iremember_cli.answer.session import Session
from iremember_cli.lang.phrases import phrasebook
from iremember_cli.lang.tokens import Token
from iremember_cli.store.people import OWNER, Person, by_id

if TYPE_CHECKING:
    from iremember_cli.lang.roles import RolePhrase

LIKELY = 0.5


@dataclass(frozen=True, slots=True)
class Referent:
    span: range  # token indexes
    people: list[Named]  # none: unknown; several: ambiguous
    partly: list[Named] = field(default_factory=list)  # whom some of the words name: Liz, in "Liz's husband"
    role: "RolePhrase | None" = None
    evidence: list[list[int]] = field(default_factory=list)  # for each of `people`, the memories that show the role
    respelt: bool = False  # found under another spelling or wording
    by_verb: bool = False  # a role that a verb asks for: "who did I live with?"
    is_pronoun: bool = False
    doubtful: Named | None = None  # the record that the words name, when `people` are who it may really be
    percent: int = 100  # then, the chance that it is the first of them

    @property
    def is_owner(self) -> bool:
        return [person.id for person in self.people] == [OWNER]


class Words:
    """A question's tokens, with what the model and lang/*/questions.toml make of them."""

    def __init__(
        self, text: str, tokens: Sequence[Token], languages: Sequence[str], dated: Iterable[int], chances: list[float]
    ) -> None:
        self.text, self.tokens, self.languages, self.dated = text, tokens, languages, set(dated)
        self.chances = chances  # that each token is part of the words for a person
        hits = phrasebook("questions").find(tokens, languages)
        self.known = self.dated | {i for hit in hits if hit.concept == "stop" for i in range(hit.first, hit.stop)}
        self.says_now = any(hit.concept in ("now", "lately") for hit in phrasebook("periods").find(tokens, languages))
        self.pronouns = [hit.stop - 1 for hit in hits if hit.concept == "pronoun"]

    def written(self, span: range) -> str:
        return self.text[self.tokens[span[0]].start : self.tokens[span[-1]].stop]

    def covering(self, start: int, end: int) -> range:
        inside = [index for index, token in enumerate(self.tokens) if token.start < end and token.stop > start]
        return range(inside[0], inside[-1] + 1) if inside else range(0)

    def capital(self, index: int) -> bool:
        return self.tokens[index].capital

    def caseless(self, index: int) -> bool:
        return self.tokens[index].caseless

    def gap_before(self, index: int) -> str:
        return self.text[self.tokens[index - 1].stop : self.tokens[index].start].strip()

    def marked(self) -> Iterator[range]:
        """The runs of words that the model takes for a person, and that hold more than small words."""
        for is_person, run in groupby(
            range(len(self.tokens)), lambda i: self.chances[i] >= LIKELY and i not in self.dated
        ):
            indexes = list(run)
            if is_person and not self.known.issuperset(indexes):
                yield range(indexes[0], indexes[-1] + 1)


def named(session: Session, person_id: str) -> list[Named]:
    """That person, unless they are gone."""
    return as_named(filter(None, [by_id(session.db, person_id)]))


def look_up(session: Session, text: str) -> list[Named]:
    from iremember_cli.people.lookup import find_people

    return as_named(find_people(session.db, text))


def as_named(people: Iterable[Person]) -> list[Named]:
    return [Named(person.id, person.name) for person in people]
