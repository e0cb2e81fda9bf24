"""A store made by an older reader, imitated by editing rows that the current one wrote."""

import pytest

from iremember_cli.store import memory_writes

JOURNAL = "## 2025-03-14\n\nAda and I repainted the kitchen. The tiles arrive on Monday. We had pancakes afterwards.\n"


@pytest.fixture(scope="module")
def current(new_irem):
    irem = new_irem()
    irem("ingest", irem.write("journal.md", JOURNAL))
    return irem


def test_reindex_keeps_corrections_and_purges_what_the_gate_now_catches(irem, current):
    first, second, third = (memory["id"] for memory in irem.copy_store_of(current).export()["memories"])
    assert irem.json("reindex") == {"messages": 0, "purged": 0, "labels": 0, "forgotten": 0}
    irem("memory", "tone", first, "negative")
    with irem.database().writing() as db:
        db.execute("UPDATE memories SET reader = 'older'")
        db.execute("UPDATE memories SET text = 'Bruno has leukaemia.' WHERE id = ?", (second,))
        db.execute("DELETE FROM memory_words WHERE rowid = ?", (second,))
        memory_writes.index_words(db, second, "Bruno has leukaemia.")
    assert b"leukaemia" in irem.decrypted_pages()

    assert irem.json("reindex") == {"messages": 1, "purged": 1, "labels": 0, "forgotten": 0}
    assert [memory["id"] for memory in irem.export()["memories"]] == [first, third]
    shown = irem.json("memory", "show", first)
    assert (shown["tone"], shown["corrected"]) == (-1, True)
    assert shown["reader"] != "older"
    assert b"leukaem" not in irem.decrypted_pages()
    irem("memory", "tone", first, "reset")
    assert not irem.json("memory", "show", first)["corrected"]


def test_reread_recovers_what_an_older_gate_withheld(irem, current):
    irem.copy_store_of(current)
    with irem.database().writing() as db:
        db.execute("DELETE FROM memories WHERE text LIKE 'The tiles%'")
        db.execute("UPDATE messages SET digest = NULL, withheld = 1")
    journal = irem.write("journal.md", JOURNAL)
    assert irem.json("ingest", journal)["recovered"] == 0
    assert irem.json("ingest", journal, "--reread")["recovered"] == 1
    assert irem.texts() == current.texts()
