"""Records, which are senders, cards and ways of naming someone, and the clusters of records that are one person.

Invariant: two clusters that the user has held apart are never joined, whatever the route.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import NamedTuple, Self, TypeVar
from zlib import crc32

from iremember_cli.people import thresholds
from iremember_cli.people.mentions.reference import ADDRESS, MET, NAMING, SELF, TIED, Reference
from iremember_cli.people.names.forms import Name
from iremember_cli.people.resolve.scorer import Features, Task
from iremember_cli.store.decisions import Anchor

T = TypeVar("T")


class Join(NamedTuple):
    first: "Record"
    second: "Record"
    author: str
    reason: str
    memory_id: int | None
    likelihood: float | None  # these two where the scorer made the join
    counted: Mapping[str, float] | None


@dataclass(eq=False)
class Term:
    """One role in one person's life, for as long as the same people hold it."""

    role: str
    possessor: "Record"
    refs: list[Reference] = field(default_factory=list)
    holders: list[tuple["Record", Reference | None]] = field(default_factory=list)  # who is said to hold it, and where
    is_over: bool = False  # it is only ever spoken of as former: "my ex"
    others: list["Term"] = field(default_factory=list)  # every term of that role, this one included
    near_holders: Set["Record"] = frozenset()  # of this one and those near it in time

    @cached_property
    def said_of(self) -> Mapping["Record", list[Reference | None]]:
        """`holders` by record, once they are all known."""
        found = defaultdict(list)
        for record, ref in self.holders:
            found[record].append(ref)
        return found


@dataclass(eq=False, slots=True)
class Record:
    kind: str  # owner, account, contact, alias, name, role, or mention for single uses
    key: tuple[str, ...]  # orders records whatever the order of ingestion
    text: str
    name: Name | None = None
    gender: str | None = None
    anchor: Anchor | None = None  # of those that are not found in text
    refs: list[Reference] = field(default_factory=list)  # in time order
    roles: set[str] = field(default_factory=set)  # in the owner's life
    introduced_as: set[str] = field(default_factory=set)  # roles in the life of someone writing to the owner
    term: Term | None = None  # of a role
    threads: set[int] = field(default_factory=set)  # where it writes
    messages: int = 0
    last_message: int = 0  # the sum of the highest id in each thread
    app: str = ""
    phones: tuple[str, ...] = ()
    note: str = ""
    decided: bool = False  # a decision hangs on it
    placed: bool = False  # and that decision is about who it is, not how it is shown
    shared: bool = False  # it means different people in different places
    cluster: "Cluster" = field(init=False)
    number: int = field(init=False)  # stands for the key in a digest

    def __post_init__(self) -> None:
        self.number = crc32(repr(self.key).encode())
        self.cluster = Cluster([self])

    def anchors(self, without: Collection[int] = ()) -> list[Anchor]:
        """Several, so that a decision outlives the loss of one memory."""
        if self.anchor:
            return [self.anchor]
        refs = islice((ref for ref in self.refs if ref.memory_id not in without), thresholds.ANCHORED_USES)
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
    def first(self) -> Record:
        return min(self.records, key=lambda record: record.key)

    @property
    def key(self) -> tuple[str, ...]:
        return self.first.key

    @cached_property
    def kinds(self) -> set[str]:
        return {record.kind for record in self.records}

    @cached_property
    def names(self) -> list[Name]:
        return sorted({record.name for record in self.records if record.name})

    @cached_property
    def roles(self) -> set[str]:
        return {role for record in self.records for role in record.roles}

    @cached_property
    def terms(self) -> list[Term]:
        return [record.term for record in self.records if record.term]

    @cached_property
    def threads(self) -> set[int]:
        return {thread for record in self.records for thread in record.threads}

    @cached_property
    def messages(self) -> int:
        return sum(record.messages for record in self.records)

    @cached_property
    def refs(self) -> list[Reference]:
        """The references that surely mean this person, in time order."""
        refs = [ref for record in self.records for ref in record.refs]
        return sorted(refs, key=lambda ref: ref.rank) if len(self.records) > 1 else refs

    @cached_property
    def sample(self) -> list[Reference]:
        total, wanted = len(self.refs), thresholds.SAMPLED_USES
        return self.refs if total <= wanted else [self.refs[index * total // wanted] for index in range(wanted)]

    @cached_property
    def by_passage(self) -> Mapping[int, list[Reference]]:
        found = defaultdict(list)
        for ref in self.refs:
            found[ref.passage].append(ref)
        return dict(found)

    @cached_property
    def sentences(self) -> set[tuple[int, int]]:
        """Where they are named, but for a sentence that says who they are."""
        named = (ref for ref in self.refs if ref.kind == "name" and not ref.marks & (SELF | NAMING))
        return {(ref.passage, ref.sentence) for ref in named if not ref.same_as}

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
        if "owner" in self.kinds:
            return "owner"
        if "contact" in self.kinds and "account" not in self.kinds:
            return "known" if self.refs else "contact"
        if self.roles or not self.kinds.isdisjoint(("account", "mention")):
            return "known"
        if self.kinds == {"role"}:
            # Over the years every friend mentions a mother or a boss.
            return "known" if len(self.refs) >= thresholds.OFTEN else "mentioned"
        met = sum(bool(ref.marks & (MET | ADDRESS | TIED) or ref.possessor) for ref in self.refs)
        return "known" if met * thresholds.MET_ONCE_IN >= max(len(self.refs), 1) else "mentioned"

    def is_apart_from(self, other: "Cluster") -> bool:
        return any(record.cluster is other for record in self.apart)


@dataclass(eq=False, slots=True)
class Question:
    """Which of these candidates is this record's person?"""

    record: Record
    candidates: set[Record]
    searched: bool = False  # the memories around its uses are compared too

    @property
    def task(self) -> Task:
        if self.record.kind == "mention":
            return "use"
        return "name" if self.record.cluster.names else "role"


class Option(NamedTuple):
    chance: float
    record: Record
    features: Features
    objections: list[str]

    @property
    def person(self) -> Cluster:
        return self.record.cluster


def most_present(records: Iterable[Record]) -> list[Record]:
    clusters = sorted({record.cluster for record in records if not record.shared}, key=by_presence)
    return [cluster.first for cluster in clusters[: thresholds.MOST_CANDIDATES]]


def by_presence(cluster: Cluster) -> tuple[int, tuple[str, ...]]:
    return -len(cluster.refs) - cluster.messages, cluster.key


def _agreed(genders: list[str | None]) -> str | None:
    female, male = genders.count("f"), genders.count("m")
    return "f" if female > 2 * male else "m" if male > 2 * female else None


def join(
    first: Record,
    second: Record,
    reason: str,
    *,
    author: str = "rule",
    memory_id: int | None = None,
    likelihood: float | None = None,
    counted: Mapping[str, float] | None = None,
) -> None:
    """Make one person of two, unless the user said otherwise."""
    large, small = sorted((first.cluster, second.cluster), key=lambda cluster: -len(cluster.records))
    if large is small or large.is_apart_from(small):
        return
    for record in small.records:
        record.cluster = large
    large.records += small.records
    large.apart |= small.apart
    large.joins += [*small.joins, Join(first, second, author, reason, memory_id, likelihood, counted)]
    large.ignored |= small.ignored
    large.changed()


def hold_apart(first: Record, second: Record) -> None:
    first.cluster.apart.add(second)
    second.cluster.apart.add(first)
