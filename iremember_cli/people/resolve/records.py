"""Nodes, which are senders, cards and ways of naming someone, and the clusters of records that are one person.

Invariant: two clusters that the user has held apart are never joined, whatever the route.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cached_property
from heapq import nsmallest
from typing import NamedTuple, Self, TypeVar

from iremember_cli.people.mentions.reference import ADDRESS, MET, TIED, Reference
from iremember_cli.people.names.forms import Name
from iremember_cli.store.decisions import Anchor

T = TypeVar("T")
_ANCHORS_A_NODE = 3
_OFTEN = 5  # mentions
_MET_ONCE_IN = 25  # mentions; a much discussed minister is "with" someone now and then


class Join(NamedTuple):
    first: "Record"
    second: "Record"
    author: str
    reason: str
    memory_id: int | None


@dataclass(eq=False, slots=True)
class Record:
    kind: str  # owner, account, contact, name, role, or mention for one use that the user set apart
    key: tuple[str, ...]  # orders records whatever the order of ingestion
    text: str
    name: Name | None = None
    gender: str | None = None
    anchor: Anchor | None = None  # of those that are not found in text
    refs: list[Reference] = field(default_factory=list)
    roles: set[str] = field(default_factory=set)  # in the owner's life
    introduced_as: set[str] = field(default_factory=set)  # roles in the life of someone writing to the owner
    threads: set[int] = field(default_factory=set)  # where it writes
    app: str = ""
    phones: tuple[str, ...] = ()
    note: str = ""
    decided: bool = False  # a decision hangs on it
    shared: bool = False  # it means different people in different places
    cluster: "Cluster" = field(init=False)

    def __post_init__(self) -> None:
        self.cluster = Cluster([self])

    def anchors(self, without: Collection[int] = ()) -> list[Anchor]:
        """Several, so that a decision outlives the loss of one memory."""
        if self.anchor:
            return [self.anchor]
        refs = nsmallest(_ANCHORS_A_NODE, (r for r in self.refs if r.memory_id not in without), lambda ref: ref.order)
        return [Anchor(self.kind, None, None, ref.memory_id, ref.start, ref.stop) for ref in refs]


class _Remembering:
    """Gives a class with slots a __dict__, which then holds only what was worked out since it last changed."""

    def remember(self, key: str, work_out: Callable[[Self], T]) -> T:
        known: dict[str, T] = self.__dict__
        if key not in known:
            known[key] = work_out(self)
        return known[key]

    def changed(self) -> None:
        self.__dict__.clear()


@dataclass(eq=False, slots=True)
class Cluster(_Remembering):
    records: list[Record]
    apart: set[Record] = field(default_factory=set)
    joins: list[Join] = field(default_factory=list)
    ignored: bool = False

    @cached_property
    def key(self) -> tuple[str, ...]:
        return min(record.key for record in self.records)

    @cached_property
    def kinds(self) -> set[str]:
        return {record.kind for record in self.records}

    @cached_property
    def names(self) -> set[Name]:
        return {record.name for record in self.records if record.name}

    @cached_property
    def roles(self) -> set[str]:
        return {role for record in self.records for role in record.roles}

    @cached_property
    def threads(self) -> set[int]:
        return {thread for record in self.records for thread in record.threads}

    @cached_property
    def refs(self) -> list[Reference]:
        """The references that surely mean this person."""
        return [ref for record in self.records for ref in record.refs]

    @cached_property
    def stated_gender(self) -> str | None:
        """As names, titles and roles give it."""
        return _agreed([record.gender for record in self.records])

    @cached_property
    def gender(self) -> str | None:
        return self.stated_gender or _agreed([ref.gender for ref in self.refs])

    @cached_property
    def is_on_record(self) -> bool:
        """They write, or have a card."""
        return not self.kinds.isdisjoint(("owner", "account", "contact"))

    @cached_property
    def standing(self) -> str:
        return _standing(self)

    def is_apart_from(self, other: "Cluster") -> bool:
        return any(record.cluster is other for record in self.apart)


def _agreed(genders: list[str | None]) -> str | None:
    female, male = genders.count("f"), genders.count("m")
    return "f" if female > 2 * male else "m" if male > 2 * female else None


def _standing(cluster: Cluster) -> str:
    if "owner" in cluster.kinds:
        return "owner"
    if "contact" in cluster.kinds and "account" not in cluster.kinds:
        return "known" if cluster.refs else "contact"
    if "account" in cluster.kinds or cluster.roles or any(record.kind == "mention" for record in cluster.records):
        return "known"
    if cluster.kinds == {"role"}:
        # Over the years every friend mentions a mother or a boss.
        return "known" if len(cluster.refs) >= _OFTEN else "mentioned"
    met = sum(bool(ref.marks & (MET | ADDRESS | TIED) or ref.possessor) for ref in cluster.refs)
    return "known" if met * _MET_ONCE_IN >= max(len(cluster.refs), 1) else "mentioned"


def join(first: Record, second: Record, reason: str, *, author: str = "rule", memory_id: int | None = None) -> bool:
    """Make one person of two, unless the user said otherwise. True if they are one afterwards."""
    large, small = sorted((first.cluster, second.cluster), key=lambda cluster: -len(cluster.records))
    if large is small or large.is_apart_from(small):
        return large is small
    for record in small.records:
        record.cluster = large
    large.records += small.records
    large.apart |= small.apart
    large.joins += [*small.joins, Join(first, second, author, reason, memory_id)]
    large.ignored |= small.ignored
    large.changed()
    return True


def hold_apart(first: Record, second: Record) -> None:
    first.cluster.apart.add(second)
    second.cluster.apart.add(first)
