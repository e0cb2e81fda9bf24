"""People as they are looked up and listed."""

from dataclasses import dataclass

from iremember_cli.store.cipher import Connection

OWNER = "me"


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    name: str
    gender: str | None
    standing: str
    muted: int


@dataclass(frozen=True, slots=True)
class Alias:
    person_id: str
    text: str
    kind: str
    uses: int


_PERSON = "SELECT p.id, p.name, p.gender, p.standing, p.muted FROM people p"


def by_id(db: Connection, person_id: str) -> Person | None:
    """The person with this id, or the one it has redirected to since a merge."""
    row = db.execute(
        f"{_PERSON} WHERE p.id = coalesce((SELECT person_id FROM person_ids WHERE id = ?1), ?1)", (person_id,)
    ).fetchone()
    return Person(*row) if row else None


def everyone(db: Connection) -> list[Person]:
    return [Person(*row) for row in db.execute(f"{_PERSON} ORDER BY p.id")]


def by_alias(db: Connection, folded: str) -> list[Person]:
    rows = db.execute(
        f"{_PERSON} JOIN aliases a ON a.person_id = p.id WHERE a.folded = ? ORDER BY a.uses DESC, p.id", (folded,)
    )
    return [Person(*row) for row in rows]


def by_role(db: Connection, possessor_id: str, role: str, *, former: bool) -> list[Person]:
    """Who is, or was, the possessor's <role>; the latest to be called so first."""
    rows = db.execute(
        f"""{_PERSON} JOIN roles r ON r.person_id = p.id JOIN memories m ON m.id = r.memory_id
        WHERE r.of_person_id = ? AND r.role = ? AND r.former = ? GROUP BY p.id ORDER BY max(m.at) DESC, p.id""",
        (possessor_id, role, former),
    )
    return [Person(*row) for row in rows]


def aliases(db: Connection, person_id: str | None = None) -> list[Alias]:
    """Of one person or of all, the most used first."""
    where = "WHERE person_id = ?1" if person_id else "WHERE ?1 IS NULL"
    rows = db.execute(
        f"SELECT person_id, text, kind, uses FROM aliases {where} ORDER BY uses DESC, folded", (person_id,)
    )
    return [Alias(*row) for row in rows]


def names_holding(db: Connection, word: str) -> list[Alias]:
    rows = db.execute(
        "SELECT person_id, text, kind, uses FROM aliases WHERE kind = 'name' AND instr(folded, ?)", (word,)
    )
    return [Alias(*row) for row in rows]


def aliases_holding(db: Connection, word: str) -> list[Alias]:
    """Names and roles alike."""
    query = "SELECT person_id, text, kind, uses FROM aliases WHERE kind IN ('name', 'role') AND instr(folded, ?)"
    return [Alias(*row) for row in db.execute(query, (word,))]


def roles_within(db: Connection, folded: str) -> list[str]:
    """The folded role aliases that occur in this text."""
    return [
        row[0] for row in db.execute("SELECT folded FROM aliases WHERE kind = 'role' AND instr(?, folded)", (folded,))
    ]


def memories_of(db: Connection, person_id: str, limit: int) -> list[int]:
    """Memories that show who someone is: those that state a role, then those that name them, then their own."""
    rows = db.execute(
        """SELECT id FROM (
            SELECT * FROM (SELECT memory_id AS id, 0 AS rank FROM roles
                           WHERE person_id = ?1 AND basis = 'stated' ORDER BY memory_id LIMIT 1)
            UNION ALL
            SELECT * FROM (SELECT memory_id, 1 FROM mentions WHERE person_id = ?1 AND how != 'pronoun' LIMIT ?2)
            UNION ALL
            SELECT * FROM (SELECT m.id, 2 FROM account_people a JOIN messages g USING (account_id)
                           JOIN memories m ON m.message_id = g.id
                           WHERE a.person_id = ?1 AND length(m.text) > 20 LIMIT ?2)
        ) GROUP BY id ORDER BY min(rank), id LIMIT ?2""",
        (person_id, limit),
    )
    return [id_ for (id_,) in rows]
