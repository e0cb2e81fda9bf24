"""Who writes where, and the contact cards."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from iremember_cli.store.cipher import Connection


class Card(NamedTuple):
    id: int
    name: str
    nicknames: list[str]
    phones: list[str]
    emails: list[str]


def cards(db: Connection) -> list[Card]:
    rows = db.execute("SELECT id, name, nicknames, phones, emails FROM contacts")
    return [Card(id_, name, *map(json.loads, lists)) for id_, name, *lists in rows]


def message_counts(db: Connection) -> list[tuple[int, int, int, int]]:
    """Account, thread, how many messages, and the highest of their ids."""
    rows = db.execute("SELECT account_id, thread_id, count(*), max(id) FROM messages NOT INDEXED GROUP BY 1, 2")
    return [tuple(row) for row in rows]


def partners(db: Connection) -> dict[int, int]:
    """The account of the other party, by direct chat."""
    rows = db.execute("SELECT id, partner_id FROM threads WHERE kind = 'direct' AND partner_id IS NOT NULL")
    return dict(rows.fetchall())


def chats(db: Connection) -> set[int]:
    return {id_ for (id_,) in db.execute("SELECT id FROM threads WHERE kind IN ('direct', 'group')")}


def days_writing(db: Connection, account_id: int) -> list[str]:
    query = "SELECT DISTINCT substr(at, 1, 10) FROM messages WHERE account_id = ? AND at IS NOT NULL"
    return [day for (day,) in db.execute(query, (account_id,))]


def tone_by_day(db: Connection, thread_id: int, faintest: float) -> list[tuple[str, float]]:
    query = """SELECT substr(at, 1, 10), avg(read_tone) FROM memories
        WHERE thread_id = ? AND at IS NOT NULL AND abs(read_tone) >= ? GROUP BY 1"""
    return [tuple(row) for row in db.execute(query, (thread_id, faintest))]


def group_titles(db: Connection) -> dict[int, str]:
    return dict(db.execute("SELECT id, title FROM threads WHERE kind = 'group'").fetchall())


def latest_of(db: Connection, account_id: int, limit: int) -> list[int]:
    """The memories of a sender's chat with the owner, whoever wrote them; else those that they wrote in groups."""
    direct = """SELECT m.id FROM threads t CROSS JOIN memories m ON m.thread_id = t.id
        WHERE t.partner_id = ?1 AND t.kind = 'direct' ORDER BY m.at DESC, m.text LIMIT ?2"""
    written = """SELECT m.id FROM messages g CROSS JOIN memories m ON m.message_id = g.id
        WHERE g.account_id = ?1 ORDER BY g.at DESC, m.text LIMIT ?2"""
    rows = db.execute(direct, (account_id, limit)).fetchall() or db.execute(written, (account_id, limit))
    return [id_ for (id_,) in rows]


def days_spanned(db: Connection) -> int:
    """From the first memory to the last."""
    query = "SELECT julianday((SELECT max(at) FROM memories)) - julianday((SELECT min(at) FROM memories))"
    return int(db.execute(query).fetchone()[0] or 0)


def first_memory(db: Connection, account_id: int) -> tuple[str, int] | None:
    row = db.execute(
        """SELECT coalesce(g.at, ''), m.id FROM messages g JOIN memories m ON m.message_id = g.id
        WHERE g.account_id = ? ORDER BY g.at LIMIT 1""",
        (account_id,),
    ).fetchone()
    return (row[0], row[1]) if row else None


def memories_by_or_in(db: Connection, account_ids: Iterable[int], thread_ids: Iterable[int]) -> set[int]:
    rows = db.execute(
        """SELECT m.id FROM messages g JOIN memories m ON m.message_id = g.id
        WHERE g.account_id IN (SELECT value FROM json_each(?))
        UNION SELECT id FROM memories WHERE thread_id IN (SELECT value FROM json_each(?))""",
        (json.dumps(sorted(account_ids)), json.dumps(sorted(thread_ids))),
    )
    return {id_ for (id_,) in rows}
