"""How much a store holds."""

from dataclasses import dataclass

from iremember_cli.store.cipher import Connection
from iremember_cli.store.people import Person


@dataclass(frozen=True, slots=True)
class Totals:
    sources: int
    messages: int
    memories: int
    withheld: int
    people: int
    first_day: str | None
    last_day: str | None


def totals(db: Connection) -> Totals:
    row = db.execute(
        """
        SELECT (SELECT count(*) FROM sources), count(*), (SELECT count(*) FROM memories), coalesce(sum(withheld), 0),
               (SELECT count(*) FROM people WHERE standing = 'known'), substr(min(at), 1, 10), substr(max(at), 1, 10)
        FROM messages
        """
    ).fetchone()
    return Totals(*row)


def most_mentioned(db: Connection, limit: int) -> list[Person]:
    rows = db.execute(
        """
        SELECT id, name, gender, standing, muted FROM people p WHERE standing = 'known' AND NOT muted
        ORDER BY (SELECT count(*) FROM mentions WHERE person_id = p.id) + (
            SELECT count(*) FROM account_people a JOIN messages USING (account_id) WHERE a.person_id = p.id
        ) DESC, id LIMIT ?
        """,
        (limit,),
    )
    return [Person(*row) for row in rows]


def has_pending_work(db: Connection) -> bool:
    return bool(db.execute("SELECT EXISTS (SELECT 1 FROM pending)").fetchone()[0])
