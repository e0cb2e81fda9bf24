import pytest

from iremember_cli.store.cipher import connect

MARKERS = ["zorvath", "quillby", "xylophon", "kumquat", "periwinkl", "wheelbarrow", "rutabaga", "7700900777"]


def vectors(irem):
    with irem.database().reading() as db:
        return dict(map(tuple, db.execute("SELECT rowid, vector FROM memory_vectors")))


def remaining(irem, markers):
    pages = irem.decrypted_pages().lower()
    return [marker for marker in markers if marker.encode() in pages]


def test_no_page_keeps_anything_of_a_forgotten_person(life):
    before = vectors(life)
    assert remaining(life, MARKERS) == MARKERS
    report = life.json("forget", "Zorvath", "--yes")
    gone = [before[id_] for id_ in report["memory_ids"]]
    assert (len(gone), report["still_named"]) == (6, 0)
    assert remaining(life, MARKERS) == []
    pages = life.decrypted_pages()
    assert not any(vector[start : start + 32] in pages for vector in gone for start in (0, 352))
    assert all(vector[:32] in pages or vector[352:] in pages for vector in vectors(life).values())
    assert "Afterwards I repotted the ferns." in life.texts()
    assert [person["name"] for person in life.export()["people"]] == ["Ada Fenn"]
    life("check")


def test_no_stale_copy_survives_in_a_store_of_many_pages(irem):
    rows = [
        (f"2025-{1 + n % 12:02}-{1 + n % 28:02}T10:{n % 60:02}", name, name, f"box {word}{n * 37 % 400}x is packed")
        for n in range(200)
        for name, word in (("Zorvath", "zyxqv"), ("Ada", "plain"))
    ]
    irem("ingest", irem.chat("chats.json", rows), "--me", "Rui")
    irem("forget", "Zorvath", "--yes")
    assert remaining(irem, ["zyxq", "zorvath", "plain"]) == ["plain"]


def test_it_shows_what_will_go_and_needs_consent(life):
    before = life.texts()
    shown = life("forget", "Zorvath", "--dry-run").stdout
    assert "6 memories" in shown
    assert "shared with: Ada Fenn (1)" in shown
    assert "--yes" in life("forget", "Zorvath", status=2).stderr
    assert life.texts() == before


@pytest.mark.parametrize("name", ["Zorvath Quillby", "Bramble Fixit"], ids=["same name", "new contact name"])
def test_a_newer_export_does_not_bring_them_back(life, life_files, name):
    assert "untouched" in life("forget", "Zorvath", "--yes").stdout
    before = life.texts()
    newer = [
        *([cell.replace("Zorvath Quillby", name) for cell in row] for row in life_files.chats),
        ("2025-09-01T10:00", name, name, "The gooseberries are ripe"),
        ("2025-09-01T10:01", name, "Rui", "Save me a punnet"),
        ("2025-09-02T10:00", "Allotment", name, "Who took the dibber?"),
        ("2025-09-03T10:00", "Ada Fenn", "Ada Fenn", "I ran into Zorvath at the station"),
        ("2025-09-04T10:00", "Ada Fenn", "Ada Fenn", "The concert is on the ninth"),
    ]
    life("ingest", *life_files(life, newer))
    assert life.texts() == [*before, "The concert is on the ninth"]
    assert remaining(life, [*MARKERS, "bramble"]) == []


def test_lifting_the_block_lets_them_be_ingested_again(life, life_files):
    before = life.texts()
    block = life.json("forget", "Zorvath", "--yes")["block"]
    assert [(it["id"], it["kind"]) for it in life.json("blocks")] == [(block, "person")]
    life("blocks", "lift", block)
    life("ingest", *life_files(life), "--reread")
    assert life.texts() == before


@pytest.mark.parametrize(
    ("options", "gone", "left"),
    [
        (["--matching", "MARMALADE"], ["marmalade"], 13),
        (["--source", "journal.md"], ["marmalade", "xylophon", "journal.md"], 8),
        (["--before", "2025-02-05"], ["xylophon", "kumquat", "ferns"], 9),
        (["--all"], [*MARKERS, "marmalade", "fenn", "allotment"], 0),
    ],
)
def test_other_scopes_go_and_stay_out(life, life_files, options, gone, left):
    life("forget", *options, "--yes")
    assert remaining(life, gone) == []
    assert life.json("ingest", *life_files(life), "--me", "Rui")["new"] == 0
    assert len(life.texts()) == left
    life("check")


def test_a_forgotten_sentence_stays_out_of_its_edited_entry(life):
    [memory] = [it for it in life.export()["memories"] if "marmalade" in it["text"]]
    life("forget", "--memory", memory["id"], "--yes")
    edited = f"## 2025-04-01\n\nMy sister Ada is very generous. {memory['text']} It snowed.\n"
    life("ingest", life.write("journal.md", edited), "--reread")
    assert life.texts()[-2:] == ["My sister Ada is very generous.", "It snowed."]


def test_a_sentence_that_was_cut_after_initials_stays_out_when_it_is_read_whole(irem):
    irem("ingest", irem.write("cut.md", "## 2025-03-01\n\nH.L.\n\nnever returned the long ladder.\n"), "--me", "Rui")
    irem("forget", "--matching", "long ladder", "--yes")
    irem("ingest", irem.write("whole.md", "## 2025-03-01\n\nRain all day. H.L. never returned the long ladder.\n"))
    assert "Rain all day." in irem.texts()
    assert not any("ladder" in text for text in irem.texts())


def test_text_that_may_mean_a_namesake_or_a_word_is_only_offered(irem):
    rows = [
        ("2025-01-05T10:00", "Will Stone", "Will Stone", "The van is booked for Saturday"),
        ("2025-01-06T10:00", "Ada", "Ada", "the shop will open at nine tomorrow"),
    ]
    irem("ingest", irem.chat("chats.json", rows), "--me", "Rui")
    assert irem.json("forget", "Will Stone", "--doubtful", "--dry-run")["memories"] == 2
    report = irem.json("forget", "Will Stone", "--yes")
    assert (report["memories"], len(report["doubtful_ids"]), report["still_named"]) == (1, 1, 1)


def test_forget_does_not_claim_success_while_a_reader_holds_the_old_pages(life):
    database = life.database()
    reader = connect(database.path, database.key)
    reader.execute("BEGIN")
    reader.execute("SELECT count(*) FROM memories").fetchone()
    assert "irem check --repair" in life("forget", "Zorvath", "--yes", status=7).stderr
    reader.close()
    assert "not yet been wiped" in life("check", status=5).stdout
    life("check", "--repair")
    assert remaining(life, MARKERS) == []
