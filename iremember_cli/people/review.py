"""Doubtful pairs, which stay two people until the user or the judge says otherwise."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice

from iremember_cli.store import doubts, evidence, people
from iremember_cli.store.cipher import Connection
from iremember_cli.store.people import OWNER

_MEMORIES_A_SIDE = 3
_MOST_CANDIDATES = 4
# With one of these against it, only the user may merge a pair.
FORBIDDING = frozenset({"several_candidates", "two_cards", "two_accounts", "other_role", "other_title"})


@dataclass(frozen=True, slots=True)
class Side:
    id: str
    name: str
    aliases: tuple[str, ...]
    roles: tuple[str, ...]  # in the owner's life
    memory_ids: tuple[int, ...]  # a few that show who it is
    memories: int  # that mention them, and messages that they wrote


@dataclass(frozen=True, slots=True)
class Pair:
    first: Side
    second: Side
    likelihood: float  # from the scorer, 0..1
    supports: tuple[str, ...]  # reason codes, which people.reasons words
    objections: tuple[str, ...]
    fingerprint: str  # changes when the evidence does
    judge_score: float | None  # the likelihood once the judge's answer is weighed in
    judged: bool  # on this very evidence

    @property
    def forbidden(self) -> bool:
        return not FORBIDDING.isdisjoint(self.objections)


@dataclass(frozen=True, slots=True)
class Candidate:
    side: Side
    pair: Pair

    @property
    def chance(self) -> float:
        return self.pair.likelihood if self.pair.judge_score is None else self.pair.judge_score


@dataclass(frozen=True, slots=True)
class Unplaced:
    """A record such as "my sister" or "Tito", with the better established people whom it may mean."""

    subject: Side
    candidates: tuple[Candidate, ...]  # the likeliest first

    @property
    def worth(self) -> float:
        """How many memories an answer can be expected to bring to the right person."""
        return sum(it.chance * max(min(self.subject.memories, it.side.memories), 1) for it in self.candidates)


def pending_pairs(db: Connection, person_id: str | None = None) -> list[Pair]:
    """Most valuable first: the likelier the pair and the more memories it would join."""
    side = cache(partial(side_of, db))
    return [_pair(row, side) for row in _queue(db, person_id)]


def unplaced(db: Connection, person_id: str | None = None, limit: int | None = None) -> Iterator[Unplaced]:
    """The same queue, with the pairs of one record put together."""
    side = cache(partial(side_of, db))
    standing = cache(lambda id_: (id_ == OWNER, evidence.presence(db, id_), id_))
    by_subject: dict[str, list[doubts.Doubt]] = {}
    for row in _queue(db, person_id):
        by_subject.setdefault(min(row.first_id, row.second_id, key=standing), []).append(row)
    for id_, rows in islice(by_subject.items(), limit):
        pairs = (_pair(row, side) for row in rows)
        candidates = (Candidate(pair.second if pair.first.id == id_ else pair.first, pair) for pair in pairs)
        yield Unplaced(side(id_), tuple(sorted(candidates, key=lambda it: -it.chance)[:_MOST_CANDIDATES]))


def side_of(db: Connection, person_id: str) -> Side:
    person = people.by_id(db, person_id)
    assert person
    return Side(
        person.id,
        person.name,
        tuple(alias.text for alias in people.aliases(db, person.id)),
        tuple(doubts.roles_of(db, person.id)),
        tuple(people.memories_of(db, person.id, _MEMORIES_A_SIDE)),
        evidence.presence(db, person.id).memories,
    )


def _queue(db: Connection, person_id: str | None) -> list[doubts.Doubt]:
    only = people.by_id(db, person_id) if person_id else None  # a merge may have redirected the id
    return doubts.queue(db, only.id if only else person_id, None)


def _pair(row: doubts.Doubt, side: Callable[[str], Side]) -> Pair:
    return Pair(
        side(row.first_id),
        side(row.second_id),
        row.likelihood,
        tuple(row.supports.split()),
        tuple(row.objections.split()),
        row.fingerprint,
        row.judge_score,
        row.judged_fingerprint == row.fingerprint,
    )
