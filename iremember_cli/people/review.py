"""Doubtful pairs, which stay two people until the user or the judge says otherwise."""

from dataclasses import dataclass

from iremember_cli.store import doubts, people
from iremember_cli.store.cipher import Connection

_MEMORIES_A_SIDE = 3
# With one of these against it, only the user may merge a pair.
FORBIDDING = frozenset({"several_candidates", "two_cards", "two_accounts", "other_role", "says_it"})


@dataclass(frozen=True, slots=True)
class Side:
    id: str
    name: str
    aliases: tuple[str, ...]
    roles: tuple[str, ...]  # in the owner's life
    memory_ids: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Pair:
    first: Side
    second: Side
    likelihood: float  # from the rules, 0..1
    supports: tuple[str, ...]  # reason codes, which people.reasons words
    objections: tuple[str, ...]
    fingerprint: str  # changes when the evidence does
    judge_score: float | None
    judged: bool  # on this very evidence

    @property
    def forbidden(self) -> bool:
        return not FORBIDDING.isdisjoint(self.objections)


def pending_pairs(db: Connection, person_id: str | None = None, limit: int | None = None) -> list[Pair]:
    """Most valuable first: the likelier the pair and the more memories it would join."""
    sides: dict[str, Side] = {}
    pairs = []
    only = people.by_id(db, person_id) if person_id else None  # a merge may have redirected the id
    for row in doubts.queue(db, only.id if only else person_id, limit):
        for id_ in (row.first_id, row.second_id):
            sides[id_] = sides.get(id_) or _side(db, id_)
        pairs.append(
            Pair(
                sides[row.first_id],
                sides[row.second_id],
                row.likelihood,
                tuple(row.supports.split()),
                tuple(row.objections.split()),
                row.fingerprint,
                row.judge_score,
                row.judged_fingerprint == row.fingerprint,
            )
        )
    return pairs


def _side(db: Connection, person_id: str) -> Side:
    person = people.by_id(db, person_id)
    assert person
    return Side(
        person.id,
        person.name,
        tuple(alias.text for alias in people.aliases(db, person_id)),
        tuple(doubts.roles_of(db, person_id)),
        tuple(people.memories_of(db, person_id, _MEMORIES_A_SIDE)),
    )
