"""Writing who is who. Each function returns what it changed."""

from collections.abc import Iterable

from iremember_cli.store.cipher import Connection
from iremember_cli.store.decisions import Anchor
from iremember_cli.store.doubts import Doubt
from iremember_cli.store.people import Person, everyone
from iremember_cli.store.rows import Values, make_equal

_ROLE = ("memory_id", "person_id", "of_person_id", "role", "former", "basis")


def save_people(db: Connection, people: Iterable[Person]) -> dict[str, Person | None]:
    """Add or update, never replace, since a person's rows elsewhere would cascade. Returns their earlier selves."""
    before = {person.id: person for person in everyone(db)}
    changed = [person for person in people if before.get(person.id) != person]
    db.executemany(
        """INSERT INTO people VALUES (?1, ?2, ?3, ?4, ?5)
        ON CONFLICT DO UPDATE SET name = ?2, gender = ?3, standing = ?4, muted = ?5""",
        [(p.id, p.name, p.gender, p.standing, p.muted) for p in changed],
    )
    return {person.id: before.get(person.id) for person in changed}


def set_muted(db: Connection, person_id: str, *, muted: bool) -> None:
    db.execute("UPDATE people SET muted = ? WHERE id = ?", (muted, person_id))


def rename(db: Connection, person: Person, name: str, folded: str) -> None:
    """And those who are only known as theirs, such as "Liz's sister"."""
    db.execute("UPDATE people SET name = ? WHERE id = ?", (name, person.id))
    db.execute(
        "INSERT INTO aliases VALUES (?1, ?2, ?3, 'name', 0) ON CONFLICT DO UPDATE SET text = ?3 WHERE uses = 0",
        (person.id, folded, name),
    )
    db.execute(
        """UPDATE people SET name = ?3 || substr(name, length(?2) + 1)
        WHERE instr(name, ?2) = 1 AND id IN (SELECT person_id FROM roles WHERE of_person_id = ?1 AND ?1 != 'me')
        AND NOT EXISTS (SELECT 1 FROM aliases WHERE person_id = id)""",
        (person.id, f"{person.name}'s ", f"{name}'s "),
    )


def keep_only(db: Connection, person_ids: set[str]) -> None:
    db.executemany("DELETE FROM people WHERE id = ?", [(p.id,) for p in everyone(db) if p.id not in person_ids])


def save_aliases(db: Connection, rows: Iterable[Values]) -> None:
    make_equal(db, "aliases", ("person_id", "folded", "text", "kind", "uses"), rows)


def save_owners(db: Connection, kind: str, people: dict[int, str | None]) -> set[Values]:
    """Whose each account or contact is, or with whom each thread."""
    rows = ((id_, person_id) for id_, person_id in people.items() if person_id)
    return make_equal(db, f"{kind}_people", (f"{kind}_id", "person_id"), rows)


def save_mentions(db: Connection, memory_ids: set[int], rows: Iterable[Values]) -> set[Values]:
    return make_equal(db, "mentions", ("memory_id", "start", "person_id", "stop", "how"), rows, memory_ids=memory_ids)


def save_roles(db: Connection, memory_ids: set[int], rows: Iterable[Values]) -> set[Values]:
    return make_equal(db, "roles", _ROLE, rows, "basis != 'label'", memory_ids)


def save_label_roles(db: Connection, rows: Iterable[Values]) -> set[Values]:
    """A label says nothing new in a memory whose text gives the same role."""
    stated = "SELECT 1 FROM roles WHERE (memory_id, person_id, of_person_id, role) = (?, ?, ?, ?) AND basis != 'label'"
    wanted = [row for row in rows if not db.execute(stated, row[:4]).fetchone()]
    return make_equal(db, "roles", _ROLE, wanted, "basis = 'label'")


def save_explanations(
    db: Connection, anchors: Iterable[Values], joins: Iterable[Values], doubts: Iterable[Doubt]
) -> None:
    make_equal(db, "person_anchors", ("person_id", *Anchor._fields), anchors)
    make_equal(
        db, "joins", ("person_id", "first", "second", "author", "reason", "memory_id", "likelihood", "counted"), joins
    )
    make_equal(db, "doubts", Doubt._fields, map(tuple, doubts))


def drop_ids_of(db: Connection, person_ids: Iterable[str]) -> None:
    """With the ids that redirect to them, so that none passes to a namesake."""
    db.executemany("DELETE FROM person_ids WHERE person_id = ?", ((id_,) for id_ in person_ids))
