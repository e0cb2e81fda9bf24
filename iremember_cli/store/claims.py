"""What single memories say of people: traits, facts and roles."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from iremember_cli.store.cipher import Connection
from iremember_cli.store.remarks import UNREAL

TRAIT, ROLE = "trait", "role"


class Claim(NamedTuple):
    """A row of the table, which explains the fields."""

    person_id: str
    topic: str
    value: str
    written: str = ""
    of_person_id: str | None = None
    ended: bool = False
    firm: bool = True


class Evidence(NamedTuple):
    """A claim, or a role that the resolver found, with when it was written and learnt."""

    memory_id: int
    day: str | None
    learnt_at: str
    person_id: str
    topic: str
    value: str
    written: str
    of_person_id: str | None
    ended: int
    firm: int
    in_passing: int  # the role stood alone, as in "my boss said"


_SELECT = """
    SELECT m.id, substr(m.at, 1, 10), m.learnt_at, e.person_id, topic, value, written, of_person_id, ended, firm, used
    FROM ({}) e CROSS JOIN memories m ON m.id = e.memory_id
    WHERE NOT m.own_sensitive AND coalesce(m.at, '') <= :last ORDER BY m.at, m.position, m.text, e.person_id, value
"""
_CLAIMS = "SELECT memory_id, person_id, topic, value, written, of_person_id, ended, firm, 0 AS used FROM claims"
_ROLES = "SELECT memory_id, person_id, 'role', role, '', of_person_id, former, 1, basis = 'used' FROM roles r"
# "People think Sam is my husband" states no role, but "I dreamt of my husband" still has one.
_IS_ASSERTED = f"""(basis != 'stated' OR former OR NOT EXISTS (
    SELECT 1 FROM tags WHERE memory_id = r.memory_id AND tag = 'unreal' AND score >= {UNREAL}))"""


def replace(db: Connection, memory_ids: Iterable[int], claims: Iterable[tuple[int, Claim]]) -> None:
    """Make these the claims of those memories. Of two equal claims in one memory, the first is kept."""
    ids = json.dumps(list(memory_ids))
    db.execute("DELETE FROM claims WHERE memory_id IN (SELECT value FROM json_each(?))", (ids,))
    db.executemany(
        "INSERT OR IGNORE INTO claims VALUES (?, ?, ?, ?, ?, ?, ?, ?)", ((id_, *claim) for id_, claim in claims)
    )


def traits(db: Connection, person_id: str, last: str) -> list[Evidence]:
    """In time order, up to the bound `last`, as with the functions below."""
    return _evidence(db, f"{_CLAIMS} WHERE person_id = :person AND topic = 'trait'", person_id, last)


def facts(db: Connection, person_id: str, last: str) -> list[Evidence]:
    return _evidence(db, f"{_CLAIMS} WHERE person_id = :person AND topic NOT IN ('trait', 'role')", person_id, last)


def roles_around(db: Connection, person_id: str, last: str) -> list[Evidence]:
    """Their roles in others' lives, and others' in theirs."""
    either = "(person_id = :person OR of_person_id = :person) AND person_id != of_person_id"
    query = f"{_CLAIMS} WHERE {either} AND topic = 'role' UNION ALL {_ROLES} WHERE {either} AND {_IS_ASSERTED}"
    return _evidence(db, query, person_id, last)


def _evidence(db: Connection, query: str, person_id: str, last: str) -> list[Evidence]:
    return [Evidence(*row) for row in db.execute(_SELECT.format(query), {"person": person_id, "last": last})]
