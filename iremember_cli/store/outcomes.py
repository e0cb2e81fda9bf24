"""The memories that may tell how a promise ended.

A circle is where to look: a person's id, for what is by, to or about them; a group chat's id; or None, for the journal
sentences that name nobody.
"""

import json
from collections.abc import Iterable

from iremember_cli.store.cipher import Connection, Row
from iremember_cli.store.remarks import JOURNALS, PARTIES, TAGS
from iremember_cli.store.timelines import Bounds

Circle = str | int | None

_THEIR_ACCOUNTS = "SELECT account_id FROM account_people WHERE person_id = :circle"
_BY_TO_OR_ABOUT_THEM = f"""
    SELECT m.id FROM threads t CROSS JOIN memories m ON m.thread_id = t.id
    WHERE t.kind = 'direct' AND t.partner_id IN ({_THEIR_ACCOUNTS}) AND m.at BETWEEN :first AND :last
    UNION SELECT memory_id FROM mentions WHERE person_id = :circle
    UNION SELECT m.id FROM messages g CROSS JOIN memories m ON m.message_id = g.id
    WHERE g.account_id IN ({_THEIR_ACCOUNTS}) AND g.at BETWEEN :first AND :last
      AND g.thread_id IN (SELECT id FROM threads WHERE kind = 'group')
"""
_IS_NAMELESS = f"""
    m.thread_id IN ({JOURNALS}) AND NOT EXISTS (SELECT 1 FROM mentions WHERE memory_id = m.id AND +person_id != 'me')
"""
_MAY_BE_NEWS = "NOT m.own_sensitive AND m.read_tone IS NOT NULL AND m.id NOT IN (SELECT memory_id FROM commitments)"
_AS_NEWS = f"""
    m.id, m.at, m.text, m.read_tone AS tone, {TAGS} AS tags, m.thread_id,
    m.thread_id IN ({JOURNALS}) AS in_journal
"""


def news(db: Connection, circle: Circle, bounds: Bounds) -> list[Row]:
    """In time order."""
    if isinstance(circle, str):
        among = f"m.id IN ({_BY_TO_OR_ABOUT_THEM})"
    else:
        among = "m.thread_id = :circle" if circle else _IS_NAMELESS
    query = f"""
        SELECT {_AS_NEWS} FROM memories m
        WHERE {among} AND m.at BETWEEN :first AND :last AND {_MAY_BE_NEWS} ORDER BY m.at, m.text
    """
    return db.execute(query, {"circle": circle, "first": bounds[0], "last": bounds[1]}).fetchall()


def news_among(db: Connection, ids: Iterable[int]) -> list[Row]:
    """Those of these that `news` would give, once for each `circle` that they are in."""
    query = f"""
        WITH told AS MATERIALIZED (
            SELECT m.id, m.thread_id, speaker.person_id AS speaker, partner.person_id AS partner
            FROM memories m {PARTIES}
            WHERE m.id IN (SELECT value FROM json_each(?)) AND m.at IS NOT NULL AND {_MAY_BE_NEWS}
        )
        SELECT circle, {_AS_NEWS} FROM (
            SELECT thread_id AS circle, id FROM told
            UNION SELECT speaker, id FROM told
            UNION SELECT partner, id FROM told WHERE partner IS NOT NULL
            UNION SELECT person_id, id FROM told CROSS JOIN mentions ON memory_id = id
            UNION SELECT NULL, id FROM told m WHERE {_IS_NAMELESS}
        ) CROSS JOIN memories m USING (id) ORDER BY m.at
    """
    return db.execute(query, (json.dumps(list(ids)),)).fetchall()
