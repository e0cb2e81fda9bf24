"""What a person is to the owner: a role that the text states, else one that follows from relatives or from wording."""

from collections import Counter, defaultdict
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
from iremember_cli.profiles.statements.remark import Remark
from iremember_cli.store import company, cues, doubts
from iremember_cli.store.cipher import Connection

# Where someone has two roles, how much more a day's evidence for one says than "friend" does.
_TELLING = {
    **dict.fromkeys((*FAMILY, "partner", "ex_partner"), 6),
    **dict.fromkeys(("manager", "business_partner", "housemate"), 4),
    **dict.fromkeys(("client", "neighbour", "colleague"), 2),
}
# Days on which a kind of wording must occur before a relation is inferred from it, and what each such day weighs.
_HINTS = {
    "partner": (4, 6),
    "sibling": (3, 6),
    "housemate": (3, 6),
    "neighbour": (2, 8),
    "client": (2, 6),
    "colleague": (2, 4),
    "friend": (2, 3),
}
_GROUP = 16  # the weight of writing in a chat called "Family" or "Work"
_COMPANY = 10  # the same for a group where the others are family, or colleagues
_INTRODUCED = 24
_CALLED = 12  # of a day on which the role is used loosely of them: "what a client!"
_CIRCLES = {
    **dict.fromkeys(FAMILY, "relative"),
    **dict.fromkeys(("colleague", "manager", "business_partner"), "colleague"),
    **{relation: relation for relation in ("friend", "housemate", "neighbour")},
}
_BETWEEN_THEM = ("partner", "sibling")  # "my love" and "Mum says" count only in their own chat
_LEAD = 1.25  # over the next likeliest relation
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
    return _through_relatives(ties_of(db, person_id, as_of), owner_ties) or _from_wording(
        db, person_id, owner_ties, as_of
    )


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


def _from_wording(db: Connection, person_id: str, owner_ties: Sequence[Edge], as_of: date) -> Relation | None:
    bounds = Period(last=as_of).bounds
    by_day: dict[str, dict[str, int]] = defaultdict(dict)
    called: dict[str, dict[str, int]] = defaultdict(dict)
    for cue, memory_id, day, direct in cues.hints(db, person_id, bounds):
        word = cue.partition(".")[2]
        if cue.startswith(cues.CALLED):
            called[relation_of(word)].setdefault(day, memory_id)
        elif direct or word not in _BETWEEN_THEM:
            by_day[word].setdefault(day, memory_id)
    weights = Counter({relation: len(days) * _HINTS[relation][1] for relation, days in by_day.items()})
    enough = {relation for relation, days in by_day.items() if len(days) >= _HINTS[relation][0]}
    for relation, days in called.items():
        by_day[relation] |= days
        weights[relation] += _CALLED * len(days)
        enough.add(relation)
    for edge in _introduced_with(db, person_id, owner_ties):
        relation = relation_of(edge.relation, former=not edge.current)
        by_day[relation][edge.subject] = edge.began_by or edge.memory_ids[0]
        weights[relation] += _INTRODUCED
        enough.add(relation)
    for title, memory_id, thread_id, _ in company.groups(db, person_id, bounds):
        named = _named_for(title)
        for relation in named or _circle(company.writing_in(db, thread_id, bounds), owner_ties):
            by_day[relation][title] = memory_id
            weights[relation] += _GROUP if named else _COMPANY
            enough.add(relation)
    if "sibling" in enough:
        weights["sibling"] += weights.pop("relative", 0)
    (relation, weight), (_, second) = [*weights.most_common(2), ("", 0), ("", 0)][:2]
    if relation not in enough or weight < _LEAD * second:
        return None
    return Relation(relation, None, False, "wording", tuple(by_day[relation].values())[-_CITED:])


def _introduced_with(db: Connection, person_id: str, owner_ties: Sequence[Edge]) -> list[Edge]:
    """Unnamed relatives and partners who first came up beside their name, and wait in the review as maybe them."""
    pairs = (pair for pair in doubts.queue(db, person_id, None) if "introduced_together" in pair.supports.split())
    others = {id_ for pair in pairs for id_ in (pair.first_id, pair.second_id)}
    close = {*FAMILY, "partner"}  # whom a diary calls by role and by name in turn
    return [edge for edge in owner_ties if edge.subject in others and relation_of(edge.relation) in close]


def _named_for(title: str) -> list[str]:
    concepts = {hit.concept for hit in Remark(title).find("relations")}
    return sorted(concept.removeprefix("group.") for concept in concepts if concept.startswith("group."))


def _circle(members: set[str], owner_ties: Sequence[Edge]) -> list[str]:
    """What a group's members are, if all with a known role are of one circle. A partner is in every circle."""
    relations = {relation_of(edge.relation) for edge in owner_ties if edge.subject in members} - {"partner"}
    circles = {_CIRCLES.get(relation, relation) for relation in relations}
    return list(circles & set(_CIRCLES.values())) if len(circles) == 1 else []
