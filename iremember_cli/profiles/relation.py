"""What a person is to the owner: a role that the text states, else one that follows from relatives, else a guess."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

from iremember_cli.lang.role_kinds import FAMILY, KINDS
from iremember_cli.lang.roles import relation_of
from iremember_cli.people.given_roles import GivenRole, given_roles
from iremember_cli.profiles.edges import Edge
from iremember_cli.profiles.graph import ties_of
from iremember_cli.profiles.labels import role_label
from iremember_cli.profiles.period import Period
from iremember_cli.profiles.relation_guess import acquaintance_with, guess
from iremember_cli.store.cipher import Connection

# Where someone has two roles, how much more a day's evidence for one says than "friend" does.
_TELLING = {
    **dict.fromkeys((*FAMILY, "partner", "ex_partner"), 6),
    **dict.fromkeys(("manager", "business_partner", "housemate"), 4),
    **dict.fromkeys(("client", "neighbour", "colleague"), 2),
}
_CITED = 3


@dataclass(frozen=True, slots=True)
class Relation:
    relation: str  # partner, ex_partner, parent, ..., other
    role: str | None  # the finer word, such as 'sister' or 'accountant'
    former: bool
    basis: Literal["user", "stated", "relatives", "wording"]
    memory_ids: tuple[int, ...]

    @property
    def label(self) -> str:
        return f"{'former ' if self.former else ''}{role_label(self.role or self.relation)}"

    def to_json(self) -> dict[str, Any]:
        return {
            "relation": self.relation,
            "role": self.role,
            "former": self.former,
            "basis": self.basis,
            "memories": list(self.memory_ids),
        }


def relation_to_owner(
    db: Connection, person_id: str, owner_ties: Sequence[Edge], as_of: date = date.max
) -> Relation | None:
    """`owner_ties` are graph.ties_of the owner on that day."""
    if given := given_roles(db).get(person_id):
        return given_relation(given)
    theirs = [edge for edge in owner_ties if edge.subject == person_id]
    if theirs:
        return stated_relation(theirs)
    return _through_relatives(ties_of(db, person_id, as_of), owner_ties) or _guessed(db, person_id, owner_ties, as_of)


def given_relation(given: GivenRole) -> Relation:
    return Relation(relation_of(given.role, former=given.former), given.role, given.former, "user", ())


def stated_relation(theirs: Sequence[Edge]) -> Relation:
    """From one person's roles in the owner's life."""
    lasting = [edge for edge in theirs if edge.current or relation_of(edge.relation) == "partner"]
    if not lasting:
        return _stated(max(theirs, key=lambda edge: edge.last or date.min))
    # A spell that began again says more than the one that ended.
    latest = {relation_of(edge.relation): edge for edge in sorted(lasting, key=lambda edge: edge.current)}
    return _stated(max(latest.values(), key=_weight))


def _weight(edge: Edge) -> float:
    return _TELLING.get(relation_of(edge.relation), 1) * (len(edge.days) + 1)


def _stated(edge: Edge) -> Relation:
    relation = relation_of(edge.relation, former=not edge.current)
    if not edge.current and relation != "ex_partner":
        relation = "colleague" if relation == "manager" else "other"
    cited = (*edge.memory_ids[: _CITED - 1], edge.ended_by or edge.memory_ids[-1])
    return Relation(relation, edge.relation, not edge.current, "stated", tuple(dict.fromkeys(cited)))


def _through_relatives(their_ties: Sequence[Edge], owner_ties: Sequence[Edge]) -> Relation | None:
    """My mother's son is my sibling, and my sister's husband a relative."""
    close = (*FAMILY, "partner")
    mine = {edge.subject: edge for edge in owner_ties if edge.current and KINDS[edge.relation].relation in close}
    found = []
    for edge in their_ties:
        if edge.current and edge.subject in mine and KINDS[edge.relation].relation in close:
            link = mine[edge.subject]
            shares_parent = KINDS[edge.relation].relation == KINDS[link.relation].relation == "parent"
            cited = tuple(dict.fromkeys((edge.memory_ids[0], link.memory_ids[0])))
            found.append(Relation("sibling" if shares_parent else "relative", None, False, "relatives", cited))
    return max(found, key=lambda relation: relation.relation == "sibling", default=None)


def _guessed(db: Connection, person_id: str, owner_ties: Sequence[Edge], as_of: date) -> Relation | None:
    found = guess(acquaintance_with(db, person_id, stated_relations(owner_ties), Period(last=as_of).bounds))
    return Relation(found[0], None, False, "wording", found[1]) if found else None


def stated_relations(owner_ties: Sequence[Edge]) -> dict[str, str]:
    return {edge.subject: _stated(edge).relation for edge in sorted(owner_ties, key=lambda edge: edge.current)}
