"""Chats and journals, the files they came from, and the ones left out."""

import json
from collections.abc import Collection
from dataclasses import dataclass

from iremember_cli.store import settings
from iremember_cli.store.cipher import Connection


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    app: str
    ingested_at: str
    messages: int
    withheld: int
    contacts: int
    first_day: str | None
    last_day: str | None


def find_thread(db: Connection, key: str) -> int | None:
    row = db.execute("SELECT id FROM threads WHERE key = ?", (key,)).fetchone()
    return row[0] if row else None


def thread_key(db: Connection, thread_id: int) -> str:
    return str(db.execute("SELECT key FROM threads WHERE id = ?", (thread_id,)).fetchone()[0])


def set_key(db: Connection, thread_id: int, key: str) -> None:
    db.execute("UPDATE threads SET key = ? WHERE id = ?", (key, thread_id))


def add_thread(db: Connection, key: str, app: str, title: str, kind: str) -> int:
    row = db.execute("INSERT INTO threads VALUES (NULL, ?, ?, ?, ?, NULL) RETURNING id", (key, app, title, kind))
    return int(row.fetchone()[0])


def writers(db: Connection, thread_id: int) -> set[int]:
    return {id_ for (id_,) in db.execute("SELECT DISTINCT account_id FROM messages WHERE thread_id = ?", (thread_id,))}


def party(db: Connection, thread_id: int) -> set[int]:
    """The accounts that wrote in the thread, and its partner, who may have been silent."""
    partner = db.execute("SELECT partner_id FROM threads WHERE id = ? AND partner_id", (thread_id,))
    return writers(db, thread_id) | {id_ for (id_,) in partner}


def span(db: Connection, thread_id: int) -> tuple[str, str]:
    """The times of its first and last messages, empty if none is dated."""
    first, last = db.execute(
        "SELECT (SELECT min(at) FROM messages WHERE thread_id = ?1), "
        "(SELECT max(at) FROM messages WHERE thread_id = ?1)",
        (thread_id,),
    ).fetchone()
    return first or "", last or ""


def with_key_stem(db: Connection, stem: str) -> dict[int, tuple[str, str]]:
    """Key and title by id."""
    rows = db.execute("SELECT id, key, title FROM threads WHERE key BETWEEN ?1 AND ?1 || '~'", (stem,))
    return {id_: (key, title) for id_, key, title in rows}


def with_partners(db: Connection, account_ids: Collection[int]) -> list[tuple[int, str, int]]:
    """Id, key and partner of the direct chats with these accounts."""
    rows = db.execute(
        "SELECT id, key, partner_id FROM threads WHERE partner_id IN (SELECT value FROM json_each(?))",
        (json.dumps(list(account_ids)),),
    )
    return [tuple(row) for row in rows]


def fed_by(db: Connection, source_id: int) -> list[int]:
    return [id_ for (id_,) in db.execute("SELECT DISTINCT thread_id FROM messages WHERE source_id = ?", (source_id,))]


def written_in(db: Connection, account_id: int) -> set[int]:
    return {id_ for (id_,) in db.execute("SELECT DISTINCT thread_id FROM messages WHERE account_id = ?", (account_id,))}


def set_kind(db: Connection, thread_id: int, kind: str, partner_id: int | None) -> None:
    changed = db.execute(
        "UPDATE threads SET kind = ?1, partner_id = ?2 WHERE id = ?3 AND (kind, partner_id) IS NOT (?1, ?2)",
        (kind, partner_id, thread_id),
    )
    if changed.rowcount:
        db.execute("INSERT OR IGNORE INTO pending SELECT id FROM memories WHERE thread_id = ?", (thread_id,))
        settings.put(db, settings.RESOLVE_NEEDED, 1)


def source_id(db: Connection, name: str, app: str, now: str) -> int:
    row = db.execute(
        "INSERT INTO sources VALUES (NULL, ?, ?, ?) ON CONFLICT DO UPDATE SET ingested_at = excluded.ingested_at "
        "RETURNING id",
        (name, app, now),
    )
    return int(row.fetchone()[0])


def drop_empty_sources(db: Connection) -> None:
    db.execute(
        "DELETE FROM sources WHERE id NOT IN (SELECT source_id FROM messages UNION SELECT source_id FROM contacts)"
    )


def all_sources(db: Connection) -> list[Source]:
    rows = db.execute(
        """
        SELECT s.name, s.app, s.ingested_at, coalesce(m.messages, 0), coalesce(m.withheld, 0),
               (SELECT count(*) FROM contacts WHERE source_id = s.id), substr(m.first, 1, 10), substr(m.last, 1, 10)
        FROM sources s LEFT JOIN (
            SELECT source_id, count(*) AS messages, sum(withheld) AS withheld, min(at) AS first, max(at) AS last
            FROM messages GROUP BY source_id
        ) m ON m.source_id = s.id
        ORDER BY s.name, s.app
        """
    )
    return [Source(*row) for row in rows]


def exclusions(db: Connection) -> dict[str, tuple[str, str]]:
    """App and title by thread key."""
    return {key: (app, title) for key, app, title in db.execute("SELECT key, app, title FROM exclusions")}


def exclude(db: Connection, key: str, app: str, title: str) -> None:
    db.execute("INSERT OR REPLACE INTO exclusions VALUES (?, ?, ?)", (key, app, title))


def include(db: Connection, key: str, app: str, title: str) -> None:
    db.execute("DELETE FROM exclusions WHERE key = ? OR (app, title) = (?, ?)", (key, app, title))
