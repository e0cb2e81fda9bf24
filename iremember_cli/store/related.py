"""The memories around one in time, and which of them were found to be related to it."""

from collections.abc import Iterable
from typing import NamedTuple

from iremember_cli.store.cipher import Connection


class Neighbour(NamedTuple):
    id: int
    thread_id: int
    account_id: int
    text: str


class Related(NamedTuple):
    id: int
    thread_id: int
    account_id: int
    meaning: float  # the cosine of the two vectors, in standard deviations above that of the other neighbours
    words: float  # the words in common; one that no other neighbour has counts 1


def around(db: Connection, memory_id: int, days: int, each_side: int) -> tuple[str, list[Neighbour]]:
    """Its text, and the nearest memories before and after, leaving out that day of its own chat or journal."""
    at, thread_id, text = db.execute("SELECT at, thread_id, text FROM memories WHERE id = ?", (memory_id,)).fetchone()
    select = """SELECT id, thread_id, account_id, text FROM memories
        WHERE NOT (thread_id = ?2 AND substr(at, 1, 10) = substr(?1, 1, 10)) AND"""
    sides = (
        f"{select} at >= date(?1, -?3 || ' days') AND at < ?1 ORDER BY at DESC, text LIMIT ?4",
        f"{select} at >= ?1 AND at < date(?1, ?3 || ' days') ORDER BY at, text LIMIT ?4",
    )
    return text, [Neighbour(*row) for side in sides for row in db.execute(side, (at, thread_id, days, each_side))]


def stored(db: Connection, memory_id: int) -> list[Related] | None:
    """None if they have not been sought. A memory that has been is listed as related to itself."""
    rows = db.execute(
        """SELECT m.id, m.thread_id, m.account_id, r.meaning, r.words
        FROM related r JOIN memories m ON m.id = r.other_id WHERE r.memory_id = ?""",
        (memory_id,),
    ).fetchall()
    return [Related(*row) for row in rows if row[0] != memory_id] if rows else None


def save(db: Connection, memory_id: int, found: Iterable[Related]) -> None:
    rows = [(memory_id, memory_id, 0, 0), *((memory_id, it.id, it.meaning, it.words) for it in found)]
    db.executemany("INSERT INTO related VALUES (?, ?, ?, ?)", rows)


def drop_near_stale_days(db: Connection, days: int) -> None:
    db.execute(
        """DELETE FROM related WHERE memory_id IN (
            SELECT m.id FROM related r JOIN memories m ON m.id = r.memory_id WHERE r.other_id = r.memory_id AND EXISTS (
                SELECT 1 FROM stale_days
                WHERE day BETWEEN date(m.at, -?1 || ' days') AND date(m.at, ?1 || ' days')))""",
        (days,),
    )
