"""Quoted and pasted words are somebody else's, at ingest and when a store is read again."""

import pytest

JOURNAL = """## 2025-03-14
My wife Ines baked bread.

## 2025-03-15
Coffee with Theo. He said: "Big news. My wife Zelda sold the van. I have multiple sclerosis."

## 2025-03-16
A card came from Zoé.

> Tout va bien. J'habite à Nantes. Je prends des antidépresseurs.

I was diagnosed with coeliac disease.
"""
CHAT = [
    ("2025-03-14T10:00", "Ada", "Ada", "I live in York."),
    (
        "2025-03-15T10:00",
        "Ada",
        "Ada",
        "[12/03, 09:10] Rui Sá: Hello. I moved to Porto. I promise I will call by Friday.",
    ),
    ("2025-03-16T10:00", "Ada", "Me", "Jonas schrieb: „Hallo. Ich habe Krebs.“"),
    ("2025-03-17T10:00", "Ada", "Me", "Theo wrote: “The kiln is built at last."),
]


def assert_nothing_is_put_in_their_mouths(irem):
    export = irem.export()
    facts = {(fact["subject"], fact["relation"], fact["value"] or fact["object"]) for fact in export["facts"]}
    assert facts == {("ines", "wife", "me"), ("ada", "lives_in", "York")}
    assert not export["commitments"]
    text = " ".join(memory["text"] for memory in export["memories"])
    assert all(kept in text for kept in ("coeliac", "Zelda", "Porto"))
    assert not any(secret in text for secret in ("sclerosis", "antidépresseurs", "Krebs"))


@pytest.fixture(scope="module")
def quoting(new_irem):
    irem = new_irem()
    irem("ingest", irem.write("journal.md", JOURNAL), irem.chat("chats.json", CHAT))
    return irem


def test_at_ingest_and_after_a_reindex(quoting, irem):
    assert_nothing_is_put_in_their_mouths(quoting)
    with irem.copy_store_of(quoting).database().writing() as db:
        db.execute("UPDATE memories SET reader = 'older'")
    assert irem.json("reindex")["purged"] == 0
    assert_nothing_is_put_in_their_mouths(irem)


def test_reindex_finds_quotations_that_an_older_store_did_not_mark(quoting, irem):
    with irem.copy_store_of(quoting).database().writing() as db:
        db.execute("UPDATE memories SET reader = 'older'")
        db.execute("DELETE FROM quotations WHERE memory_id NOT IN (SELECT id FROM memories WHERE at LIKE '%16T00%')")
        db.execute("UPDATE memories SET text = text || ' I have epilepsy.”' WHERE text LIKE 'Theo wrote%'")
    assert irem.json("reindex")["purged"] >= 1
    assert b"epilepsy" not in irem.decrypted_pages()
    assert_nothing_is_put_in_their_mouths(irem)
