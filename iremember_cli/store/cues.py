"""Memories as profiles read them: their text, who wrote to whom, and the cues found in their wording."""

import json
from collections.abc import Iterable, Iterator

from iremember_cli.store import quotations, settings
from iremember_cli.store.cipher import Connection, Row
from iremember_cli.store.timelines import Bounds

STATEMENT, OUTCOME, BREAK_UP = "statement", "outcome", "break_up"
HINT, CALLED = "hint.", "called."  # before a relation that the wording suggests, and a role that it uses loosely
_SEARCHED_UP_TO = "cues_up_to"
_UNDERSTOOD_FOR = 3  # sentences
_IDS = "(SELECT value FROM json_each(:ids))"
_THEIR_ACCOUNTS = "SELECT account_id FROM account_people WHERE person_id = :person"
_IN_PERIOD = "m.at BETWEEN :first AND :last"
_IN_THEIR_CHATS = f"""
    SELECT m.id FROM threads t CROSS JOIN memories m ON m.thread_id = t.id
    WHERE t.kind = 'direct' AND t.partner_id IN ({_THEIR_ACCOUNTS}) AND {_IN_PERIOD}
"""
_ABOUT_THEM = "SELECT memory_id AS id FROM mentions WHERE person_id = :person"
_BY_THEM = f"""
    SELECT m.id FROM messages g CROSS JOIN memories m ON m.message_id = g.id
    WHERE g.account_id IN ({_THEIR_ACCOUNTS}) AND g.at BETWEEN :first AND :last
      AND g.thread_id IN (SELECT id FROM threads WHERE kind = 'group')
"""
_JOURNALS = "SELECT id FROM threads WHERE kind IN ('journal', 'notes')"
_NAMES_SOMEONE = "EXISTS (SELECT 1 FROM mentions WHERE memory_id = m.id AND +person_id != 'me')"
# A journal tells what happened, so any sentence of it about someone may be news. Other text needs a cue.
_MAY_BE_NEWS = f"""
    NOT m.own_sensitive AND m.id NOT IN (SELECT memory_id FROM commitments)
    AND (EXISTS (SELECT 1 FROM cues WHERE memory_id = m.id AND cue = '{OUTCOME}')
         OR m.thread_id IN ({_JOURNALS}) AND {_NAMES_SOMEONE})
"""
_AS_NEWS = f"m.id, m.at, m.text, coalesce(m.read_tone, 0) AS tone, m.thread_id IN ({_JOURNALS}) AS in_journal"
_PARTIES = """
    JOIN threads t ON t.id = m.thread_id
    JOIN account_people speaker ON speaker.account_id = m.account_id
    LEFT JOIN account_people partner ON partner.account_id = t.partner_id AND t.kind = 'direct'
"""


def clear(db: Connection) -> None:
    db.execute("DELETE FROM cues")
    settings.put(db, _SEARCHED_UP_TO, 0)


def unsearched(db: Connection) -> Iterator[Row]:
    """(id, text) of the memories stored since `add`. Ids only grow, and a memory's text never changes."""
    rows: Iterator[Row] = db.execute(
        "SELECT id, text FROM memories WHERE id > ?", (settings.get(db, _SEARCHED_UP_TO) or 0,)
    )
    return rows


def add(db: Connection, rows: Iterable[tuple[int, str]]) -> None:
    """The (memory id, cue) of everything that was unsearched."""
    db.executemany("INSERT INTO cues VALUES (?, ?)", rows)
    last = db.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'memories'").fetchone()[0]
    settings.put(db, _SEARCHED_UP_TO, last)


def of_relations(db: Connection) -> list[tuple[int, str]]:
    """(memory id, cue) of each break-up and each loosely used role."""
    query = f"SELECT memory_id, cue FROM cues WHERE cue = '{BREAK_UP}' OR cue GLOB '{CALLED}*'"
    return [(memory_id, cue) for memory_id, cue in db.execute(query)]


def days_hinting(db: Connection, thread_ids: Iterable[int], relation: str) -> int:
    """On how many days the wording of these chats suggests the relation."""
    query = f"""
        SELECT count(DISTINCT substr(m.at, 1, 10)) FROM memories m
        CROSS JOIN cues c ON c.memory_id = m.id AND c.cue = :cue WHERE m.thread_id IN {_IDS}
    """
    days: int = db.execute(query, {"ids": json.dumps(sorted(thread_ids)), "cue": HINT + relation}).fetchone()[0]
    return days


def next_sentences(db: Connection, ids: Iterable[int]) -> list[int]:
    """The sentences after each of these in its journal entry, which may leave their subject understood."""
    query = f"""
        SELECT DISTINCT n.id FROM memories m CROSS JOIN memories n ON n.id IN (
            SELECT id FROM memories WHERE message_id = m.message_id AND position > m.position
            ORDER BY position LIMIT {_UNDERSTOOD_FOR})
        WHERE m.id IN {_IDS} AND +m.thread_id IN ({_JOURNALS})
    """
    return [id_ for (id_,) in db.execute(query, {"ids": json.dumps(list(ids))})]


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


def worth_reading(db: Connection, ids: Iterable[int], least_promise: float) -> Iterator[Row]:
    """Those that may state or promise something; `mentions` is a JSON list of [start, stop, person id, how]."""
    query = f"""
        SELECT m.id, m.text, m.at, m.promise, t.kind, speaker.person_id AS speaker, partner.person_id AS partner,
               (SELECT json_group_array(json_array(start, stop, person_id, how)) FROM mentions
                WHERE memory_id = m.id) AS mentions, {quotations.OF_MEMORY} AS quotations,
               EXISTS (SELECT 1 FROM cues WHERE memory_id = m.id AND cue = '{STATEMENT}') AS states
        FROM memories m {_PARTIES}
        WHERE m.id IN {_IDS} AND NOT m.own_sensitive AND (m.promise >= :least OR states)
    """
    rows: Iterator[Row] = db.execute(query, {"ids": json.dumps(list(ids)), "least": least_promise})
    return rows


def news_among(db: Connection, ids: Iterable[int]) -> list[Row]:
    """Those of these that may tell how a promise ended, as `news` gives them, once for each `circle` they are in."""
    query = f"""
        WITH told AS MATERIALIZED (
            SELECT m.id, m.thread_id, speaker.person_id AS speaker, partner.person_id AS partner
            FROM memories m {_PARTIES} WHERE m.id IN {_IDS} AND m.at IS NOT NULL AND {_MAY_BE_NEWS}
        )
        SELECT circle, {_AS_NEWS} FROM (
            SELECT thread_id AS circle, id FROM told
            UNION SELECT speaker, id FROM told
            UNION SELECT partner, id FROM told WHERE partner IS NOT NULL
            UNION SELECT person_id, id FROM told CROSS JOIN mentions ON memory_id = id
            UNION SELECT NULL, id FROM told m WHERE thread_id IN ({_JOURNALS}) AND NOT {_NAMES_SOMEONE}
        ) CROSS JOIN memories m USING (id) ORDER BY m.at
    """
    return db.execute(query, {"ids": json.dumps(list(ids))}).fetchall()


def news(db: Connection, circle: str | int | None, bounds: Bounds) -> list[Row]:
    """(id, at, text, tone, in_journal) of what may tell how a promise ended, in time order.

    A circle is a person's id, for what is by, to or about them; a thread's id; or None, for journals naming nobody.
    """
    if isinstance(circle, str):
        among = f"m.id IN ({_IN_THEIR_CHATS} UNION {_ABOUT_THEM} UNION {_BY_THEM})"
    else:
        among = "m.thread_id = :person" if circle else f"m.thread_id IN ({_JOURNALS}) AND NOT {_NAMES_SOMEONE}"
    query = f"""
        SELECT {_AS_NEWS} FROM memories m
        WHERE {among} AND {_IN_PERIOD} AND {_MAY_BE_NEWS} ORDER BY m.at, m.text
    """
    return db.execute(query, {"person": circle, "first": bounds[0], "last": bounds[1]}).fetchall()


def hints(db: Connection, person_id: str, bounds: Bounds) -> list[Row]:
    """(cue, memory id, day, whether in their one-to-one chat), from that chat and what the owner says of them."""
    query = f"""
        SELECT c.cue, m.id, substr(m.at, 1, 10), i.direct
        FROM (SELECT id, max(direct) AS direct FROM (
                  SELECT id, 1 AS direct FROM ({_IN_THEIR_CHATS}) UNION ALL SELECT id, 0 FROM ({_ABOUT_THEM})
              ) GROUP BY id) i
        CROSS JOIN cues c ON c.memory_id = i.id AND (c.cue GLOB '{HINT}*' OR c.cue GLOB '{CALLED}*')
        CROSS JOIN memories m ON m.id = i.id
        WHERE {_IN_PERIOD} AND NOT m.own_sensitive
          AND (c.cue GLOB '{HINT}*' OR NOT EXISTS (
              SELECT 1 FROM mentions WHERE memory_id = m.id AND +person_id NOT IN ('me', :person)))
          AND (i.direct OR m.account_id IN (SELECT account_id FROM account_people WHERE person_id = 'me'))
        ORDER BY m.at, m.text
    """
    return db.execute(query, {"person": person_id, "first": bounds[0], "last": bounds[1]}).fetchall()
