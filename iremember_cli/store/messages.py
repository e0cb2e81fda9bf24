"""Messages as ingest compares and writes them."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from iremember_cli.store.cipher import Connection
from iremember_cli.text import squeeze


@dataclass(frozen=True, slots=True)
class StoredMessage:
    id: int
    thread_id: int
    account_id: int
    source_id: int
    source: str
    place: str
    at: str | None
    external_id: str | None
    length: int
    digest: bytes | None
    pieces: tuple[tuple[int, str], ...]  # with no digest: the position and squeezed text of each memory

    @property
    def moment(self) -> datetime | None:
        return datetime.fromisoformat(self.at) if self.at else None

    def holds(self, squeezed: str) -> bool:
        """Whether this is that text, as far as it was stored."""
        if self.length != len(squeezed):
            return False
        if self.digest:
            return self.digest == digest_of(squeezed)
        return all(squeezed.startswith(piece, position) for position, piece in self.pieces)


@dataclass(frozen=True, slots=True)
class Envelope:
    """All of a message but its text."""

    thread_id: int
    account_id: int
    source_id: int
    at: str | None
    utc_offset: str | None
    external_id: str | None
    place: str


def digest_of(squeezed: str) -> bytes:
    return hashlib.blake2b(squeezed.encode(), digest_size=8).digest()


def are_any(db: Connection) -> bool:
    return bool(db.execute("SELECT EXISTS (SELECT 1 FROM messages)").fetchone()[0])


def between(db: Connection, thread_id: int, first: str, last: str) -> list[StoredMessage]:
    return _load(db, "g.thread_id = ? AND g.at BETWEEN ? AND ?", (thread_id, first, last))


def at_times(db: Connection, thread_id: int, times: Sequence[str]) -> list[StoredMessage]:
    return _load(db, "g.thread_id = ? AND g.at IN (SELECT value FROM json_each(?))", (thread_id, json.dumps(times)))


def threads_holding(db: Connection, squeezed: str, at: str) -> list[int]:
    query = "SELECT DISTINCT thread_id FROM messages WHERE digest = ? AND at = ?"
    return [id_ for (id_,) in db.execute(query, (digest_of(squeezed), at))]


def count_swappable(db: Connection, source_id: int, thread_id: int) -> int:
    """How many of these messages would have another date if day and month changed places."""
    query = """
        SELECT count(*) FROM messages WHERE source_id = ? AND thread_id = ?
        AND substr(at, 9, 2) <= '12' AND substr(at, 9, 2) != substr(at, 6, 2)
    """
    return int(db.execute(query, (source_id, thread_id)).fetchone()[0])


def undated(db: Connection, thread_id: int, source_id: int | None, lengths: Sequence[int]) -> list[StoredMessage]:
    """Those that come from this source or have one of these lengths."""
    near = "g.source_id = ? OR g.length IN (SELECT value FROM json_each(?))"
    return _load(db, f"g.thread_id = ? AND g.at IS NULL AND ({near})", (thread_id, source_id, json.dumps(lengths)))


def with_external_ids(db: Connection, thread_id: int, ids: Sequence[str]) -> list[StoredMessage]:
    return _load(
        db, "g.thread_id = ? AND g.external_id IN (SELECT value FROM json_each(?))", (thread_id, json.dumps(ids))
    )


def echoes(db: Connection, squeezed: str, first: str, last: str) -> list[tuple[int, str, int]]:
    """Thread, time and account of the chat messages with this text."""
    rows = db.execute(
        "SELECT g.thread_id, g.at, g.account_id FROM messages g CROSS JOIN threads t ON t.id = g.thread_id "
        "WHERE g.digest = ? AND g.at BETWEEN ? AND ? AND t.kind != 'journal' LIMIT 50",
        (digest_of(squeezed), first, last),
    )
    return [tuple(row) for row in rows]


def twins(db: Connection, app: str, external_id: str, squeezed: str, first: str, last: str) -> list[tuple[int, int]]:
    """Thread and account of the app's messages that have both this id and this text."""
    rows = db.execute(
        "SELECT g.thread_id, g.account_id FROM messages g CROSS JOIN threads t ON t.id = g.thread_id "
        "WHERE g.digest = ? AND g.at BETWEEN ? AND ? AND g.external_id = ? AND t.app = ?",
        (digest_of(squeezed), first, last, external_id, app),
    )
    return [tuple(row) for row in rows]


def last_time(db: Connection, source_id: int, thread_id: int) -> str:
    query = "SELECT max(at) FROM messages WHERE source_id = ? AND thread_id = ?"
    return db.execute(query, (source_id, thread_id)).fetchone()[0] or ""


def memory_texts(db: Connection, message_id: int) -> dict[int, str]:
    """By memory id, in reading order."""
    rows = db.execute("SELECT id, text FROM memories WHERE message_id = ? ORDER BY position", (message_id,))
    return dict(map(tuple, rows))


def stored_text(db: Connection, message_id: int) -> str:
    return " ".join(memory_texts(db, message_id).values())


def add_message(db: Connection, envelope: Envelope) -> int:
    e = envelope
    row = db.execute(
        "INSERT INTO messages VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, 0, 0, NULL) RETURNING id",
        (e.thread_id, e.account_id, e.source_id, e.at, e.utc_offset, e.external_id, e.place),
    )
    return int(row.fetchone()[0])


def move_message(db: Connection, message_id: int, envelope: Envelope) -> None:
    """An edited entry is cited from the file that holds its new text."""
    e = envelope
    db.execute(
        "UPDATE messages SET source_id = ?, at = ?, utc_offset = ?, place = ? WHERE id = ?",
        (e.source_id, e.at, e.utc_offset, e.place, message_id),
    )
    db.execute("UPDATE memories SET at = ? WHERE message_id = ?", (e.at, message_id))


def redate(db: Connection, moves: Sequence[tuple[str, int]]) -> None:
    """Each is a new time and a message's id."""
    db.executemany("UPDATE messages SET at = ? WHERE id = ?", moves)
    db.executemany("UPDATE memories SET at = ? WHERE message_id = ?", moves)
    db.executemany("INSERT OR IGNORE INTO pending SELECT id FROM memories WHERE at = ? AND message_id = ?", moves)


def describe_text(db: Connection, message_id: int, length: int, withheld: int, digest: bytes | None) -> None:
    db.execute(
        "UPDATE messages SET length = ?, withheld = ?, digest = ? WHERE id = ?", (length, withheld, digest, message_id)
    )


def _load(db: Connection, where: str, parameters: tuple[object, ...]) -> list[StoredMessage]:
    pieces = defaultdict(list)
    for message_id, position, text in db.execute(
        "SELECT g.id, m.position, m.text FROM messages g JOIN memories m ON m.message_id = g.id "
        f"WHERE {where} AND +g.digest IS NULL AND m.position < g.length",
        parameters,
    ):
        pieces[message_id].append((position, squeeze(text)))
    rows = db.execute(
        "SELECT g.id, g.thread_id, g.account_id, g.source_id, s.name AS source, g.place, g.at, g.external_id, "
        "g.length, g.digest "
        f"FROM messages g JOIN sources s ON s.id = g.source_id WHERE {where} ORDER BY g.at, g.id",
        parameters,
    )
    return [StoredMessage(**row, pieces=tuple(pieces.get(row[0], ()))) for row in rows]
