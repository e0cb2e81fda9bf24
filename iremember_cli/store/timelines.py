"""One person's memories and messages in time order, and the dates that each export covers."""

from collections.abc import Iterable

from iremember_cli.store.cipher import Connection, Row

Bounds = tuple[str, str]

_THEIR_ACCOUNTS = "SELECT account_id FROM account_people WHERE person_id = :person"
_OWNER_ACCOUNTS = "SELECT account_id FROM account_people WHERE person_id = 'me'"
_DIRECT_THREADS = f"SELECT id FROM threads WHERE kind = 'direct' AND partner_id IN ({_THEIR_ACCOUNTS})"
_IN_PERIOD = "at BETWEEN :first AND :last"
_THEIR_GROUP_MESSAGES = f"""
    SELECT id FROM messages WHERE account_id IN ({_THEIR_ACCOUNTS}) AND {_IN_PERIOD}
    EXCEPT SELECT id FROM messages WHERE thread_id IN ({_DIRECT_THREADS}) AND {_IN_PERIOD}
"""
_OTHERS = "FROM mentions o WHERE o.memory_id = m.id AND o.person_id NOT IN ('me', :person)"


def toned(db: Connection, person_id: str, bounds: Bounds, faintest: float) -> list[Row]:
    """(id, at, tone, how many other people it refers to), by the rules of profiles.tone."""
    query = f"""
        SELECT m.id, m.at, m.tone, 0 FROM memories m
        WHERE m.thread_id IN ({_DIRECT_THREADS}) AND {_IN_PERIOD} AND abs(m.tone) >= :faintest
          AND NOT EXISTS (SELECT 1 {_OTHERS})
        UNION
        SELECT m.id, m.at, m.tone, (SELECT count(DISTINCT o.person_id) {_OTHERS})
        FROM mentions n CROSS JOIN memories m ON m.id = n.memory_id
        WHERE n.person_id = :person AND {_IN_PERIOD} AND abs(m.tone) >= :faintest
          AND m.account_id IN ({_OWNER_ACCOUNTS})
        UNION
        SELECT m.id, m.at, m.tone, (SELECT count(DISTINCT o.person_id) {_OTHERS})
        FROM ({_THEIR_GROUP_MESSAGES}) g CROSS JOIN memories m ON m.message_id = g.id
        WHERE abs(m.tone) >= :faintest
          AND EXISTS (SELECT 1 FROM mentions o WHERE o.memory_id = m.id AND o.person_id = 'me')
        ORDER BY 2, 1
    """
    return db.execute(query, {**_arguments(person_id, bounds), "faintest": faintest}).fetchall()


def direct_days(db: Connection, person_id: str, bounds: Bounds) -> list[Row]:
    """(day, messages, whether the owner wrote first) for each day of their one-to-one chats."""
    query = f"""
        SELECT d.day, d.messages, g.account_id IN ({_OWNER_ACCOUNTS})
        FROM (SELECT substr(at, 1, 10) AS day, count(*) AS messages, min(at), id FROM messages
              WHERE thread_id IN ({_DIRECT_THREADS}) AND {_IN_PERIOD} GROUP BY day) d
        CROSS JOIN messages g ON g.id = d.id ORDER BY d.day
    """
    return db.execute(query, _arguments(person_id, bounds)).fetchall()


def last_from(db: Connection, person_id: str, bounds: Bounds) -> "Row | None":
    """(at, thread id, chat title, memory id or None) of the last message they wrote anywhere."""
    return _last(db, f"account_id IN ({_THEIR_ACCOUNTS})", person_id, bounds)


def last_to(db: Connection, person_id: str, bounds: Bounds) -> "Row | None":
    """The same for the owner's last one-to-one message to them."""
    return _last(db, f"thread_id IN ({_DIRECT_THREADS}) AND +account_id IN ({_OWNER_ACCOUNTS})", person_id, bounds)


def written_since(db: Connection, thread_id: int, bounds: Bounds) -> list[Row]:
    """(at, memory id or None) of the owner's messages in a chat after the first bound, oldest first."""
    query = f"""
        SELECT at, (SELECT min(id) FROM memories WHERE message_id = g.id) FROM messages g
        WHERE thread_id = :thread AND at > :first AND at <= :last AND +account_id IN ({_OWNER_ACCOUNTS}) ORDER BY at, id
    """
    return db.execute(query, {"thread": thread_id, "first": bounds[0], "last": bounds[1]}).fetchall()


def last_mentions(db: Connection, person_id: str, bounds: Bounds, limit: int) -> list[Row]:
    """(id, at) of the latest memories that refer to them, newest first."""
    query = f"""
        SELECT DISTINCT m.id, m.at FROM mentions n CROSS JOIN memories m ON m.id = n.memory_id
        WHERE n.person_id = :person AND {_IN_PERIOD} ORDER BY m.at DESC, m.id DESC LIMIT :limit
    """
    return db.execute(query, {**_arguments(person_id, bounds), "limit": limit}).fetchall()


def first_memory(db: Connection, person_id: str) -> "Row | None":
    """(id, at) of the earliest dated memory that refers to them, that they wrote, or that is in their chat."""
    query = f"""
        SELECT m.id, m.at FROM mentions n CROSS JOIN memories m ON m.id = n.memory_id
        WHERE n.person_id = :person AND m.at IS NOT NULL
        UNION ALL
        SELECT m.id, m.at FROM messages g CROSS JOIN memories m ON m.message_id = g.id
        WHERE (g.account_id IN ({_THEIR_ACCOUNTS}) OR g.thread_id IN ({_DIRECT_THREADS})) AND m.at IS NOT NULL
        ORDER BY 2, 1 LIMIT 1
    """
    row: Row | None = db.execute(query, {"person": person_id}).fetchone()
    return row


def rankable(db: Connection) -> list[Row]:
    """(id, name) of everyone who is known and not muted, the most often named first."""
    query = """
        SELECT id, name FROM people p WHERE standing = 'known' AND NOT muted
        ORDER BY (SELECT sum(uses) FROM aliases WHERE person_id = p.id) DESC, id
    """
    return db.execute(query).fetchall()


def direct_threads(db: Connection, person_id: str) -> list[int]:
    return [row[0] for row in db.execute(_DIRECT_THREADS, {"person": person_id})]


def all_threads(db: Connection) -> list[int]:
    return [id_ for (id_,) in db.execute("SELECT id FROM threads")]


def fallen_quiet(db: Connection, bounds: Bounds, since: str) -> list[str]:
    """The known people who wrote in a one-to-one chat within the bounds, but not from the day `since` on."""
    query = f"""
        SELECT p.id FROM threads t JOIN account_people a ON a.account_id = t.partner_id
        JOIN people p ON p.id = person_id WHERE t.kind = 'direct' AND p.standing = 'known' GROUP BY p.id
        HAVING max((SELECT at FROM messages WHERE thread_id = t.id AND {_IN_PERIOD}
                    AND +account_id NOT IN ({_OWNER_ACCOUNTS}) ORDER BY at DESC LIMIT 1)) < :since
    """
    return [id_ for (id_,) in db.execute(query, {"first": bounds[0], "last": bounds[1], "since": since})]


def first_day(db: Connection, thread_ids: Iterable[int]) -> str | None:
    query = "SELECT substr(min(at), 1, 10) FROM messages WHERE thread_id = ?"
    return min(filter(None, (db.execute(query, (id_,)).fetchone()[0] for id_ in thread_ids)), default=None)


def thread_ends(db: Connection) -> list[Row]:
    """(thread id, kind, app, source name, at, unanswered) of each thread's last dated message.

    unanswered: in a one-to-one chat, the owner wrote it more than a day after the other's last, and got no reaction.
    """
    query = f"""
        SELECT t.id, t.kind, s.app, s.name, g.at,
               t.kind = 'direct' AND g.account_id IN ({_OWNER_ACCOUNTS})
               AND NOT EXISTS (SELECT 1 FROM reactions WHERE message_id = g.id)
               AND julianday(g.at) - 1 > (SELECT julianday(at) FROM messages WHERE thread_id = t.id
                   AND +account_id NOT IN ({_OWNER_ACCOUNTS}) ORDER BY at DESC LIMIT 1) AS unanswered
        FROM threads t
        CROSS JOIN messages g ON g.id = (SELECT id FROM messages WHERE thread_id = t.id ORDER BY at DESC LIMIT 1)
        CROSS JOIN sources s ON s.id = g.source_id WHERE g.at IS NOT NULL
    """
    return db.execute(query).fetchall()


def _last(db: Connection, condition: str, person_id: str, bounds: Bounds) -> "Row | None":
    query = f"""
        SELECT g.at, t.id, t.title, (SELECT min(id) FROM memories WHERE message_id = g.id)
        FROM (SELECT id, thread_id, at FROM messages WHERE {condition} AND {_IN_PERIOD}
              ORDER BY at DESC, id DESC LIMIT 1) g
        JOIN threads t ON t.id = g.thread_id
    """
    row: Row | None = db.execute(query, _arguments(person_id, bounds)).fetchone()
    return row


def _arguments(person_id: str, bounds: Bounds) -> dict[str, str]:
    return {"person": person_id, "first": bounds[0], "last": bounds[1]}
