"""What a forget would delete. Working it out changes nothing."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date
from pathlib import PurePath

from iremember_cli.errors import NotFoundError, UsageError
from iremember_cli.store import memories, selections, source_paths, threads
from iremember_cli.store.cipher import Connection
from iremember_cli.text import fold

_SHORTEST_PHRASE = 2


@dataclass
class Scope:
    kind: str  # all that its block will say of it
    memory_ids: set[int] = field(default_factory=set)
    message_ids: set[int] = field(default_factory=set)  # those that go whole, withheld ones included
    contact_ids: set[int] = field(default_factory=set)
    account_ids: set[int] = field(default_factory=set)
    people: dict[str, str] = field(default_factory=dict)  # name by id
    own_names: set[str] = field(default_factory=set)  # folded names that nobody else has
    all_names: set[str] = field(default_factory=set)
    phones: set[str] = field(default_factory=set)  # numbers and addresses that nobody else has
    emails: set[str] = field(default_factory=set)
    phrase: str | None = None
    doubtful_ids: set[int] = field(default_factory=set)  # offered: memories that may be about a namesake

    def __bool__(self) -> bool:
        return bool(self.memory_ids or self.message_ids or self.contact_ids or self.people)

    def take_doubtful(self) -> None:
        self.memory_ids |= self.doubtful_ids
        self.doubtful_ids = set()


def others_involved(db: Connection, scope: Scope) -> list[tuple[str, str, int]]:
    """(id, name, memories) of the people who stay, but lose some memories."""
    return [row for row in selections.others_involved(db, scope.memory_ids) if row[0] not in scope.people]


def of_memories(db: Connection, ids: Collection[int]) -> Scope:
    return Scope("memory", memory_ids={memories.require(db, id_).id for id_ in ids})


def of_phrase(db: Connection, text: str) -> Scope:
    if len(phrase := fold(text)) < _SHORTEST_PHRASE:
        raise UsageError("--matching needs at least two characters. To forget everything, use --all.")
    return Scope("matching text", memory_ids=set(selections.memories_containing(db, [phrase])), phrase=phrase)


def of_source(db: Connection, name: str) -> Scope:
    """`name` is a source as listed, the path it was read from, or the zip that held it."""
    known = [source.name for source in threads.all_sources(db)]
    listed = _called(name, known)
    read_there = [source for _, source, _ in source_paths.sources_at(db, name)]
    if listed and read_there and not set(listed) & set(read_there):
        raise UsageError(
            f"{name!r} is the name of one source, and the path of another, {read_there[0]!r}. "
            "Give the name that `irem sources` lists, from another folder, or the full path."
        )
    # Only where no path was kept can a file of that name be presumed to be the one meant.
    presumed = _called(PurePath(name).name, [source for source, _ in source_paths.sources_without_path(db)])
    if chosen := listed or read_there or presumed:
        return _whole(db, "source", *selections.of_sources(db, chosen))
    raise NotFoundError(f"No source is called {name!r}. `irem sources` lists them.")


def _called(wanted: str, sources: list[str]) -> list[str]:
    return [source for source in sources if source == wanted or source.startswith(f"{wanted}/")]


def of_period(db: Connection, before: date) -> Scope:
    return _whole(db, "period", selections.messages_before(db, before.isoformat()), set())


def of_everything(db: Connection) -> Scope:
    return _whole(db, "everything", *selections.of_sources(db, [source.name for source in threads.all_sources(db)]))


def _whole(db: Connection, kind: str, message_ids: set[int], contact_ids: set[int]) -> Scope:
    return Scope(kind, selections.memories_of(db, message_ids), message_ids, contact_ids)
