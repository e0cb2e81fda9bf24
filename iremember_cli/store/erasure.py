"""Deleting from the record, and making sure that the file keeps no copy."""

import json
from collections.abc import Collection

from iremember_cli.errors import BusyStoreError
from iremember_cli.store import settings, threads
from iremember_cli.store.cipher import Connection

_IDS = "(SELECT value FROM json_each(?))"
_PAGES_IN_MEMORY = 50_000  # 200 MB


def delete(
    db: Connection,
    *,
    memory_ids: Collection[int],
    message_ids: Collection[int],
    account_ids: Collection[int],
    contact_ids: Collection[int],
) -> None:
    """Everything derived goes by cascade. Threads, accounts and sources go when nothing is left of them."""
    memories = (json.dumps(list(memory_ids)),)
    _mark_what_follows(db, memories)
    db.execute(
        f"UPDATE messages SET digest = NULL WHERE id IN (SELECT message_id FROM memories WHERE id IN {_IDS})", memories
    )
    for table, ids in (
        ("memories", memory_ids),
        ("messages", message_ids),
        ("accounts", account_ids),
        ("contacts", contact_ids),
    ):
        db.execute(f"DELETE FROM {table} WHERE id IN {_IDS}", (json.dumps(list(ids)),))
    db.execute("DELETE FROM threads WHERE NOT EXISTS (SELECT 1 FROM messages WHERE thread_id = threads.id)")
    db.execute(
        """
        WITH used AS (
            SELECT id, coalesce(same_as, id) AS root FROM accounts a
            WHERE EXISTS (SELECT 1 FROM messages WHERE account_id = a.id) OR id IN (SELECT partner_id FROM threads)
        )
        DELETE FROM accounts WHERE coalesce(same_as, id) NOT IN (SELECT root FROM used)
        """
    )
    threads.drop_empty_sources(db)
    settings.put(db, settings.RESOLVE_NEEDED, 1)
    settings.put(db, settings.SCRUB_DUE, 1)


def delete_choices(db: Connection) -> None:
    db.execute("DELETE FROM exclusions")
    db.execute("DELETE FROM settings WHERE name = ?", (settings.OWNER_NAMES,))


def scrub_if_due(db: Connection) -> None:
    """Rewrite the file after text was deleted.

    secure_delete zeroes a deleted row, but not the stale copies that page splits left in the unused space of live
    pages, nor the word prefixes in the search index's own directory.
    """
    if not settings.get(db, settings.SCRUB_DUE):
        return
    db.execute("INSERT INTO memory_words (memory_words) VALUES ('rebuild')")
    _vacuum(db)
    busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if busy:
        raise BusyStoreError(
            "The text is deleted, but another program is reading the store and keeps a copy of it in the file. "
            "Close that program, then run `irem check --repair`."
        )
    settings.put(db, settings.SCRUB_DUE, 0)


def _vacuum(db: Connection) -> None:
    """VACUUM builds a whole copy first. Unlike other temporary files, that one is encrypted with the store's key."""
    if db.execute("PRAGMA page_count").fetchone()[0] > _PAGES_IN_MEMORY:
        db.execute("PRAGMA temp_store = FILE")
    try:
        db.execute("VACUUM")
    finally:
        db.execute("PRAGMA temp_store = MEMORY")


def _mark_what_follows(db: Connection, memories: tuple[str]) -> None:
    """A pronoun after a deleted memory must not slide to an earlier antecedent."""
    following = db.execute(
        f"""
        SELECT coalesce(
            (SELECT id FROM memories n WHERE n.message_id = m.message_id AND n.position > m.position
             ORDER BY position LIMIT 1),
            (SELECT id FROM memories n WHERE t.kind != 'journal' AND n.thread_id = m.thread_id
             AND (n.at, n.message_id) > (m.at, m.message_id) ORDER BY at, message_id, position LIMIT 1)
        ) FROM memories m JOIN threads t ON t.id = m.thread_id WHERE m.id IN {_IDS}
        """,
        memories,
    )
    ids = (json.dumps([id_ for (id_,) in following if id_]),)
    db.execute(f"UPDATE memories SET after_gap = 1 WHERE id IN {_IDS}", ids)
    db.execute(f"INSERT OR IGNORE INTO pending SELECT id FROM memories WHERE id IN {_IDS}", ids)
