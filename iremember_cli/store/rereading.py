"""Stored messages as `irem reindex` gives them back to the reader."""

import json
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from iremember_cli.store import quotations
from iremember_cli.store.cipher import Connection, Row


@dataclass(frozen=True, slots=True)
class Piece:
    position: int
    after_gap: bool
    text: str
    reader: str
    quotations: list[list[int]]


@dataclass(frozen=True, slots=True)
class KeptMessage:
    id: int
    at: str | None
    speaker: str
    by_owner: bool
    length: int
    withheld: int
    pieces: list[Piece]
    hints: list[str]

    @property
    def moment(self) -> datetime | None:
        return datetime.fromisoformat(self.at) if self.at else None

    @property
    def text(self) -> str:
        return " ".join(piece.text for piece in self.pieces)


def thread_kinds(db: Connection) -> dict[int, str]:
    return dict(map(tuple, db.execute("SELECT id, kind FROM threads")))


def messages_read_by_others(db: Connection, reader: str | None) -> int:
    return int(
        db.execute("SELECT count(DISTINCT message_id) FROM memories WHERE reader IS NOT ?", (reader,)).fetchone()[0]
    )


def kept_messages(db: Connection, thread_id: int) -> list[KeptMessage]:
    hints = defaultdict(list)
    for message_id, word in db.execute(
        "SELECT message_id, substr(text, start + 1, stop - start) FROM memories JOIN spans ON memory_id = id "
        "WHERE thread_id = ? AND hinted",
        (thread_id,),
    ):
        hints[message_id].append(word)
    rows = db.execute(
        f"""
        SELECT g.id, g.at, a.name, a.is_owner, g.length, g.withheld, m.position, m.after_gap, m.text, m.reader,
               {quotations.OF_MEMORY}
        FROM memories m JOIN messages g ON g.id = m.message_id JOIN accounts a ON a.id = m.account_id
        WHERE m.thread_id = ? ORDER BY m.at, m.message_id, m.position
        """,
        (thread_id,),
    )
    return [
        KeptMessage(id_, at, name, bool(own), length, withheld, list(map(_piece, its_rows)), hints[id_])
        for (id_, at, name, own, length, withheld), its_rows in groupby(rows, key=lambda row: row[:6])
    ]


def _piece(row: Row) -> Piece:
    position, after_gap, text, reader, quoted = row[6:]
    return Piece(position, after_gap, text, reader, json.loads(quoted))
