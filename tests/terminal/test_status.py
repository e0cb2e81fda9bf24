def test_counts_agree_with_the_export(friends):
    status, exported = friends.json("status"), friends.export()
    assert status["memories"] == len(exported["memories"])
    assert status["messages"] == 40
    assert (status["muted"], status["to_reindex"], status["unfinished"]) == (1, 0, False)
    assert status["encoder"]["ready"]


def test_it_says_what_is_left_to_do(friends, irem):
    irem.home.mkdir()
    (irem.home / "default.db").write_bytes((friends.home / "default.db").read_bytes())
    with irem.database().writing() as db:
        db.execute("UPDATE memories SET reader = 'older' WHERE id = 1")
        db.execute("INSERT INTO pending VALUES (1)")
    shown = irem("status").stdout
    assert "1 message: `irem reindex`" in shown and "interrupted" in shown


def test_before_the_first_ingest_it_creates_nothing(irem):
    shown = irem("status", IREM_MODELS=str(irem.folder / "models")).stdout
    assert "not created yet" in shown and "not ready" in shown
    assert irem("status", "--names").stdout == ""
    assert not list(irem.folder.iterdir())


def test_a_locked_store_gives_nothing_away(friends):
    assert friends("status", status=4, IREM_PASSPHRASE="").stdout == ""
    assert friends("status", "--names", IREM_PASSPHRASE="").stdout == ""
