"""Make a derived table hold given rows by writing only the difference, so that a small change stays small."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from iremember_cli.store.cipher import Connection

Values = tuple[Any, ...]


def make_equal(
    db: Connection,
    table: str,
    columns: Sequence[str],
    rows: Iterable[Values],
    where: str = "1",
    memory_ids: Iterable[int] | None = None,
) -> set[Values]:
    """Return the rows added or removed. `where` and `memory_ids` limit it to part of the table."""
    parameters: tuple[str, ...] = ()
    if memory_ids is not None:
        where += " AND memory_id IN (SELECT value FROM json_each(?))"
        parameters = (json.dumps(sorted(memory_ids)),)
    listed = ", ".join(columns)
    old = set(map(tuple, db.execute(f"SELECT {listed} FROM {table} WHERE {where}", parameters)))
    new = set(rows)
    db.executemany(f"DELETE FROM {table} WHERE {' AND '.join(f'{column} IS ?' for column in columns)}", old - new)
    db.executemany(f"INSERT OR REPLACE INTO {table} ({listed}) VALUES ({', '.join('?' * len(columns))})", new - old)
    return old ^ new
