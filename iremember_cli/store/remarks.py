"""Memories as profiles read them: their text, who wrote to whom, and what the reader saw in them."""

import json
from collections.abc import Iterable, Iterator

from iremember_cli.store import quotations
from iremember_cli.store.cipher import Connection, Row

LIKELY = 0.5  # the reader's chance from which a tag, a phrase or a name counts
UNREAL = 0.7  # the same for that tag: plain statements get up to half of it, and denials and dreams nearly all
JOURNALS = "SELECT id FROM threads WHERE kind IN ('journal', 'notes')"
TAGS = "(SELECT json_group_object(tag, score) FROM tags WHERE memory_id = m.id)"
PARTIES = """
    JOIN threads t ON t.id = m.thread_id
    JOIN account_people speaker ON speaker.account_id = m.account_id
    LEFT JOIN account_people partner ON partner.account_id = t.partner_id AND t.kind = 'direct'
"""
_UNDERSTOOD_FOR = 3  # sentences
_IDS = "(SELECT value FROM json_each(:ids))"
_DESCRIBING = "FROM phrases WHERE memory_id = m.id AND kind IN ('trait', 'home', 'work', 'job', 'study')"
_UNLINKED = "NOT EXISTS (SELECT 1 FROM mentions WHERE memory_id = m.id AND start < p.stop AND stop >= p.stop)"
_PEOPLE = f"""
    SELECT start, stop, person_id, how FROM mentions WHERE memory_id = m.id
    UNION ALL SELECT start, stop, NULL, kind FROM phrases p
    WHERE memory_id = m.id AND kind IN ('role', 'pronoun') AND score >= {LIKELY} AND {_UNLINKED}
    UNION ALL SELECT start, stop, NULL, 'name' FROM spans p WHERE memory_id = m.id AND score >= {LIKELY} AND {_UNLINKED}
"""


def worth_reading(db: Connection, ids: Iterable[int], least_promise: float) -> Iterator[Row]:
    """Those that may state or promise something. `mentions`, `phrases`, `tags` and `quotations` are JSON."""
    query = f"""
        SELECT m.id, m.message_id, m.text, m.at, m.promise, t.kind,
               speaker.person_id AS speaker, partner.person_id AS partner,
               (SELECT json_group_array(json_array(start, stop, person_id, how)) FROM ({_PEOPLE})) AS mentions,
               (SELECT json_group_array(json_array(start, stop, kind, score)) {_DESCRIBING}) AS phrases,
               {TAGS} AS tags, {quotations.OF_MEMORY} AS quotations
        FROM memories m {PARTIES}
        WHERE m.id IN {_IDS} AND NOT m.own_sensitive AND (
            m.promise >= :least OR t.kind IN ('journal', 'notes') OR EXISTS (SELECT 1 {_DESCRIBING})
            OR EXISTS (SELECT 1 FROM mentions WHERE memory_id = m.id)
            OR EXISTS (SELECT 1 FROM tags WHERE memory_id = m.id AND tag = 'event'))
    """
    rows: Iterator[Row] = db.execute(query, {"ids": json.dumps(list(ids)), "least": least_promise})
    return rows


def same_entries(db: Connection, ids: Iterable[int]) -> list[int]:
    """Every sentence of the journal entries that hold these, since one may leave its subject to another."""
    query = f"""
        SELECT id FROM memories WHERE message_id IN (
            SELECT message_id FROM memories WHERE id IN {_IDS} AND +thread_id IN ({JOURNALS}))
    """
    return [id_ for (id_,) in db.execute(query, {"ids": json.dumps(list(ids))})]


def named_in_entry(db: Connection, message_id: int) -> list[str]:
    query = """
        SELECT DISTINCT person_id FROM memories m CROSS JOIN mentions ON memory_id = m.id
        WHERE m.message_id = ? AND +person_id != 'me' AND NOT m.own_sensitive ORDER BY 1
    """
    return [person_id for (person_id,) in db.execute(query, (message_id,))]


def understood(db: Connection, memory_id: int) -> list[str]:
    """The people of the last journal sentence before this one to name anyone, unless a gap lies between."""
    query = f"""
        SELECT n.id, n.after_gap, (SELECT json_group_array(DISTINCT person_id) FROM mentions
                                   WHERE memory_id = n.id AND +person_id != 'me')
        FROM memories m CROSS JOIN memories n ON n.message_id = m.message_id AND n.position <= m.position
        WHERE m.id = ? ORDER BY n.position DESC LIMIT {_UNDERSTOOD_FOR + 1}
    """
    for id_, after_gap, listed in db.execute(query, (memory_id,)).fetchall():
        named: list[str] = json.loads(listed) if id_ != memory_id else []
        if named or after_gap:
            return sorted(named)
    return []
