"""Promises, the memories that close them, and the user's word on them."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from iremember_cli.store.cipher import Connection, Row

_IDS = "(SELECT value FROM json_each(:ids))"
# Where to look for the outcome: the person who is not the owner, or else the group chat, or else nowhere special.
_CIRCLE = """coalesce(nullif(c.by_id, 'me'), nullif(c.to_id, 'me'),
                      (SELECT id FROM threads WHERE id = m.thread_id AND kind = 'group'))"""


class Promise(NamedTuple):
    by_id: str
    to_id: str | None
    due: str | None


def replace(db: Connection, memory_ids: Iterable[int], promises: Iterable[tuple[int, Promise]]) -> None:
    db.execute(f"DELETE FROM commitments WHERE memory_id IN {_IDS}", {"ids": json.dumps(list(memory_ids))})
    db.executemany(
        "INSERT INTO commitments (memory_id, by_id, to_id, due) VALUES (?, ?, ?, ?)",
        ((id_, *promise) for id_, promise in promises),
    )


def dated(db: Connection) -> list[Row]:
    """Every dated commitment; `names` are the words of its text that refer to people."""
    query = f"""
        SELECT m.id, {_CIRCLE} AS circle, m.at, m.text, m.thread_id, c.due, c.status, c.closed_by,
               (SELECT group_concat(substr(m.text, start + 1, stop - start), ' ') FROM mentions
                WHERE memory_id = m.id) AS names
        FROM commitments c CROSS JOIN memories m ON m.id = c.memory_id WHERE m.at IS NOT NULL
    """
    return db.execute(query).fetchall()


def set_outcomes(db: Connection, rows: Iterable[tuple[str, int | None, int]]) -> None:
    """Rows of (status, closed_by, memory id)."""
    db.executemany("UPDATE commitments SET status = ?, closed_by = ? WHERE memory_id = ?", rows)


def listed(db: Connection, *, person_id: str | None = None, memory_id: int | None = None) -> list[Row]:
    """Oldest first, each with both what was read and what the user decided."""
    where = "c.by_id = :person OR c.to_id = :person" if person_id else "c.memory_id = :memory" if memory_id else "1"
    query = f"""
        SELECT c.*, m.at, m.text, maker.name AS by_name, recipient.name AS to_name,
               maker.muted OR coalesce(recipient.muted, 0) AS muted,
               closer.at AS closed_at, d.status AS decided, d.made_at AS decided_at
        FROM commitments c CROSS JOIN memories m ON m.id = c.memory_id
        JOIN people maker ON maker.id = c.by_id
        LEFT JOIN people recipient ON recipient.id = c.to_id
        LEFT JOIN memories closer ON closer.id = c.closed_by
        LEFT JOIN commitment_decisions d ON d.memory_id = c.memory_id
        WHERE {where} ORDER BY m.at, m.position, m.text
    """
    return db.execute(query, {"person": person_id, "memory": memory_id}).fetchall()


def decide(db: Connection, memory_id: int, status: str, now: str) -> None:
    db.execute("INSERT OR REPLACE INTO commitment_decisions VALUES (?, ?, ?)", (memory_id, status, now))
