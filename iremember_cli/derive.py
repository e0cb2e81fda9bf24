"""Bring everything derived up to date with the record. Every command that changes the record ends here."""

import gc

from iremember_cli.people.resolve.update import resolve
from iremember_cli.profiles.refresh import refresh
from iremember_cli.store import erasure, memories, memory_writes, search, settings, totals
from iremember_cli.store.cipher import Connection
from iremember_cli.store.database import transaction

_TAKES_A_SECOND, _MANY_MEMORIES = 5_000, 200_000


def derive(db: Connection, *, rebuild: bool = False) -> None:
    """`rebuild` discards what was derived first; decisions and person ids stay."""
    with transaction(db):
        changed = resolve(db, rebuild=rebuild).memory_ids
        if len(changed) > _MANY_MEMORIES:
            gc.collect()  # the resolver's records refer to each other, and the profiles need their room
        refresh(db, changed)
        settings.put(db, settings.RESOLVE_NEEDED, 0)


def derive_later(db: Connection) -> None:
    """Leave it to `derive_if_due`, which the next change runs even if this process is killed."""
    settings.put(db, settings.RESOLVE_NEEDED, 1)


def takes_a_while(db: Connection) -> bool:
    return len(search.id_range(db)) >= _TAKES_A_SECOND


def derive_if_due(db: Connection) -> None:
    if totals.has_pending_work(db) or settings.get(db, settings.RESOLVE_NEEDED):
        derive(db)


def finish_due_work(db: Connection) -> None:
    """Derive, and wipe deleted text from the file, whether this command left that due or a killed one did."""
    derive_if_due(db)
    erasure.scrub_if_due(db)


def correct_tone(db: Connection, memory_id: int, tone: float | None) -> memories.Memory:
    """None returns the memory to the reader's tone."""
    with transaction(db):
        memory_writes.correct_tone(db, memories.require(db, memory_id).id, tone)
        derive(db)
    return memories.require(db, memory_id)
