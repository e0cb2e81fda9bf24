"""Writing a message's memories. Invariant: a memory whose text is unchanged keeps its id, and so its corrections."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from iremember_cli.store import settings
from iremember_cli.store.cipher import Connection
from iremember_cli.text import searchable


@dataclass(frozen=True, slots=True)
class NewMemory:
    position: int
    after_gap: bool
    text: str
    kind: str
    tone: float | None
    promise: float
    own_sensitive: bool
    vector: bytes | None
    spans: Sequence[tuple[int, int, float, bool]]  # start, stop, score, hinted
    phrases: Sequence[tuple[object, ...]]  # the columns of the table, after the memory's id
    tags: Mapping[str, float]
    false_alarms: Collection[str]
    quotations: Sequence[tuple[int, int]] = ()


def replace_memories(
    db: Connection, message_id: int, memories: Sequence[NewMemory], reader: str, now: str, kept: Sequence[int] = ()
) -> int:
    """Make these the message's memories, and return how many of them are new.

    The memories in `kept` stay too. They are no longer in the message's text, so they are placed past its length.
    """
    for offset, memory_id in enumerate(kept):
        db.execute(
            "UPDATE memories SET after_gap = 1, position = ? + (SELECT length FROM messages WHERE id = message_id) "
            "WHERE id = ?",
            (offset, memory_id),
        )
    earlier = defaultdict(list)
    for id_, text in db.execute("SELECT id, text FROM memories WHERE message_id = ? ORDER BY position", (message_id,)):
        earlier[text].append(id_)
    added = 0
    for memory in memories:
        reading = (
            memory.position,
            memory.after_gap,
            memory.kind,
            memory.tone,
            memory.promise,
            memory.own_sensitive,
            reader,
        )
        if earlier.get(memory.text):
            memory_id = earlier[memory.text].pop(0)
            _clear_reading(db, memory_id, reading)
        else:
            memory_id = _insert(db, message_id, memory.text, reading, now)
            added += 1
        if memory.vector:
            index_vector(db, memory_id, memory.vector)
        db.executemany("INSERT INTO spans VALUES (?, ?, ?, ?, ?)", [(memory_id, *span) for span in memory.spans])
        db.executemany("INSERT INTO quotations VALUES (?, ?, ?)", [(memory_id, *it) for it in memory.quotations])
        db.executemany(f"INSERT INTO phrases VALUES (?{', ?' * 8})", [(memory_id, *it) for it in memory.phrases])
        db.executemany("INSERT INTO false_alarms VALUES (?, ?)", [(memory_id, it) for it in memory.false_alarms])
        db.executemany("INSERT INTO tags VALUES (?, ?, ?)", [(memory_id, *tag) for tag in memory.tags.items()])
        db.execute("INSERT OR IGNORE INTO pending VALUES (?)", (memory_id,))
    if gone := [(id_,) for ids in earlier.values() for id_ in ids if id_ not in kept]:
        db.executemany("DELETE FROM memories WHERE id = ?", gone)
        settings.put(db, settings.RESOLVE_NEEDED, 1)
        settings.put(db, settings.SCRUB_DUE, 1)
    return added


def index_words(db: Connection, memory_id: int, text: str) -> None:
    db.execute("INSERT INTO memory_words (rowid, text) VALUES (?, ?)", (memory_id, searchable(text)))


def index_vector(db: Connection, memory_id: int, vector: bytes) -> None:
    db.execute("INSERT INTO memory_vectors (rowid, vector) VALUES (?, vec_int8(?))", (memory_id, vector))


def correct_tone(db: Connection, memory_id: int, tone: float | None) -> None:
    """None returns the memory to the reader's tone."""
    db.execute("UPDATE memories SET corrected_tone = ? WHERE id = ?", (tone, memory_id))
    db.execute("INSERT OR IGNORE INTO pending VALUES (?)", (memory_id,))


def _insert(db: Connection, message_id: int, text: str, reading: tuple[object, ...], now: str) -> int:
    memory_id = db.execute(
        "INSERT INTO memories (position, after_gap, kind, read_tone, promise, own_sensitive, reader, text, learnt_at, "
        "message_id, thread_id, account_id, at) "
        "SELECT ?, ?, ?, ?, ?, ?, ?, ?, ?, id, thread_id, account_id, at FROM messages WHERE id = ?",
        (*reading, text, now, message_id),
    ).lastrowid
    assert memory_id
    index_words(db, memory_id, text)
    return memory_id


def _clear_reading(db: Connection, memory_id: int, reading: tuple[object, ...]) -> None:
    db.execute(
        "UPDATE memories SET (position, after_gap, kind, read_tone, promise, own_sensitive, reader) = "
        "(?, ?, ?, ?, ?, ?, ?) WHERE id = ?",
        (*reading, memory_id),
    )
    for table in ("spans", "phrases", "tags", "false_alarms"):
        db.execute(f"DELETE FROM {table} WHERE memory_id = ?", (memory_id,))
    db.execute("DELETE FROM quotations WHERE memory_id = ?", (memory_id,))
    db.execute("DELETE FROM memory_vectors WHERE rowid = ?", (memory_id,))
