"""The mentions and roles of a passage, from its references once their names and roles have been given to people."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby

from iremember_cli.lang.role_kinds import KINDS, with_gender
from iremember_cli.people.mentions.reference import ADDRESS, FORMER, POSSESSOR, SELF, TAG, TIED, Reference
from iremember_cli.people.pronouns import antecedent
from iremember_cli.people.resolve.scorer import Scorer
from iremember_cli.store.people import OWNER


@dataclass
class Links:
    scorer: Scorer
    genders: Mapping[str, str | None]
    speakers: Mapping[int, str | None]  # by account
    partners: Mapping[int, str | None]  # by direct chat
    memory_ids: set[int] = field(default_factory=set)
    mentions: dict[tuple[int, int, str], tuple[int, str]] = field(default_factory=dict)
    roles: dict[tuple[int, str, str, str], tuple[int, str]] = field(default_factory=dict)

    def add(self, refs: Iterable[Reference]) -> None:
        for _, passage in groupby(refs, lambda ref: ref.passage):
            earlier: list[Reference] = []
            for ref in passage:
                self.memory_ids.add(ref.memory_id)
                if ref.kind == "pronoun" and not ref.person_id:
                    present = (OWNER, self.speakers.get(ref.account_id), self.partners.get(ref.thread_id))
                    ref.person_id = antecedent(self.scorer, ref, earlier, self.genders, present)
                earlier.append(ref)
                if ref.person_id:
                    self._link(ref, ref.person_id)

    def _link(self, ref: Reference, person_id: str) -> None:
        # "Liz's husband was rude" says nothing of Liz, and "it's Sam" is by Sam rather than about him.
        introduces = ref.marks & SELF and (ref.kind == "role" or person_id == self.speakers.get(ref.account_id))
        if not ref.marks & (TAG | POSSESSOR) and not introduces:
            how = "address" if ref.marks & ADDRESS else ref.kind
            self.mentions.setdefault((ref.memory_id, ref.start, person_id), (ref.stop, how))
        if ref.kind != "role" or not ref.possessor_id or ref.possessor_id == person_id:
            return
        facts = (bool(ref.marks & FORMER), "stated" if ref.marks & (TIED | ADDRESS | SELF) else "used")
        self._role((ref.memory_id, person_id, ref.possessor_id, ref.key), facts)
        if person_id == OWNER and (inverse := KINDS[ref.key].inverse):
            self._role(
                (ref.memory_id, ref.possessor_id, OWNER, with_gender(inverse, self.genders[ref.possessor_id])), facts
            )

    def _role(self, key: tuple[int, str, str, str], facts: tuple[int, str]) -> None:
        if facts[1] == "stated" or key not in self.roles:
            self.roles[key] = facts

    def mention_rows(self) -> Iterator[tuple[object, ...]]:
        return ((*key, *rest) for key, rest in self.mentions.items())

    def role_rows(self) -> Iterator[tuple[object, ...]]:
        return ((*key, *rest) for key, rest in self.roles.items())
