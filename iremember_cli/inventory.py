"""What a store holds, as the commands list it."""

from collections.abc import Iterable

from iremember_cli.store import doubts, memories, people, settings, threads, totals
from iremember_cli.store.cipher import Connection
from iremember_cli.store.database import Database


def sources_of(db: Connection) -> tuple[list[threads.Source], list[str]]:
    """The files that were ingested, and the titles of the chats that are excluded."""
    return threads.all_sources(db), [title for _, title in threads.exclusions(db).values()]


def memories_by_id(db: Connection, ids: Iterable[int]) -> dict[int, memories.Memory]:
    return {memory.id: memory for memory in memories.by_ids(db, ids)}


def memory_as_read(db: Connection, memory_id: int) -> tuple[memories.Memory, memories.HowRead]:
    return memories.require(db, memory_id), memories.reading_of(db, memory_id)


def people_found(db: Connection, shown: int) -> tuple[int, list[people.Person]]:
    """How many there are, and the most mentioned."""
    return totals.totals(db).people, totals.most_mentioned(db, shown)


def pairs_in_doubt(db: Connection) -> int:
    return doubts.count(db)


def needs_reindex(database: Database) -> bool:
    with database.reading() as db:
        return bool(settings.get(db, settings.REINDEX_DUE))


def names_in_use(db: Connection) -> dict[str, list[str]]:
    """The names and roles of each known person, under their main name."""
    return {
        person.name: [alias.text for alias in people.aliases(db, person.id) if alias.kind in ("name", "role")]
        for person in people.everyone(db)
        if person.standing == "known"
    }
