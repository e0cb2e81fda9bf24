"""What can be wrong with a store. Each function returns its faults as sentences that quote no stored text."""

from collections import Counter

from iremember_cli.store import settings
from iremember_cli.store.cipher import Connection
from iremember_cli.store.memory_writes import index_words


def page_faults(db: Connection) -> list[str]:
    return [fault for (fault,) in db.execute("PRAGMA cipher_integrity_check")]


def structure_faults(db: Connection) -> list[str]:
    return [fault for (fault,) in db.execute("PRAGMA integrity_check") if fault != "ok"]


def source_faults(db: Connection) -> list[str]:
    orphans = Counter((table, parent) for table, _, parent, _ in db.execute("PRAGMA foreign_key_check"))
    faults = [
        f"{number} rows of {table} have lost their row in {parent}" for (table, parent), number in orphans.items()
    ]
    for problem, query in (
        ("search entries have no memory", "memory_words WHERE rowid NOT IN (SELECT id FROM memories)"),
        ("vectors have no memory", "memory_vectors WHERE rowid NOT IN (SELECT id FROM memories)"),
        ("memories are missing from the search index", "memories WHERE id NOT IN (SELECT rowid FROM memory_words)"),
    ):
        if number := db.execute(f"SELECT count(*) FROM {query}").fetchone()[0]:
            faults.append(f"{number} {problem}")
    if settings.get(db, settings.SCRUB_DUE):
        faults.append("deleted text has not yet been wiped from the file")
    return faults


def drop_orphans(db: Connection) -> None:
    for table, key in {(row[0], row[3]) for row in db.execute("PRAGMA foreign_key_check")}:
        parent, column, target, action = db.execute(
            'SELECT "table", "from", "to", on_delete FROM pragma_foreign_key_list(?) WHERE id = ?', (table, key)
        ).fetchone()
        target = target or db.execute("SELECT name FROM pragma_table_info(?) WHERE pk", (parent,)).fetchone()[0]
        change = f"UPDATE {table} SET {column} = NULL" if action == "SET NULL" else f"DELETE FROM {table}"
        db.execute(f"{change} WHERE {column} IS NOT NULL AND {column} NOT IN (SELECT {target} FROM {parent})")
    orphans = db.execute("SELECT rowid FROM memory_vectors WHERE rowid NOT IN (SELECT id FROM memories)").fetchall()
    db.executemany("DELETE FROM memory_vectors WHERE rowid = ?", map(tuple, orphans))


def rebuild_word_index(db: Connection) -> None:
    db.execute("DELETE FROM memory_words_content")
    db.execute("INSERT INTO memory_words (memory_words) VALUES ('rebuild')")
    for memory_id, text in db.execute("SELECT id, text FROM memories").fetchall():
        index_words(db, memory_id, text)
