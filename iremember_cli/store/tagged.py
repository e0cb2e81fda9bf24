"""Memories with their people and with what the reader saw them do, chosen by person, period, tag or neighbourhood."""

import json
from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

from iremember_cli.store.cipher import Connection
from iremember_cli.store.timelines import Bounds


class Tagged(NamedTuple):
    id: int
    at: str
    thread_id: int
    message_id: int
    position: int
    in_chat: bool
    speaker: str | None
    partner: str | None  # the other party of a one-to-one chat
    text: str
    tone: float
    is_private: bool  # sensitive, about the owner
    is_quoted: bool  # mostly somebody else's words
    tags: Mapping[str, float]
    about: tuple[str, ...]  # whom it refers to or addresses, in order, the owner included

    @property
    def day(self) -> date:
        return date.fromisoformat(self.at[:10])

    @property
    def order(self) -> tuple[str, int, int]:
        return self.at, self.message_id, self.position

    def chance(self, tag: str) -> float:
        return self.tags.get(tag, 0)


_SELECT = """
    SELECT m.id, m.at, m.thread_id, m.message_id, m.position, t.kind IN ('direct', 'group'),
           (SELECT person_id FROM account_people WHERE account_id = m.account_id),
           (SELECT person_id FROM account_people WHERE account_id = t.partner_id AND t.kind = 'direct'),
           m.text, coalesce(m.tone, 0), m.own_sensitive,
           2 * (SELECT total(stop - start) FROM quotations WHERE memory_id = m.id) > length(m.text),
           (SELECT json_group_object(tag, score) FROM tags WHERE memory_id = m.id),
           (SELECT json_group_array(person_id) FROM mentions WHERE memory_id = m.id)
    FROM json_each(?) j CROSS JOIN memories m ON m.id = j.value CROSS JOIN threads t ON t.id = m.thread_id
    WHERE m.at IS NOT NULL ORDER BY m.at, m.message_id, m.position
"""
_IN_PERIOD = "m.at BETWEEN :first AND :last"
_THEIR_ACCOUNTS = "SELECT account_id FROM account_people WHERE person_id = :person"
_THEIR_CHATS = f"SELECT id FROM threads WHERE kind = 'direct' AND partner_id IN ({_THEIR_ACCOUNTS})"
_ANYONES = f"SELECT m.id, m.at FROM threads t CROSS JOIN memories m ON m.thread_id = t.id WHERE {_IN_PERIOD}"
_ONE_PERSONS = f"""
    SELECT m.id, m.at FROM memories m WHERE m.thread_id IN ({_THEIR_CHATS}) AND {_IN_PERIOD}
    UNION
    SELECT m.id, m.at FROM mentions n CROSS JOIN memories m ON m.id = n.memory_id
    WHERE n.person_id = :person AND {_IN_PERIOD}
    UNION
    SELECT m.id, m.at FROM messages g CROSS JOIN memories m ON m.message_id = g.id
    WHERE g.account_id IN ({_THEIR_ACCOUNTS}) AND g.at BETWEEN :first AND :last AND g.thread_id NOT IN ({_THEIR_CHATS})
"""


def by_ids(db: Connection, ids: Iterable[int]) -> list[Tagged]:
    """The dated ones, in time order, as with every function here."""
    rows = db.execute(_SELECT, (json.dumps(sorted(set(ids))),))
    return [Tagged._make((*row[:-2], json.loads(row[-2]), tuple(dict.fromkeys(json.loads(row[-1]))))) for row in rows]


def select(
    db: Connection,
    bounds: Bounds,
    tags: Mapping[str, float],
    *,
    person_id: str | None = None,
    tone: float | None = None,
    limit: int = -1,
) -> list[Tagged]:
    """The latest memories that have one of `tags` with at least the chance given, or a tone as strong as `tone`.

    A person's memories are those of their one-to-one chats, those that they wrote and those that refer to them.
    """
    conditions = " OR ".join(f"(tag = :tag{n} AND score >= :least{n})" for n in range(len(tags))) or "0"
    strong = "(SELECT abs(tone) FROM memories WHERE id = it.id) >= :tone" if tone else "0" if tone is None else "1"
    query = f"""
        SELECT id FROM ({_ONE_PERSONS if person_id else _ANYONES}) it
        WHERE EXISTS (SELECT 1 FROM tags WHERE memory_id = it.id AND ({conditions})) OR {strong}
        ORDER BY at DESC, id DESC LIMIT :limit
    """
    arguments: dict[str, object] = {"first": bounds[0], "last": bounds[1], "person": person_id, "tone": tone}
    for number, (tag, least) in enumerate(tags.items()):
        arguments |= {f"tag{number}": tag, f"least{number}": least}
    return by_ids(db, (id_ for (id_,) in db.execute(query, {**arguments, "limit": limit})))


def with_tag(db: Connection, tag: str, least: float) -> list[Tagged]:
    """For a rare tag, over all time."""
    rows = db.execute("SELECT memory_id FROM tags WHERE tag = ? AND score >= ?", (tag, least))
    return by_ids(db, (id_ for (id_,) in rows))


def around(db: Connection, memory: Tagged, count: int) -> list[Tagged]:
    """The memory with up to `count` on each side of it in its thread."""
    query = """
        SELECT id FROM memories WHERE thread_id = ? AND (at, message_id, position) {0} (?, ?, ?)
        ORDER BY at {1}, message_id {1}, position {1} LIMIT ?
    """
    arguments = (memory.thread_id, *memory.order, count)
    near = [id_ for side in (("<", "DESC"), (">", "ASC")) for (id_,) in db.execute(query.format(*side), arguments)]
    return by_ids(db, [memory.id, *near])
