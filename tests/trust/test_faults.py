"""Kills, a full disk, a second process, and the network."""

import itertools
import resource
import signal
import subprocess
import time
from datetime import datetime, timedelta

import pytest

THINGS = itertools.product(
    ("Ada", "Bruno", "Celia", "Dmitri"),
    ("left", "found", "painted", "borrowed", "repaired", "photographed"),
    ("ladder", "bicycle", "teapot", "umbrella", "bookcase"),
    ("garage", "kitchen", "garden", "attic", "office", "hallway"),
)
ROWS = [
    (f"{datetime(2025, 1, 1) + timedelta(hours=7 * n):%Y-%m-%dT%H:%M}", "Elena", ("Elena", "Rui")[n % 2], text)
    for n, text in enumerate(
        f"{who} {did} the old {thing} in the {place} on the second floor, next to the window"
        for who, did, thing, place in THINGS
    )
]


def outline(irem):
    export = irem.export()
    memories = [(it["at"], it["text"], it["speaker"], it["about"], it["with"]) for it in export["memories"]]
    return memories, [(person["name"], person["aliases"]) for person in export["people"]]


def stored(database):
    with database.reading() as db:
        return db.execute("SELECT count(*) FROM messages").fetchone()[0]


@pytest.fixture(scope="module")
def clean_run(new_irem):
    irem = new_irem()
    irem("ingest", irem.chat("chats.json", ROWS), "--me", "Rui")
    return outline(irem)


def test_a_killed_ingest_keeps_what_it_committed_and_resumes(irem, clean_run):
    chats = irem.chat("chats.json", ROWS)
    process = subprocess.Popen(irem.argv("ingest", chats, "--me", "Rui"), env=irem.env, stdout=subprocess.DEVNULL)
    try:
        while not (irem.home / "default.db").exists():
            assert process.poll() is None
            time.sleep(0.01)
        database = irem.database()
        while not stored(database):
            assert process.poll() is None
        process.send_signal(signal.SIGSTOP)
        early = irem.json("ask", "who left the ladder in the garage?")
        assert early["citations"] and "An ingest has not finished" in early["answer"]
        assert early["ingest"] == {"read": stored(database), "messages": len(ROWS)}
        assert "Another irem is writing" in irem("add", "a note", status=7).stderr
    finally:
        process.kill()
        process.wait()
    assert not any(b"ladder" in path.read_bytes() for path in irem.home.iterdir())
    committed = stored(database)
    assert 0 < committed < len(ROWS)
    irem("check")
    assert irem.json("ingest", chats)["new"] == len(ROWS) - committed
    assert "ingest" not in irem.json("ask", "who is Elena?")
    assert outline(irem) == clean_run
    assert [path.name for path in irem.home.iterdir()] == ["default.db"]


def test_a_full_disk_loses_nothing(irem, clean_run):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (700_000, 700_000))

    chats = irem.chat("chats.json", ROWS)
    done = subprocess.run(
        irem.argv("ingest", chats, "--me", "Rui"),
        env=irem.env,
        capture_output=True,
        text=True,
        preexec_fn=limit_file_size,
    )
    assert done.returncode == 10, done.stderr
    assert "disk is full" in done.stderr
    irem("check")
    irem("ingest", chats)
    assert outline(irem) == clean_run


@pytest.mark.parametrize("moment", ["os.fsync", "os.replace"])
def test_a_passphrase_change_killed_midway_leaves_the_old_one_working(life, moment):
    life.write("hook/sitecustomize.py", f"import os\n{moment} = lambda *_: os.kill(os.getpid(), 9)\n")
    life("passphrase", IREM_NEW_PASSPHRASE="new", PYTHONPATH=str(life.folder / "hook"), status=-9)
    assert len(life.texts()) == 14
    # The half-made copy must not outlive what is forgotten later.
    life("forget", "Zorvath", "--yes")
    assert [path.name for path in life.home.iterdir()] == ["default.db"]


def test_a_forget_killed_before_the_rewrite_is_finished_by_running_it_again(life):
    life.write(
        "hook/sitecustomize.py",
        "import os\n"
        "from iremember_cli.store import erasure, settings\n"
        "erasure.scrub_if_due = lambda db: settings.get(db, settings.SCRUB_DUE) and os.kill(os.getpid(), 9)\n",
    )
    life("forget", "--matching", "kumquat", "--yes", PYTHONPATH=str(life.folder / "hook"), status=-9)
    assert "not yet been wiped" in life("check", status=5).stdout
    assert "Nothing matches" in life("forget", "--matching", "kumquat", "--yes").stdout
    life("check")
    assert b"kumquat" not in life.decrypted_pages()


def test_check_finds_and_repair_mends_derived_rows(life):
    before = outline(life)
    with life.database().writing() as db:
        db.execute("PRAGMA foreign_keys = OFF")
        db.execute("UPDATE mentions SET memory_id = memory_id + 1000")
        db.execute("DELETE FROM memory_words WHERE rowid = 1")
    shown = life("check", status=5).stdout
    assert "rows of mentions" in shown
    assert "missing from the search index" in shown
    assert life.json("check", "--repair")["ok"]
    assert outline(life) == before


def test_no_command_opens_a_network_connection(life, life_files):
    life.write(
        "hook/sitecustomize.py",
        "import os, sys\n"
        "events = 'socket.connect', 'socket.getaddrinfo', 'socket.sendto'\n"
        "sys.addaudithook(lambda event, _: event in events and os._exit(99))\n",
    )
    life.env["PYTHONPATH"] = str(life.folder / "hook")
    for command in (
        ["ingest", *life_files(life), "--reread"],
        ["add", "Ada lent me a book."],
        ["ask", "is it better with Ada since spring?"],
        ["ask", "where is the spare hose?"],
        ["people", "show", "Ada"],
        ["report", "Ada"],
        ["models", "list"],
        ["models", "pull"],
        ["reindex", "--all"],
        ["export"],
        ["forget", "Zorvath", "--yes"],
        ["status"],
    ):
        life(*command)
    # The hook ends the process before any connection is made, which shows that it would have noticed one.
    life("models", "pull", IREM_MODELS=str(life.folder / "empty"), HF_ENDPOINT="http://127.0.0.1:9", status=99)
