"""People with their counts, and what ties them to senders, cards and each other."""

from typing import NamedTuple

from iremember_cli.store.cipher import Connection
from iremember_cli.store.decisions import Anchor
from iremember_cli.store.people import OWNER


class StoredJoin(NamedTuple):
    person_id: str
    first: str
    second: str
    author: str
    reason: str
    memory_id: int | None
    likelihood: float | None
    counted: str | None  # a JSON object: the log-odds that each feature added


def joins(db: Connection, person_id: str | None) -> list[StoredJoin]:
    rows = db.execute(
        f"SELECT {', '.join(StoredJoin._fields)} FROM joins WHERE ?1 IS NULL OR person_id = ?1 ORDER BY 1, 3, 2",
        (person_id,),
    )
    return [StoredJoin(*row) for row in rows]


def at_anchor(db: Connection, anchor: Anchor) -> tuple[str | None, str]:
    """Whom the place means now, and what is written there."""
    if anchor.scope == "owner":
        return OWNER, OWNER
    if anchor.memory_id:
        query = """SELECT (SELECT person_id FROM refs WHERE memory_id = ?1 AND start < ?3 AND stop > ?2
                           ORDER BY abs(start - ?2) + abs(stop - ?3)), substr(text, ?2 + 1, ?3 - ?2)
                   FROM memories WHERE id = ?1"""
        row = db.execute(query, (anchor.memory_id, anchor.start, anchor.stop)).fetchone()
    else:
        kind = anchor.scope
        query = f"SELECT person_id, name FROM {kind}s LEFT JOIN {kind}_people ON {kind}_id = id WHERE id = ?"
        row = db.execute(query, (anchor.account_id or anchor.contact_id,)).fetchone()
    return row[0], row[1]


def records_of(db: Connection, person_id: str) -> list[tuple[Anchor, str]]:
    """A person's senders and cards, with the name on each."""
    rows = db.execute(
        """SELECT 'account', id, NULL, name FROM accounts JOIN account_people ON account_id = id WHERE person_id = ?1
        UNION ALL
        SELECT 'contact', NULL, id, name FROM contacts JOIN contact_people ON contact_id = id WHERE person_id = ?1""",
        (person_id,),
    )
    return [(Anchor(scope, account_id, contact_id), name) for scope, account_id, contact_id, name in rows]


def mentions_in(db: Connection, person_id: str, memory_id: int) -> list[Anchor]:
    rows = db.execute(
        "SELECT start, stop FROM mentions WHERE memory_id = ? AND person_id = ? ORDER BY start", (memory_id, person_id)
    )
    return [Anchor("mention", None, None, memory_id, start, stop) for start, stop in rows]


def mention_counts(db: Connection) -> dict[str, int]:
    """In how many memories each person is spoken of."""
    rows = db.execute("SELECT person_id, count(DISTINCT memory_id) FROM mentions GROUP BY person_id")
    return dict(rows.fetchall())


def message_counts(db: Connection) -> dict[str, int]:
    rows = db.execute(
        """SELECT person_id, sum((SELECT count(*) FROM messages g WHERE g.account_id = a.account_id))
        FROM account_people a WHERE person_id != 'me' GROUP BY person_id"""
    )
    return dict(rows.fetchall())
