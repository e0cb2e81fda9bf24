"""Reactions to messages, and those that passed between the owner and one person."""

from collections.abc import Iterable
from typing import NamedTuple

from iremember_cli.store.cipher import Connection
from iremember_cli.store.timelines import Bounds

_BETWEEN = """
    FROM account_people reactor CROSS JOIN reactions r ON r.account_id = reactor.account_id
    CROSS JOIN messages g ON g.id = r.message_id
    JOIN account_people writer ON writer.account_id = g.account_id
    JOIN threads t ON t.id = g.thread_id
    WHERE reactor.person_id IN (:person, 'me') AND writer.person_id IN (:person, 'me')
      AND writer.person_id != reactor.person_id AND coalesce(r.at, g.at) BETWEEN :first AND :last
"""


class Exchanged(NamedTuple):
    at: str
    thread_id: int
    chat: str
    memory_id: int | None  # the first of the message that was reacted to; None if it was withheld
    by_owner: bool
    is_direct: bool


def add(db: Connection, rows: Iterable[tuple[int, int, float, str | None]]) -> None:
    """Each is (message id, account id, warmth, time), and replaces that account's earlier one."""
    db.executemany(
        "INSERT INTO reactions VALUES (?, ?, ?, ?) "
        "ON CONFLICT DO UPDATE SET warmth = excluded.warmth, at = coalesce(excluded.at, at)",
        rows,
    )


def exchanged(db: Connection, person_id: str, bounds: Bounds) -> list[Exchanged]:
    """Theirs to the owner's messages and the owner's to theirs, in time order."""
    query = f"""
        SELECT coalesce(r.at, g.at), t.id, t.title, (SELECT min(id) FROM memories WHERE message_id = g.id),
               reactor.person_id = 'me', t.kind = 'direct'
        {_BETWEEN} ORDER BY 1, g.id
    """
    rows = db.execute(query, {"person": person_id, "first": bounds[0], "last": bounds[1]})
    return [Exchanged._make((*row[:4], bool(row[4]), bool(row[5]))) for row in rows]


def warmth_by_memory(db: Connection, person_id: str, bounds: Bounds) -> dict[int, float]:
    """Of the same reactions, for every memory of each message."""
    query = f"SELECT m.id, warmth FROM (SELECT g.id, r.warmth {_BETWEEN}) it JOIN memories m ON m.message_id = it.id"
    return dict(map(tuple, db.execute(query, {"person": person_id, "first": bounds[0], "last": bounds[1]})))
