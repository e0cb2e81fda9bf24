"""The birthdays on contact cards, and the reminders that the user dismissed."""

from collections.abc import Iterable
from typing import NamedTuple

from iremember_cli.store.cipher import Connection


class CardBirthday(NamedTuple):
    person_id: str
    contact_id: int
    birthday: str  # --MM-DD


class Dismissal(NamedTuple):
    """A row of the table, which explains the fields."""

    kind: str
    memory_id: int | None
    contact_id: int | None
    year: int


def card_birthdays(db: Connection) -> list[CardBirthday]:
    """The card that was read last comes last."""
    query = "SELECT person_id, contact_id, birthday FROM card_birthdays JOIN contact_people USING (contact_id)"
    return [CardBirthday(*row) for row in db.execute(f"{query} ORDER BY contact_id")]


def dismissals(db: Connection) -> set[Dismissal]:
    return {Dismissal(*row) for row in db.execute("SELECT kind, memory_id, contact_id, year FROM dismissals")}


def dismiss(db: Connection, rows: Iterable[Dismissal]) -> None:
    db.executemany("INSERT INTO dismissals VALUES (?, ?, ?, ?)", set(rows) - dismissals(db))


def bring_back(db: Connection, rows: Iterable[Dismissal]) -> None:
    db.executemany("DELETE FROM dismissals WHERE (kind, memory_id, contact_id, year) IS (?, ?, ?, ?)", rows)
