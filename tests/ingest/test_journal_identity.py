"""No journal's text is replaced by another's, and an edit replaces only the sentence that it rewords."""

import zipfile

import pytest

SHED = "We painted the shed together before the rain came."
RED, GREEN = (f"We bought {colour} paint for the door." for colour in ("red", "green"))
LEEKS = "Planted six rows of leeks."


def test_two_vaults_with_notes_of_the_same_days_are_both_kept(store):
    template = "What went well today, and what could I do better tomorrow?\n\nWhich three things am I grateful for?\n\n"
    notes = {f"{vault}/2025-03-1{n}.md": f"Lunch number {n} at {vault}." for vault in ("home", "work") for n in (1, 2)}
    for name, text in notes.items():
        store.write(name, template + text)
    assert store.ingest(store.folder / "home", store.folder / "work").new == 4
    assert store.ingest(store.folder / "work", store.folder / "home").new == 0
    assert set(notes.values()) <= set(store.texts())


@pytest.mark.parametrize("heading", ["## 2025-03-14\n\n", ""], ids=["dated", "undated"])
def test_files_of_one_name_keep_even_their_similar_sentences(store, heading):
    store.ingest(store.write("a/notes.md", heading + RED))
    store.ingest(store.write("b/notes.md", heading + GREEN))
    assert store.texts() == [GREEN, RED]
    assert store.rows("SELECT name FROM sources ORDER BY id") == [("notes.md",), ("b/notes.md",)]


def test_one_shared_entry_does_not_make_one_journal(store):
    store.ingest(store.journal("a/journal.md", {13: "Day off.", 14: RED}))
    store.ingest(store.journal("b/journal.md", {13: "Day off.", 14: GREEN}))
    assert store.texts() == ["Day off.", GREEN, RED]


@pytest.mark.parametrize("copy", ["journal.md", "old/journal.md"])
def test_a_copy_cut_short_changes_nothing(store, copy):
    whole = store.journal("journal.md", {13: LEEKS, 14: f"{SHED} {RED}"})
    store.ingest(whole)
    counts = store.ingest(store.write(copy, whole.read_text().partition("before")[0]))
    assert (counts.new, counts.edited) == (0, 0)
    assert store.texts() == [LEEKS, RED, SHED]


def test_the_whole_journal_completes_a_copy_cut_short(store):
    whole = store.journal("journal.md", {13: LEEKS, 14: f"{SHED} {RED}"})
    store.ingest(store.write("old/journal.md", whole.read_text().partition("before")[0]))
    store.ingest(whole)
    assert store.texts() == [LEEKS, RED, SHED]


def test_a_sentence_that_left_its_entry_stays_and_is_not_doubled_by_its_return(store):
    store.ingest(store.journal("journal.md", {14: f"{SHED} {LEEKS} {RED}"}))
    edited = store.journal("journal.md", {14: f"{SHED} {GREEN} The kettle broke."})
    assert store.ingest(edited).edited == 1
    assert store.ingest(edited).edited == 0
    assert store.texts() == [LEEKS, "The kettle broke.", GREEN, SHED]
    store.ingest(store.journal("journal.md", {14: f"{SHED} {LEEKS} {GREEN} The kettle broke. It snowed."}))
    assert store.texts() == ["It snowed.", LEEKS, "The kettle broke.", GREEN, SHED]


def test_a_moved_journal_is_still_corrected_but_not_by_an_older_copy(store):
    first = store.journal("journal.md", {13: SHED, 14: RED})
    store.ingest(first)
    store.ingest(store.journal("moved/journal.md", {13: SHED, 14: GREEN, 15: LEEKS}))
    assert store.texts() == [LEEKS, GREEN, SHED]
    assert store.rows("SELECT name FROM sources") == [("journal.md",)]
    store.ingest(first)
    assert GREEN in store.texts()


def test_a_withheld_entry_does_not_hide_another_of_its_length(store):
    secret = store.journal("a.md", {14: "Bruno has lung cancer."})
    assert store.ingest(secret).withheld == 1
    assert store.ingest(store.write("copy/a.md", secret.read_text())).new == 0
    store.ingest(store.journal("b.md", {14: "Bruno has nice chairs."}))
    assert store.texts() == ["Bruno has nice chairs."]


def test_forgetting_a_source_by_its_path_spares_its_namesakes(irem):
    irem.write("home/journal.md", LEEKS)
    irem.write("work/journal.md", RED)
    for folder, text in (("home", SHED), ("work", GREEN)):
        with zipfile.ZipFile(irem.folder / folder / "notes.zip", "w") as archive:
            archive.writestr("ideas.md", text)
    irem("ingest", "home/journal.md", "work/journal.md", "home/notes.zip", "work/notes.zip")
    irem("forget", "--source", irem.folder / "work/journal.md", "--yes")
    irem("forget", "--source", irem.folder / "work/notes.zip", "--yes")
    assert "No source" in irem("forget", "--source", "elsewhere/journal.md", "--yes", status=9).stderr
    assert sorted(irem.texts()) == [LEEKS, SHED]
