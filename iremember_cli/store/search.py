"""The look-ups behind a search: by word, by vector, and what surrounds a memory."""

import json
from collections.abc import Collection, Iterable
from typing import NamedTuple

from iremember_cli.store.cipher import Connection

_LISTED = "(SELECT value FROM json_each(:ids))"


class Place(NamedTuple):
    """What ranking needs to know of a memory."""

    id: int
    message_id: int
    thread_id: int
    at: str | None
    text: str
    speaker: str | None
    partner: str | None  # the other party, in a one-to-one chat
    in_chat: bool
    tone: float


def id_range(db: Connection) -> range:
    """Its length is near enough to the number of memories, and is read from two pages."""
    first, last = db.execute("SELECT (SELECT min(id) FROM memories), (SELECT max(id) FROM memories)").fetchone()
    return range(first or 1, (last or 1) + 1)


def with_any(db: Connection, words: Iterable[str], prefixes: Iterable[str] = ()) -> set[int]:
    """Memories that hold one of these folded words, or a word that starts so."""
    terms = [*map(_quoted, words), *(f"{_quoted(prefix)}*" for prefix in prefixes)]
    rows = db.execute("SELECT rowid FROM memory_words WHERE memory_words MATCH ?", (" OR ".join(terms),))
    return {row[0] for row in rows}


def nearest(db: Connection, vector: bytes, count: int, among: Collection[int] | None = None) -> list[int]:
    only = "" if among is None else f"AND rowid IN {_LISTED}"
    query = f"SELECT rowid FROM memory_vectors WHERE vector MATCH vec_int8(:vector) AND k = :count {only}"
    return [row[0] for row in db.execute(query, {"vector": vector, "count": count, "ids": _listed(among or ())})]


def read_vectors(db: Connection) -> None:
    """For the sake of the page cache."""
    nearest(db, bytes([1] * 384), 1)


def involving(db: Connection, person_id: str, *, with_replies: bool = False) -> set[int]:
    """Memories that the person wrote or that refer to them and, `with_replies`, the rest of their one-to-one chats."""
    query = """
        SELECT memory_id FROM mentions WHERE person_id = :person
        UNION ALL
        SELECT m.id FROM account_people ap CROSS JOIN messages g ON g.account_id = ap.account_id
        CROSS JOIN memories m ON m.message_id = g.id WHERE ap.person_id = :person
        UNION ALL
        SELECT m.id FROM account_people ap CROSS JOIN threads t ON t.partner_id = ap.account_id
        CROSS JOIN memories m ON m.thread_id = t.id WHERE :replies AND ap.person_id = :person
    """
    return {row[0] for row in db.execute(query, {"person": person_id, "replies": with_replies})}


def telling_of(db: Connection, kinds: Collection[str]) -> dict[int, float]:
    """The memories that have a phrase or a tag of one of these kinds, with the reader's chance."""
    query = """
        SELECT memory_id, score FROM phrases WHERE kind IN (SELECT value FROM json_each(?1))
        UNION ALL SELECT memory_id, score FROM tags WHERE tag IN (SELECT value FROM json_each(?1)) ORDER BY 2
    """
    return {row[0]: row[1] for row in db.execute(query, (json.dumps(list(kinds)),))} if kinds else {}


def between(db: Connection, bounds: tuple[str, str]) -> set[int]:
    query = "SELECT m.id FROM threads t CROSS JOIN memories m ON m.thread_id = t.id WHERE m.at BETWEEN ? AND ?"
    return {row[0] for row in db.execute(query, bounds)}


def around(db: Connection, memory_id: int, reach: int) -> tuple[list[int], list[int]]:
    """The memories before and after this one in its thread, nearest first."""
    before, after = (
        [
            row[0]
            for row in db.execute(
                f"""
                SELECT o.id FROM memories m CROSS JOIN memories o ON o.thread_id = m.thread_id
                WHERE m.id = ? AND (o.at, o.message_id, o.position) {side} (m.at, m.message_id, m.position)
                ORDER BY o.at {order}, o.message_id {order}, o.position {order} LIMIT ?
                """,
                (memory_id, reach),
            )
        ]
        for side, order in (("<", "DESC"), (">", "ASC"))
    )
    return before, after


def places(db: Connection, ids: Iterable[int]) -> dict[int, Place]:
    query = f"""
        SELECT m.id, m.message_id, m.thread_id, m.at, m.text, speaker.person_id, partner.person_id,
               t.kind IN ('direct', 'group'), coalesce(m.tone, 0)
        FROM memories m JOIN threads t ON t.id = m.thread_id
        LEFT JOIN account_people speaker ON speaker.account_id = m.account_id
        LEFT JOIN account_people partner ON partner.account_id = t.partner_id
        WHERE m.id IN {_LISTED}
    """
    return {row[0]: Place(*row) for row in db.execute(query, {"ids": _listed(ids)})}


def mentioned_in(db: Connection, ids: Iterable[int]) -> dict[int, list[str]]:
    """Whom each memory speaks of, in order. Being addressed ("thanks, Léa") is not being spoken of."""
    people: dict[int, list[str]] = {}
    query = f"""
        SELECT memory_id, person_id FROM mentions WHERE memory_id IN {_LISTED} AND how != 'address'
        GROUP BY 1, 2 ORDER BY 1, min(start)
    """
    for memory_id, person_id in db.execute(query, {"ids": _listed(ids)}):
        people.setdefault(memory_id, []).append(person_id)
    return people


def _quoted(word: str) -> str:
    """Inside quotes, nothing is FTS5 syntax."""
    return '"' + word.replace('"', '""') + '"'


def _listed(ids: Iterable[int]) -> str:
    return json.dumps(sorted(ids))
