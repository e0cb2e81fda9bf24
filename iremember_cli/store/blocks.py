"""The keyed hashes that keep forgotten things out."""

from collections.abc import Iterable
from dataclasses import dataclass

from iremember_cli.store.cipher import Connection


@dataclass(frozen=True, slots=True)
class Block:
    id: int
    kind: str
    created_at: str
    hashes: int


def add_block(db: Connection, kind: str, now: str) -> int:
    return int(db.execute("INSERT INTO blocks VALUES (NULL, ?, ?) RETURNING id", (kind, now)).fetchone()[0])


def add_hashes(db: Connection, block_id: int, hashes: Iterable[bytes]) -> None:
    db.executemany("INSERT OR IGNORE INTO block_hashes VALUES (?, ?)", ((hash_, block_id) for hash_ in sorted(hashes)))


def all_hashes(db: Connection) -> dict[bytes, int]:
    return dict(map(tuple, db.execute("SELECT hash, block_id FROM block_hashes")))


def all_blocks(db: Connection) -> list[Block]:
    rows = db.execute(
        "SELECT id, kind, created_at, count(hash) FROM blocks LEFT JOIN block_hashes ON block_id = id GROUP BY id"
    )
    return [Block(*row) for row in rows]


def lift(db: Connection, block_id: int) -> bool:
    return db.execute("DELETE FROM blocks WHERE id = ?", (block_id,)).rowcount > 0
