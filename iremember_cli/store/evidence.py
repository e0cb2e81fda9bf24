"""The memories that show who someone is, for the user and the judge to compare."""

from typing import NamedTuple

from iremember_cli.store.cipher import Connection

_THEIR_ACCOUNTS = "SELECT account_id FROM account_people WHERE person_id = ?1"


class Appearance(NamedTuple):
    memory_id: int
    day: float | None  # Julian
    length: int  # in characters
    is_named: int  # by name or role
    is_to_them: int  # the owner wrote it in their chat of two
    is_owners: int  # every word of it: the owner wrote it and quotes nobody


class Presence(NamedTuple):
    """Sorts the better established of two records last."""

    writes: int
    has_card: int
    named: int  # 1 by one word, 2 in full
    memories: int  # that mention them, and messages that they wrote


def appearances(db: Connection, person_id: str) -> list[Appearance]:
    """What mentions them, what they wrote and what was written to them; oldest first."""
    rows = db.execute(
        f"""SELECT m.id, julianday(m.at), length(m.text), max(named), max(theirs) AND a.is_owner,
            a.is_owner AND NOT EXISTS (SELECT 1 FROM quotations WHERE memory_id = m.id)
        FROM (
            SELECT memory_id AS id, how != 'pronoun' AS named, 0 AS theirs FROM mentions WHERE person_id = ?1
            UNION ALL
            SELECT m.id, 0, 0 FROM messages g JOIN memories m ON m.message_id = g.id
            WHERE g.account_id IN ({_THEIR_ACCOUNTS})
            UNION ALL
            SELECT m.id, 0, 1 FROM thread_people JOIN memories m USING (thread_id) WHERE person_id = ?1
        ) JOIN memories m USING (id) JOIN accounts a ON a.id = m.account_id
        GROUP BY m.id ORDER BY m.at, m.text""",
        (person_id,),
    )
    return [Appearance(*row) for row in rows]


def presence(db: Connection, person_id: str) -> Presence:
    row = db.execute(
        f"""SELECT EXISTS ({_THEIR_ACCOUNTS}), EXISTS (SELECT 1 FROM contact_people WHERE person_id = ?1),
        (SELECT coalesce(max(1 + (folded LIKE '% %')), 0) FROM aliases WHERE person_id = ?1 AND kind = 'name'),
        (SELECT count(DISTINCT memory_id) FROM mentions WHERE person_id = ?1)
            + (SELECT count(*) FROM messages WHERE account_id IN ({_THEIR_ACCOUNTS}))""",
        (person_id,),
    )
    return Presence(*row.fetchone())
