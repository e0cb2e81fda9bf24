"""Stored memories as they are shown and cited."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from iremember_cli.errors import NotFoundError
from iremember_cli.store.cipher import Connection


@dataclass(frozen=True, slots=True)
class Memory:
    id: int
    at: str | None  # with its offset when known
    text: str
    message_id: str | None  # the export's own id
    source: str
    place: str
    thread: str
    speaker: str | None  # a person id; None until people are resolved
    speaker_name: str
    kind: str
    tone: float | None
    own_sensitive: int


_SELECT = """
    SELECT m.id, m.at || coalesce(g.utc_offset, ''), m.text, g.external_id, s.name, g.place, t.title,
           p.id, coalesce(p.name, a.name), m.kind, m.tone, m.own_sensitive
    FROM memories m
    JOIN messages g ON g.id = m.message_id
    JOIN sources s ON s.id = g.source_id
    JOIN threads t ON t.id = m.thread_id
    JOIN accounts a ON a.id = m.account_id
    LEFT JOIN account_people ap ON ap.account_id = a.id
    LEFT JOIN people p ON p.id = ap.person_id
"""


def by_ids(db: Connection, ids: Iterable[int]) -> list[Memory]:
    """The memories that exist, in the order asked for."""
    wanted = list(ids)
    rows = db.execute(f"{_SELECT} WHERE m.id IN (SELECT value FROM json_each(?))", (json.dumps(wanted),))
    found = {row[0]: Memory(*row) for row in rows}
    return [found[id_] for id_ in wanted if id_ in found]


@dataclass(frozen=True, slots=True)
class HowRead:
    read_tone: float | None
    corrected: bool
    reader: str
    about: list[dict[str, str]]  # id, name, and the words that refer to them


def require(db: Connection, memory_id: int) -> Memory:
    if found := by_ids(db, [memory_id]):
        return found[0]
    raise NotFoundError(f"There is no memory {memory_id}. `irem ask` shows the id beside each quotation.")


def reading_of(db: Connection, memory_id: int) -> HowRead:
    tone, corrected, reader = db.execute(
        "SELECT read_tone, corrected_tone, reader FROM memories WHERE id = ?", (memory_id,)
    ).fetchone()
    about = db.execute(
        'SELECT p.id, p.name, substr(m.text, start + 1, stop - start) AS "as" FROM mentions '
        "JOIN memories m ON m.id = memory_id JOIN people p ON p.id = person_id WHERE memory_id = ? ORDER BY start",
        (memory_id,),
    )
    return HowRead(tone, corrected is not None, reader, [dict(row) for row in about])


def in_time_order(db: Connection) -> Iterator[Memory]:
    return (Memory(*row) for row in db.execute(f"{_SELECT} ORDER BY m.at, m.message_id, m.position"))
