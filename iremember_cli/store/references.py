"""The references found in memories, and the text they are found in."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from iremember_cli.store import quotations
from iremember_cli.store.cipher import Connection

COLUMNS = (
    *("id", "memory_id", "start", "stop", "kind", "key", "text", "gender", "marks", "possessor", "same_as", "passage"),
    *("step", "sentence", "thread_id", "account_id", "at", "person_id", "possessor_id", "wording", "replying_to"),
)
_SELECT = f"SELECT {', '.join(COLUMNS)} FROM refs"
_HINTED_SCORE = 0.7
_FIRST_READER_OF_PHRASES = 5  # a reader's id starts with its version
_LINES = f"""
    SELECT m.id, m.message_id, m.thread_id, m.account_id, coalesce(m.at, ''), m.after_gap,
           t.kind IN ('direct', 'group'), m.text, coalesce(m.read_tone, 0),
           (SELECT json_group_array(json_array(start, max(score, hinted * {_HINTED_SCORE})))
            FROM spans WHERE memory_id = m.id), {quotations.OF_MEMORY},
           CASE WHEN CAST(m.reader AS INTEGER) < {_FIRST_READER_OF_PHRASES} THEN 'null' ELSE (
               SELECT json_group_array(json_array(start, stop, kind, score, female, relation, anothers)) FROM phrases
               WHERE memory_id = m.id AND kind IN ('role', 'pronoun', 'address', 'thing', 'home', 'work', 'trait')) END,
           (SELECT json_group_object(tag, score) FROM tags WHERE memory_id = m.id AND tag IN ('met', 'event'))
    FROM memories m JOIN threads t ON t.id = m.thread_id
"""


class ReadPhrase(NamedTuple):
    """As reader/reading.py describes it."""

    start: int
    stop: int
    kind: str
    score: float
    female: float | None = None
    relation: str | None = None
    anothers: float | None = None


class Line(NamedTuple):
    id: int
    message_id: int
    thread_id: int
    account_id: int
    at: str
    after_gap: int
    in_chat: bool
    text: str
    tone: float  # as it was read
    scores: dict[int, float]  # of the words that may be names, by offset
    quotations: Sequence[Sequence[int]]
    phrases: Sequence[ReadPhrase] | None
    tags: dict[str, float]

    def is_quoted(self, offset: int) -> bool:
        return any(start <= offset < stop for start, stop in self.quotations)


def _lines(rows: Iterable[Any]) -> list[Line]:
    lines = []
    for row in rows:
        scores, quoted, phrases, tags = map(json.loads, row[-4:])
        lines.append(
            Line._make((*row[:-4], dict(scores), quoted, phrases and [ReadPhrase(*it) for it in phrases], tags))
        )
    return lines


def mark_everything_pending(db: Connection) -> None:
    db.execute("INSERT OR IGNORE INTO pending SELECT id FROM memories")
    db.execute("DELETE FROM name_words")
    db.execute("DELETE FROM related")
    db.execute("DELETE FROM scores")


def take_pending(db: Connection) -> list[int]:
    """Empty the list of new memories, and leave their days to be read again."""
    db.execute(
        """INSERT OR IGNORE INTO stale_days SELECT thread_id, coalesce(substr(at, 1, 10), '')
        FROM pending JOIN memories ON id = memory_id"""
    )
    return sorted(id_ for (id_,) in db.execute("DELETE FROM pending RETURNING memory_id").fetchall())


def lines_by_id(db: Connection, memory_ids: Sequence[int]) -> list[Line]:
    return _lines(db.execute(f"{_LINES} WHERE m.id IN (SELECT value FROM json_each(?))", (json.dumps(memory_ids),)))


def take_stale_days(db: Connection) -> Iterator[list[Line]]:
    """The memories of each day to read again, in reading order."""
    for thread_id, day in db.execute("DELETE FROM stale_days RETURNING thread_id, day").fetchall():
        when = "m.at BETWEEN ?2 AND ?2 || 'U'" if day else "m.at IS NULL AND ?2 = ''"
        query = f"{_LINES} WHERE m.thread_id = ?1 AND {when} ORDER BY m.at, m.message_id, m.position"
        yield _lines(db.execute(query, (thread_id, day)))


def next_id(db: Connection) -> int:
    last: int = db.execute("SELECT coalesce(max(id), 0) FROM refs").fetchone()[0]
    return last + 1


def replace(db: Connection, memory_ids: Sequence[int], rows: Iterable[Sequence[Any]]) -> None:
    db.execute("DELETE FROM refs WHERE memory_id IN (SELECT value FROM json_each(?))", (json.dumps(memory_ids),))
    db.executemany(f"INSERT INTO refs ({', '.join(COLUMNS)}) VALUES ({', '.join('?' * len(COLUMNS))})", rows)


def names_and_roles(db: Connection) -> Iterator[Any]:
    """And any pronoun that the user gave to someone."""
    cursor = db.cursor()
    cursor.row_factory = None
    return cursor.execute(f"{_SELECT} WHERE key != '' OR person_id IS NOT NULL ORDER BY at, step, start, text")


def of_memories(db: Connection, memory_ids: Iterable[int]) -> Iterator[Any]:
    return db.execute(
        f"{_SELECT} WHERE memory_id IN (SELECT value FROM json_each(?)) ORDER BY memory_id, start",
        (json.dumps(sorted(memory_ids)),),
    )


def of_person(db: Connection, person_id: str) -> Iterator[Any]:
    return db.execute(
        f"{_SELECT} WHERE person_id = ? ORDER BY at, step, start",
        (person_id,),
    )


def of_passages(db: Connection, passages: Iterable[int]) -> Iterator[Any]:
    return db.execute(
        f"{_SELECT} WHERE passage IN (SELECT value FROM json_each(?)) ORDER BY passage, step, start, kind",
        (json.dumps(sorted(passages)),),
    )


def passages_in(db: Connection, thread_ids: Iterable[int]) -> set[int]:
    rows = db.execute(
        "SELECT DISTINCT passage FROM refs WHERE thread_id IN (SELECT value FROM json_each(?))",
        (json.dumps(sorted(thread_ids)),),
    )
    return {passage for (passage,) in rows}


def shared_keys(db: Connection, person_id: str) -> set[str]:
    """The names and roles that mean someone else somewhere."""
    rows = db.execute("SELECT DISTINCT key FROM refs WHERE person_id != ? AND key != ''", (person_id,))
    return {key for (key,) in rows}


def assign(db: Connection, rows: Iterable[tuple[str | None, str | None, int]]) -> None:
    db.executemany("UPDATE refs SET person_id = ?, possessor_id = ? WHERE id = ?", rows)
