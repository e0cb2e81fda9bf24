"""Uses of words that may be names, and the verdicts pooled from them."""

import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from iremember_cli.store.cipher import Connection
from iremember_cli.store.rows import Values


class NameEvidence(NamedTuple):
    uses: int
    total: float
    best: float
    person: int
    thing: int
    pet: int
    pet_word: int
    inside: int  # not at the start of a memory, where any word has a capital
    as_thing: float  # the sum of the reader's scores
    has_role: int
    as_name: float  # likewise
    lowered: int


def replace_name_uses(db: Connection, memory_ids: list[int], rows: Iterable[Values]) -> None:
    db.execute("DELETE FROM name_uses WHERE memory_id IN (SELECT value FROM json_each(?))", (json.dumps(memory_ids),))
    db.executemany("INSERT INTO name_uses VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


def by_word(db: Connection) -> dict[str, NameEvidence]:
    rows = db.execute(
        """SELECT word, count(*), round(sum(weight), 3), max(weight),
                  sum(cue IS 'person'), sum(cue IS 'thing'), sum(cue IS 'pet'), sum(cue IS 'pet_word'), sum(start > 0),
                  round(sum(as_thing), 3), sum(has_role), round(sum(score), 3), sum(is_lowered)
        FROM name_uses GROUP BY word"""
    )
    return {row[0]: NameEvidence(*row[1:]) for row in rows}


def used_at_most(db: Connection, limits: Mapping[str, int]) -> list[str]:
    """The words that stand in no more memories than their limit. Counting stops there, so "the" costs nothing."""
    beyond = "SELECT 1 FROM memory_words WHERE memory_words MATCH ? LIMIT 1 OFFSET ?"
    return [word for word, limit in limits.items() if not db.execute(beyond, (f'"{word}"', limit)).fetchone()]


def mark_days_holding(db: Connection, words: Iterable[str]) -> None:
    db.executemany(
        """INSERT OR IGNORE INTO stale_days SELECT thread_id, coalesce(substr(at, 1, 10), '') FROM memories
        WHERE id IN (SELECT rowid FROM memory_words WHERE memory_words MATCH '"' || ?1 || '"'
                     UNION SELECT memory_id FROM name_uses WHERE word = ?1)""",
        ((word,) for word in words),
    )
