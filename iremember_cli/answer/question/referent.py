"""Words of a question that stand for a person."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from iremember_cli.answer.result import Named
from iremember_cli.answer.session import Session
from iremember_cli.lang.phrases import Hit
from iremember_cli.lang.tokens import Token
from iremember_cli.store.people import OWNER, Person, by_id

if TYPE_CHECKING:
    from iremember_cli.lang.roles import RolePhrase


@dataclass(frozen=True, slots=True)
class Referent:
    span: range  # token indexes
    people: list[Named]  # none: unknown; several: ambiguous
    partly: list[Named] = field(default_factory=list)  # whom some of the words name: Liz, in "Liz's husband"
    role: "RolePhrase | None" = None
    evidence: list[list[int]] = field(default_factory=list)  # for each of `people`, the memories that show the role
    respelt: bool = False  # found under another spelling
    by_verb: bool = False  # a role that a verb asks for: "who did I live with?"

    @property
    def is_owner(self) -> bool:
        return [person.id for person in self.people] == [OWNER]


class Words:
    """A question's tokens, with what the word lists make of them."""

    def __init__(self, text: str, tokens: Sequence[Token], cues: Sequence[Hit], dated: Iterable[int]) -> None:
        self.text, self.tokens, self.cues, self.dated = text, tokens, cues, set(dated)
        self.known = self.dated | {index for cue in cues for index in range(cue.first, cue.stop)}

    def written(self, span: range) -> str:
        return self.text[self.tokens[span[0]].start : self.tokens[span[-1]].stop]

    def covering(self, start: int, end: int) -> range:
        inside = [index for index, token in enumerate(self.tokens) if token.start < end and token.stop > start]
        return range(inside[0], inside[-1] + 1) if inside else range(0)

    def capital(self, index: int) -> bool:
        return self.text[self.tokens[index].start].isupper()

    def caseless(self, index: int) -> bool:
        letter = self.text[self.tokens[index].start]
        return letter.isalpha() and letter.upper() == letter.lower()

    def gap_before(self, index: int) -> str:
        return self.text[self.tokens[index - 1].stop : self.tokens[index].start].strip()

    def follows(self, index: int, *concepts: str) -> bool:
        return any(cue.stop == index and cue.concept in concepts for cue in self.cues)

    def starts(self, index: int, *concepts: str) -> bool:
        return any(cue.first == index and cue.concept in concepts for cue in self.cues)


def named(session: Session, person_id: str) -> list[Named]:
    """That person, unless they are gone."""
    return as_named(filter(None, [by_id(session.db, person_id)]))


def look_up(session: Session, text: str) -> list[Named]:
    from iremember_cli.people.lookup import find_people

    return as_named(find_people(session.db, text))


def as_named(people: Iterable[Person]) -> list[Named]:
    return [Named(person.id, person.name) for person in people]
