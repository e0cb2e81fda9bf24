"""What goes in, and who the owner is."""

import pytest

ROWS = [
    ("2025-01-05T10:00", "Ada", "Ada", "The market opens at nine on Saturdays"),
    ("2025-01-05T10:01", "Ada", "Rui Sa", "I will bring the big basket"),
    ("2025-06-05T10:00", "Ada", "Ada", "The cherries are ripe already"),
    ("2025-02-01T09:00", "Book club", "Bruno", "Next month we read a novel about whales"),
    ("2025-02-01T09:05", "Book club", "Rui Sa", "The library has three copies"),
    ("2025-02-01T09:06", "Book club", "Celia", "The meeting room is booked"),
]


@pytest.fixture
def chats(irem):
    return irem.chat("chats.json", ROWS)


def test_dry_run_needs_no_store_model_or_owner(irem, chats):
    report = irem.json("ingest", chats, "--dry-run", IREM_PASSPHRASE="", IREM_MODELS=str(irem.folder / "models"))
    assert [(chat["title"], chat["messages"]) for chat in report["chats"]] == [("Ada", 3), ("Book club", 3)]
    assert (report["first_day"], report["last_day"], len(report["preview"])) == ("2025-01-05", "2025-06-05", 6)
    assert "2025-01-05 to 2025-06-05" in irem("ingest", chats, "--dry-run").stdout
    assert [path.name for path in irem.folder.iterdir()] == ["chats.json"]


def test_only_and_since_narrow_it(irem, chats):
    report = irem.json("ingest", chats, "--dry-run", "--only", "ada", "--since", "2025-03-01")
    assert [line["text"] for line in report["preview"]] == ["The cherries are ripe already"]


def test_an_exclusion_is_remembered_until_the_chat_is_asked_for(irem, chats):
    assert irem.json("ingest", chats, "--me", "Rui Sa", "--exclude", "book")["new"] == 3
    assert irem.json("ingest", chats)["new"] == 0
    assert irem.json("ingest", chats, "--only", "Book club")["new"] == 3
    assert [(source["name"], source["messages"]) for source in irem.json("sources")] == [("chats.json", 6)]
    assert {tuple(memory["with"]) for memory in irem.export()["memories"]} == {("ada",), ()}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "--me NAME"),
        (["--me", "Rui"], "'Rui Sa'"),
        (["--me", "Rui Sa", "--exclude", "Bok club"], "matches no chat"),
    ],
)
def test_an_unclear_choice_stores_nothing(irem, chats, options, message):
    assert message in irem("ingest", chats, *options, status=2).stderr
    assert not irem.home.exists()


def test_one_bad_file_stores_nothing(irem, chats):
    assert "missing.txt" in irem("ingest", chats, "missing.txt", "--me", "Rui Sa", status=3).stderr
    assert not irem.home.exists()


def test_notes_go_through_the_gate_and_never_replace_each_other(irem):
    irem("add", "Ada lent me her ladder.", "--date", "2025-03-14")
    report = irem.json("add", "--date", "2025-03-14", stdin="Ada lent me her drill. Bruno has lung cancer.")
    assert (report["new"], report["withheld"]) == (1, 1)
    irem("add", "--undated", "The spare key is under the red pot.")
    assert [(memory["at"], memory["text"]) for memory in irem.export()["memories"]] == [
        (None, "The spare key is under the red pot."),
        ("2025-03-14T00:00:00", "Ada lent me her ladder."),
        ("2025-03-14T00:00:00", "Ada lent me her drill."),
    ]
    assert b"cancer" not in irem.decrypted_pages()
    assert "empty" in irem("add", stdin=" \n", status=3).stderr


def test_an_undated_note_can_be_given_its_day(irem):
    note = irem.write("ideas.md", "The shed needs a new roof.\n")
    irem("ingest", note)
    assert [memory["at"] for memory in irem.export()["memories"]] == [None]
    irem("ingest", note, "--date", "2025-03-14")
    assert [memory["at"] for memory in irem.export()["memories"]] == ["2025-03-14T00:00:00"]
