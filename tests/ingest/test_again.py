"""A file ingested again, or a later export that overlaps it, adds only what is new."""

import json
from datetime import datetime, timedelta

import pytest

START = datetime(2025, 3, 14, 21, 5, 33)
LINES = [
    ("Ada Fenn", "The soup is ready whenever you want to come down."),
    ("Rui", "ok"),
    ("Rui", "ok"),
    ("Ada Fenn", "Bring the blue folding chairs from the attic please"),
    ("Rui", "Found them behind the suitcases, on my way"),
    ("Ada Fenn", "I was diagnosed with diabetes last week."),
    ("Ada Fenn", "The lemon cake is on the second shelf of the fridge"),
]
LATER = [("Ada Fenn", "The chairs can stay in the garden tonight"), ("Rui", "ok")]


def timed(lines, shift):
    # The two "ok" share a minute.
    return [(START + shift + timedelta(hours=7 * (n - (n == 2))), *line) for n, line in enumerate(lines)]


def android(lines, shift=timedelta(0), name="Ada Fenn"):
    return "".join(
        f"{at:%d/%m/%Y, %H:%M} - {who.replace('Ada Fenn', name)}: {text}\n" for at, who, text in timed(lines, shift)
    )


def ios(lines, shift=timedelta(0), name="Ada Fenn"):
    return "".join(
        f"[{at:%d/%m/%Y, %H:%M:%S}] {who.replace('Ada Fenn', name)}: {text}\r\n"
        for at, who, text in timed(lines, shift)
    )


@pytest.fixture(scope="module")
def first_export(new_irem):
    irem = new_irem()
    report = irem.json("ingest", irem.write("WhatsApp Chat with Ada Fenn.txt", android(LINES)), "--me", "Rui")
    assert (report["messages"], report["new"], report["withheld"]) == (7, 7, 1)
    return irem


def test_an_unchanged_file_adds_nothing_and_loads_no_model(irem, first_export):
    irem.copy_store_of(first_export)
    models = irem.folder / "no models"
    report = irem.json("ingest", irem.write("elsewhere/renamed.txt", android(LINES)), IREM_MODELS=str(models))
    assert report["new"] == 0
    assert not models.exists()
    assert irem.texts() == first_export.texts()


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("WhatsApp Chat with Ada Fenn.txt", android(LINES + LATER)),
        ("WhatsApp Chat with Dada.txt", android(LINES + LATER, name="Dada")),
        ("_chat.txt", ios(LINES + LATER)),
        ("WhatsApp Chat with Ada Fenn.txt", android(LINES + LATER, timedelta(hours=1))),
        ("_chat.txt", ios(LINES + LATER, timedelta(hours=5, minutes=30), "+44 7700 900123")),
    ],
    ids=["longer", "contact renamed", "android to ios", "an hour later", "all at once"],
)
def test_a_later_export_adds_only_its_new_messages(irem, first_export, file, text):
    irem.copy_store_of(first_export)
    assert irem.json("ingest", irem.write(file, text))["new"] == 2
    export = irem.export()
    assert [memory["text"] for memory in export["memories"]] == first_export.texts() + [text for _, text in LATER]
    assert len({person for memory in export["memories"] for person in memory["with"]}) == 1


def test_the_same_lines_in_two_chats_are_two_chats(irem):
    rows = [
        (f"2025-12-31T23:5{minute}", friend, sender, text)
        for friend in ("Ada Fenn", "Bruno Lisle")
        for minute, (sender, text) in enumerate(
            [("Rui", "Happy new year to you all!"), (friend, "And to you, see you soon")]
        )
    ]
    assert irem.json("ingest", irem.chat("chats.json", rows), "--me", "Rui")["new"] == 4
    assert {person["name"] for person in irem.export()["people"]} == {"Ada Fenn", "Bruno Lisle"}


def test_messages_with_platform_ids_are_replaced_when_edited(irem):
    def telegram(*texts):
        sender = {"type": "message", "date": "2025-03-14T10:00:00", "from": "Ada", "from_id": "user5"}
        messages = [{"id": n, **sender, "text": text} for n, text in enumerate(texts, 1)]
        return irem.write(
            "result.json", json.dumps({"name": "Ada", "type": "personal_chat", "id": 5, "messages": messages})
        )

    irem("ingest", telegram("The train leaves at noon"), "--me", "Rui")
    report = irem.json("ingest", telegram("The train leaves at ten", "Platform four"))
    assert (report["new"], report["edited"]) == (1, 1)
    assert irem.texts() == ["The train leaves at ten", "Platform four"]


def test_an_edited_entry_replaces_the_old_one_and_keeps_corrections(irem):
    entry = "## 2025-03-14\n\nWe painted the shed together. We bought {} paint for the door.\n"
    irem("ingest", irem.write("journal.md", entry.format("vermilion")))
    kept = irem.export()["memories"][0]["id"]
    irem("memory", "tone", kept, "-1")
    report = irem.json("ingest", irem.write("journal.md", entry.format("green") + "\n## 2025-03-15\n\nRain all day.\n"))
    assert (report["new"], report["edited"]) == (1, 1)
    memories = irem.export()["memories"]
    assert [it["text"] for it in memories] == [
        "We painted the shed together.",
        "We bought green paint for the door.",
        "Rain all day.",
    ]
    assert (memories[0]["id"], memories[0]["tone"]) == (kept, -1)
    assert b"vermilion" not in irem.decrypted_pages()


def test_two_journals_may_share_a_date(irem):
    irem("ingest", irem.write("work.md", "## 2025-03-14\n\nThe budget meeting ran late.\n"))
    irem("ingest", irem.write("garden.md", "## 2025-03-14\n\nPlanted six rows of leeks.\n"))
    assert irem.texts() == ["The budget meeting ran late.", "Planted six rows of leeks."]
