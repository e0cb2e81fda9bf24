"""Every row of a store as plain values, and back. Forget blocks and their key never leave the file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from typing import Any

import sqlcipher3

from iremember_cli.store import integrity, settings
from iremember_cli.store.cipher import Connection, scratch
from iremember_cli.store.memory_writes import index_vector
from iremember_cli.store.migrate import FORMAT, migrate

Tables = Mapping[str, Iterable[Mapping[str, Any]]]

_VECTORS = "memory_vectors"
_COUNTERS = "sqlite_sequence"  # so that the id of a forgotten memory is never given out again
_TRAVELS = {
    "settings": f"WHERE name != '{settings.HASH_KEY}'",
    _COUNTERS: "WHERE name != 'blocks' AND name NOT GLOB 'memory_vectors_*'",
}


def tables(db: Connection) -> list[str]:
    rows = db.execute(
        "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' "
        "AND name NOT GLOB 'sqlite_*' AND name NOT GLOB 'memory_vectors_*' AND name NOT IN ('blocks', 'block_hashes')"
    )
    return [*sorted(name for (name,) in rows), _COUNTERS, _VECTORS]


def rows_of(db: Connection, table: str) -> Iterator[dict[str, Any]]:
    """Bytes are given as {"hex": ...}."""
    columns = ["rowid", "vector"] if table == _VECTORS else _columns(db, table)
    for row in db.execute(f'SELECT {_quoted(columns)} FROM "{table}" {_TRAVELS.get(table, "")}'):
        values = ({"hex": value.hex()} if isinstance(value, bytes) else value for value in row)
        yield dict(zip(columns, values, strict=True))


def is_blank(db: Connection) -> bool:
    query = "SELECT 1 FROM messages UNION ALL SELECT 1 FROM contacts UNION ALL SELECT 1 FROM blocks LIMIT 1"
    return db.execute(query).fetchone() is None


def load(db: Connection, rows_by_table: Tables, format_: int) -> None:
    """Fill a blank store, inside the caller's transaction. ValueError if the rows do not make a sound one."""
    if format_ == FORMAT:
        _fill(db, rows_by_table)
        return
    # Rows of an earlier format go through the same migrations as a store of that format.
    with closing(scratch()) as earlier:
        migrate(earlier, to=format_)
        earlier.execute("BEGIN")
        _fill(earlier, rows_by_table)
        earlier.execute("COMMIT")
        migrate(earlier)
        _fill(db, {table: rows_of(earlier, table) for table in tables(earlier)})


def _fill(db: Connection, rows_by_table: Tables) -> None:
    known = tables(db)
    if odd := set(known) ^ set(rows_by_table):
        raise ValueError(f"table {min(odd)} is missing or unknown")
    db.execute("PRAGMA defer_foreign_keys = ON")
    for table in known:
        db.execute(f'DELETE FROM "{table}" {_TRAVELS.get(table, "")}')
    for table in known:
        try:
            _insert(db, table, rows_by_table[table])
        except (KeyError, TypeError, ValueError, OverflowError, sqlcipher3.DatabaseError) as error:
            if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_FULL", "SQLITE_IOERR")):
                raise
            raise ValueError(f"table {table} has a row that does not fit") from None
    integrity.rebuild_word_index(db)
    settings.put(db, settings.SCRUB_DUE, 0)
    if faults := integrity.source_faults(db):
        raise ValueError(faults[0])


def people_by_memory(db: Connection) -> tuple[dict[int, list[str]], dict[int, str]]:
    """Whom each memory is about, and the other party of those in a direct chat."""
    about = defaultdict(list)
    for memory_id, person_id in db.execute(
        "SELECT DISTINCT memory_id, person_id FROM mentions WHERE person_id != 'me'"
    ):
        about[memory_id].append(person_id)
    partners = db.execute(
        "SELECT m.id, p.person_id FROM threads t JOIN account_people p ON p.account_id = t.partner_id "
        "JOIN memories m ON m.thread_id = t.id WHERE p.person_id != 'me'"
    )
    return about, dict(map(tuple, partners))


def people(db: Connection) -> list[dict[str, Any]]:
    aliases = defaultdict(list)
    for person_id, text in db.execute("SELECT person_id, text FROM aliases ORDER BY uses DESC, text"):
        aliases[person_id].append(text)
    rows = db.execute("SELECT id, name, standing, muted FROM people WHERE id != 'me' ORDER BY id")
    return [
        {"id": id_, "name": name, "aliases": aliases[id_], "standing": standing, "muted": bool(muted)}
        for id_, name, standing, muted in rows
    ]


def _insert(db: Connection, table: str, rows: Iterable[Mapping[str, Any]]) -> None:
    if table == _VECTORS:
        for row in rows:
            index_vector(db, row["rowid"], _stored(row["vector"]))
        return
    if table == _COUNTERS:
        db.execute(f"DELETE FROM {_COUNTERS} {_TRAVELS[_COUNTERS]}")
    columns = _columns(db, table)
    db.executemany(
        f'INSERT INTO "{table}" ({_quoted(columns)}) VALUES ({", ".join("?" * len(columns))})',
        ([_stored(row[column]) for column in columns] for row in rows),
    )


def _stored(value: Any) -> Any:
    return bytes.fromhex(value["hex"]) if isinstance(value, dict) else value


def _columns(db: Connection, table: str) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", (table,))]


def _quoted(columns: list[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)
