"""The ids minted so far."""

from collections.abc import Iterable
from typing import NamedTuple

from iremember_cli.store.cipher import Connection
from iremember_cli.store.decisions import ANCHOR_COLUMNS, Anchor
from iremember_cli.store.rows import make_equal


class MintedId(NamedTuple):
    id: str
    serial: int
    person_id: str
    home: Anchor


def all_ids(db: Connection) -> list[MintedId]:
    rows = db.execute(f"SELECT id, serial, person_id, {ANCHOR_COLUMNS} FROM person_ids ORDER BY serial")
    return [MintedId(id_, serial, person_id, Anchor(*home)) for id_, serial, person_id, *home in rows]


def save(db: Connection, minted: Iterable[MintedId]) -> None:
    make_equal(db, "person_ids", ("id", "serial", "person_id", *Anchor._fields), ((*m[:3], *m.home) for m in minted))


def move_home(db: Connection, person_id: str, home: Anchor) -> None:
    db.execute(f"UPDATE person_ids SET ({ANCHOR_COLUMNS}) = (?, ?, ?, ?, ?, ?) WHERE id = ?", (*home, person_id))
