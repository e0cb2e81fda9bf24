"""What a person has lately been part of, and with whom."""

from iremember_cli.store.cipher import Connection, Row
from iremember_cli.store.timelines import Bounds, direct_threads

_LATEST = 60  # memories looked at in each place
_NOTABLE = "m.at BETWEEN :first AND :last AND m.kind IN ('relation', 'fact') AND NOT m.own_sensitive"


def recent(db: Connection, person_id: str, bounds: Bounds, days: int) -> list[int]:
    """One memory for each of their last days, newest first: one that names them if any, and the most telling."""
    arguments = {"person": person_id, "first": bounds[0], "last": bounds[1]}
    columns = "m.id, substr(m.at, 1, 10), coalesce(abs(m.tone), 0) + min(length(m.text), 100) / 100.0"
    latest = f"ORDER BY m.at DESC LIMIT {_LATEST}"
    rows = db.execute(
        f"""SELECT {columns} + (n.how != 'pronoun') FROM mentions n CROSS JOIN memories m ON m.id = n.memory_id
        WHERE n.person_id = :person AND {_NOTABLE} {latest}""",
        arguments,
    ).fetchall()
    for thread_id in direct_threads(db, person_id):
        query = f"SELECT {columns} FROM memories m WHERE m.thread_id = :thread AND {_NOTABLE} {latest}"
        rows += db.execute(query, {**arguments, "thread": thread_id}).fetchall()
    best = {day: id_ for id_, day, _ in sorted(rows, key=lambda row: row[2])}
    return [best[day] for day in sorted(best, reverse=True)[:days]]


def named_with(db: Connection, person_id: str, bounds: Bounds) -> list[Row]:
    """(person id, their latest memory together) for those named with them on several days, the most often first."""
    query = """
        SELECT person_id, id FROM (
            SELECT o.person_id, m.id, max(m.at), count(DISTINCT substr(m.at, 1, 10)) AS days
            FROM mentions n CROSS JOIN mentions o ON o.memory_id = n.memory_id
            CROSS JOIN memories m ON m.id = n.memory_id
            WHERE n.person_id = :person AND o.person_id != :person AND m.at BETWEEN :first AND :last
              AND o.person_id IN (SELECT id FROM people WHERE standing = 'known' AND NOT muted)
            GROUP BY o.person_id
        ) WHERE days > 1 ORDER BY days DESC, person_id
    """
    return db.execute(query, {"person": person_id, "first": bounds[0], "last": bounds[1]}).fetchall()


def groups(db: Connection, person_id: str, bounds: Bounds) -> list[Row]:
    """(title, their first memory there, thread id, its time) for each group chat that they write in."""
    query = """
        SELECT t.title, m.id, t.id, min(m.at) FROM account_people a CROSS JOIN messages g ON g.account_id = a.account_id
        CROSS JOIN threads t ON t.id = g.thread_id CROSS JOIN memories m ON m.message_id = g.id
        WHERE a.person_id = ? AND g.at BETWEEN ? AND ? AND t.kind = 'group' GROUP BY t.id ORDER BY t.title
    """
    return db.execute(query, (person_id, *bounds)).fetchall()


def writing_in(db: Connection, thread_id: int, bounds: Bounds) -> set[str]:
    query = """
        SELECT person_id FROM account_people WHERE account_id IN (
            SELECT account_id FROM messages WHERE thread_id = ? AND at BETWEEN ? AND ?)
    """
    return {person_id for (person_id,) in db.execute(query, (thread_id, *bounds))}
