"""The user's corrections. Each adds one decision and derives again, so `undo` has only to take the decision away."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from iremember_cli.errors import NotFoundError, UsageError
from iremember_cli.lang.phones import normal_phone, same_phone
from iremember_cli.people.given_roles import GivenRole
from iremember_cli.people.lookup import Person
from iremember_cli.people.mentions.reference import TAG, TIED, Reference
from iremember_cli.people.relabel import relabel
from iremember_cli.people.review import Pair
from iremember_cli.store import decisions, people, people_lists, person_ids, references
from iremember_cli.store.cipher import Connection
from iremember_cli.store.database import transaction
from iremember_cli.store.decisions import Anchor, Decision
from iremember_cli.store.people import OWNER
from iremember_cli.text import WORD, fold

_LONGEST_NAME = 100
_ANCHORS_A_FORM = 3


@dataclass(frozen=True)
class Corrections:
    db: Connection
    derive: Callable[[Connection], object]  # it also refreshes profiles, which this package knows nothing of

    def merge(self, first: Person, second: Person, *, overrule: bool = False) -> Person:
        if first.id == second.id:
            raise UsageError(f"Those are already one person, {first.id}.")
        with transaction(self.db):
            if not overrule and self._held_apart_through_others(first, second):
                raise UsageError(
                    f"This would join two people who, you said, are different (see `irem people why {first.id}`). "
                    "Nothing was changed; add --overrule if you have changed your mind."
                )
            self._decide("same", [self._anchors(first), self._anchors(second)])
            return self._person(first.id)

    def keep_apart(self, first: Person, second: Person) -> None:
        if first.id == second.id:
            raise UsageError(f"Those are one person now, {first.id}. To part them: irem people split {first.id}")
        self._decide("different", [self._anchors(first), self._anchors(second)])

    def give_role(self, person: Person, given: GivenRole) -> None:
        self._decide("relation", [self._anchors(_not_owner(person))], text=given.text)

    def leave_unmerged(self, pairs: Sequence[Pair], *, is_sure: bool) -> None:
        """One decision a pair. Those that the user is unsure of come back when there is new evidence."""
        with transaction(self.db):
            for pair in pairs:
                sides = [self._anchors(self._person(side.id)) for side in (pair.first, pair.second)]
                kind, fingerprint = ("different", None) if is_sure else ("unsure", pair.fingerprint)
                decisions.add(self.db, kind, sides, fingerprint=fingerprint)
            self.derive(self.db)

    def split_alias(self, person: Person, alias: str) -> Person:
        """Every use of the alias becomes someone else, with any sender or card of that name."""
        wanted = fold(alias)
        refs = self._refs(person)
        records = people_lists.records_of(self.db, person.id)
        keys = {ref.key for ref in refs if fold(ref.text) == wanted}
        leaving = [anchor for anchor, name in records if fold(name) == wanted or _same_number(name, alias)]
        leaving += _form_anchors(ref for ref in refs if ref.key in keys)
        if not leaving:
            raise NotFoundError(
                f'No sender, card or memory calls {person.id} "{alias}". See `irem people why {person.id}`; '
                "`irem people alias remove` drops an alias that you added."
            )
        shared = references.shared_keys(self.db, person.id)
        others = [ref for ref in refs if ref.key not in keys]
        staying = [anchor for anchor, _ in records if anchor not in leaving]
        staying += _form_anchors(ref for ref in others if ref.kind == "name" and ref.key not in shared)
        return self._split(person, leaving, staying or _form_anchors(others))

    def split_memories(self, person: Person, memory_ids: Sequence[int]) -> Person:
        """What these memories say of the person is about someone else."""
        leaving = []
        for memory_id in memory_ids:
            if not (mentions := people_lists.mentions_in(self.db, person.id, memory_id)):
                raise NotFoundError(
                    f"Memory {memory_id} does not speak of {person.id}. To split off a sender, give --alias."
                )
            leaving += mentions
        staying = [anchor for anchor in self._anchors(person) if anchor.memory_id not in memory_ids]
        others = (ref for ref in self._refs(person) if ref.memory_id not in memory_ids)
        return self._split(person, leaving, staying or _form_anchors(others))

    def rename(self, person: Person, name: str) -> Person:
        self._relabel(person, "rename", _typed_name(name))
        return self._person(person.id)

    def add_alias(self, person: Person, alias: str) -> None:
        alias = _typed_name(alias)
        for other in people.by_alias(self.db, fold(alias)):
            if other.id == person.id:
                raise UsageError(f'"{alias}" is already an alias of {person.id}.')
            if other.standing != "mentioned":
                raise UsageError(
                    f'"{alias}" is an alias of {other.id}. '
                    f"If they are one person: irem people merge {person.id} {other.id}"
                )
        self._decide("alias", [self._anchors(person)], text=alias)

    def remove_alias(self, person: Person, alias: str) -> None:
        """Its uses then mean nobody."""
        theirs = [known.text for known in people.aliases(self.db, person.id)]
        text = next((text for text in theirs if fold(text) == fold(alias)), None)
        if not text:
            raise NotFoundError(f'"{alias}" is not an alias of {person.id}.')
        if len(theirs) == 1 and person.id != OWNER:
            raise UsageError(f'"{text}" is the only name of {person.id}. If it is not a person: irem people ignore')
        self._decide("unalias", [self._anchors(person)], text=text)

    def ignore(self, person: Person) -> None:
        self._decide("ignore", [self._anchors(_not_owner(person))])

    def mute(self, person: Person, *, muted: bool) -> None:
        if bool(_not_owner(person).muted) != muted:
            self._relabel(person, "mute" if muted else "unmute")

    def undo(self) -> tuple[Decision, list[str]]:
        """Take back the latest correction. Returns it with the names on its sides."""
        with transaction(self.db):
            undoable = [decision for decision in decisions.all_decisions(self.db) if decision.undoable]
            if not undoable:
                raise NotFoundError("There is no correction to undo. Forgetting clears the undo history.")
            names = [people_lists.at_anchor(self.db, side[0])[1] for side in undoable[-1].sides if side]
            decisions.delete(self.db, undoable[-1].id)
            self.derive(self.db)
        return undoable[-1], names

    def _split(self, person: Person, leaving: list[Anchor], staying: list[Anchor]) -> Person:
        staying = [Anchor("owner")] if person.id == OWNER else staying
        if not staying:
            raise UsageError(
                f"That is all there is of {person.id}, so nothing would be left. Try `irem people rename`."
            )
        with transaction(self.db):
            person_ids.move_home(self.db, person.id, staying[0])
            self._decide("different", [leaving, staying])
            other, _ = people_lists.at_anchor(self.db, leaving[0])
            if other in (None, person.id):
                raise UsageError(f"That cannot be split from {person.id}. Nothing was changed.")
            return self._person(other or "")

    def _held_apart_through_others(self, first: Person, second: Person) -> bool:
        """Taking back one's own split is a plain merge; getting round it by way of a third person is not."""
        pair = {first.id, second.id}
        parted = False
        for decision in reversed(decisions.all_decisions(self.db)):
            if decision.author != "user" or not all(decision.sides):
                continue
            sides = {people_lists.at_anchor(self.db, side[0])[0] for side in decision.sides}
            if decision.kind == "different" and sides == pair:
                return parted
            parted = parted or (decision.kind == "same" and sides <= pair)
        return False

    def _decide(self, kind: str, sides: list[list[Anchor]], text: str | None = None) -> None:
        with transaction(self.db):
            decisions.add(self.db, kind, sides, text=text)
            self.derive(self.db)

    def _relabel(self, person: Person, kind: str, text: str | None = None) -> None:
        with transaction(self.db):
            decisions.add(self.db, kind, [self._anchors(person)], text=text)
            if not relabel(self.db, person, kind, text):
                self.derive(self.db)

    def _anchors(self, person: Person) -> list[Anchor]:
        return [Anchor("owner")] if person.id == OWNER else decisions.anchors_of(self.db, person.id)

    def _refs(self, person: Person) -> list[Reference]:
        refs = (Reference(*row) for row in references.of_person(self.db, person.id))
        return [ref for ref in refs if ref.key and not ref.marks & TAG]

    def _person(self, person_id: str) -> Person:
        if not (person := people.by_id(self.db, person_id)):
            raise NotFoundError(f"{person_id} is no longer in the store.")
        return person


def _form_anchors(refs: Iterable[Reference]) -> list[Anchor]:
    """A few uses of each form, counting a name said with a role as a form of its own."""
    forms: dict[tuple[str, int], list[Anchor]] = {}
    for ref in refs:
        anchors = forms.setdefault((ref.key, ref.marks & TIED), [])
        if len(anchors) < _ANCHORS_A_FORM:
            anchors.append(Anchor(ref.kind, None, None, ref.memory_id, ref.start, ref.stop))
    return [anchor for anchors in forms.values() for anchor in anchors]


def _same_number(a: str, b: str) -> bool:
    first, second = normal_phone(a), normal_phone(b)
    return bool(first and second and same_phone(first, second))


def _typed_name(text: str) -> str:
    text = " ".join(text.split())
    if not WORD.search(text) or len(text) > _LONGEST_NAME or not text.isprintable():
        raise UsageError(f"A name needs a letter, no control characters and at most {_LONGEST_NAME} characters.")
    return text


def _not_owner(person: Person) -> Person:
    if person.id == OWNER:
        raise UsageError("That is you, the owner of this store.")
    return person
