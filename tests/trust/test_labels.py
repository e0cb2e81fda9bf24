"""Titles, file names and people's labels pass the gate too, and a question can use whatever name is shown."""

import shlex

import pytest

CARDS = """\
First Name,Last Name,Nickname,Phone 1 - Value
Bruno,rehab,,+447700900021
Celia,Hart,Lesbian Celia,+447700900022
Alarm,code 73914,,+447700900023
Christian,Weber,,+447700900024
Islam,Hassan,,+447700900025
Jesús,García,,+447700900026
"""
GROUP = """\
20/04/2025, 18:05 - Tom Lee: I can cook on Tuesday
20/04/2025, 19:06 - Rui: I will take Thursday then
21/04/2025, 11:10 - Paul schizophrène: Friday is fine for me
"""
SENSITIVE = ["rehab", "lesbian", "73914", "schizophr", "dialysis", "schwangerschaft", "cárcel", "سرطان", "leukaemia"]
NOTES = ["Anna_Schwangerschaft.md", "Luis cárcel.md", "سرطان خالد.md", "diario.md", "Wedding planning.md"]


def held(irem):
    pages = irem.decrypted_pages().lower()
    return [word for word in SENSITIVE if word.encode() in pages]


@pytest.fixture(scope="module")
def labelled(new_irem):
    irem = new_irem()
    irem.write("in/contacts.csv", CARDS)
    irem.write("in/WhatsApp Chat with Nora's dialysis lifts.txt", GROUP)
    irem.write("in/WhatsApp Chat with Omar leukaemia updates.txt", GROUP.replace("Tom Lee", "Omar"))
    for number, name in enumerate(NOTES):
        irem.write(f"in/{name}", f"Buy {number + 2} stamps.")
    irem("ingest", "in", "--me", "Rui", "--exclude", "leukaemia")
    return irem


def test_a_sensitive_label_is_cut_down_to_its_names(labelled):
    assert held(labelled) == []
    export = labelled.export()
    names = {person["name"].partition(" […]")[0] for person in export["people"]}
    assert {"Bruno", "Celia Hart", "Paul", "Christian Weber", "Islam Hassan", "Jesús García"} <= names
    sources = {memory["source"] for memory in export["memories"]}
    assert (len(export["memories"]), len(sources)) == (8, 6)
    assert {"diario.md", "Wedding planning.md"} <= sources


def test_the_same_files_are_recognised_and_can_be_forgotten(irem, labelled):
    irem.copy_store_of(labelled)
    before = irem.export()
    assert irem.json("ingest", labelled.folder / "in")["new"] == 0
    assert irem.export()["people"] == before["people"]
    assert irem.json("forget", "--source", labelled.folder / "in" / NOTES[0], "--yes")["memories"] == 1
    assert held(irem) == []


def test_reindex_purges_what_an_older_release_stored(life):
    with life.database().writing() as db:
        db.execute("UPDATE threads SET title = 'Ada dialysis lifts' WHERE title = 'Allotment'")
        db.execute("UPDATE sources SET name = 'Luis cárcel.md' WHERE name = 'journal.md'")
        db.execute("UPDATE accounts SET name = 'Zorvath rehab' WHERE name = 'Zorvath Quillby'")
        db.execute("""UPDATE contacts SET nicknames = '["Lesbian Ada"]' WHERE name = 'Ada Fenn'""")
        db.execute("UPDATE memories SET text = 'passport no. 55173914', reader = 'old' WHERE text LIKE '%spare hose%'")
    life("check", "--repair")
    assert len(held(life)) == 5
    assert life.json("reindex")["labels"] == 4
    assert held(life) == []
    assert "passport no. [masked]" in life.texts()
    assert life.json("reindex")["labels"] == 0


@pytest.mark.parametrize("label", ["Marco 🐻", "Marco", "🐻"])
def test_the_suggested_question_and_an_id_find_their_person(irem, label):
    rows = [(f"2025-03-0{n}T10:00", label, label, f"Pizza at {n} tonight in Napoli🥰") for n in (1, 2, 3)]
    rows.append(("2025-03-04T10:00", "work", "Marco Bassi", "The slides are ready"))
    shown = irem("ingest", irem.chat("chats.json", rows), "--me", "Rui").stdout
    [suggested] = [shlex.split(line)[1:] for line in shown.splitlines() if line.startswith("  irem ask")]
    first, *_, last = (memory["speaker"] for memory in irem.export()["memories"])
    assert first != last
    assert irem.json(*suggested)["person"]["id"] == first
    assert irem.json("ask", f"how is it going with {last}?")["person"]["id"] == last
    assert "Napoli" in irem.json("ask", "Napoli", "--search", "--budget", 1)["citations"][0]["text"]
