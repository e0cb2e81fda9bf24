"""Seeing what the gate withholds, and keeping one line of it."""

import os
import pty
import subprocess

import pytest

FIRST, SECOND = "Odile was diagnosed with leukaemia.", "Bastien is on parole until spring."


@pytest.fixture
def chat(irem):
    return irem.chat(
        "chats.json",
        [
            ("2026-03-01T10:00", "Ines", "Ines", f"The parcel came this morning. {FIRST}"),
            ("2026-03-02T10:00", "Ines", "Ines", SECOND),
            ("2026-03-03T10:00", "Ines", "Sam", "I was diagnosed with asthma."),
            ("2026-03-09T10:00", "Ines", "Ines", FIRST),
        ],
    )


def test_a_dry_run_shows_the_withheld_lines_and_stores_nothing(irem, chat):
    shown = irem.json("ingest", chat, "--me", "Sam", "--dry-run", "--show-withheld")
    assert [line["text"] for line in shown["withheld_lines"]] == [FIRST, SECOND, FIRST]
    assert f"  {SECOND}\n" in irem("ingest", chat, "--me", "Sam", "--dry-run", "--show-withheld").stdout
    assert not list(irem.home.glob("*"))


def test_nothing_is_kept_without_a_terminal(irem, chat):
    assert "needs a terminal" in irem("ingest", chat, "--review-withheld", stdin="y\ny\n", status=2).stderr
    assert "goes with --dry-run" in irem("ingest", chat, "--show-withheld", status=2).stderr


def test_a_kept_line_alone_is_stored_and_outlives_every_rereading(irem, chat):
    irem("ingest", chat, "--me", "Sam")
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"y\n\nq\n")
    command = irem.argv("ingest", chat, "--review-withheld", "--json")
    subprocess.run(
        command, env=irem.env, stdin=terminal, stderr=terminal, stdout=subprocess.PIPE, check=True, timeout=120
    )
    expected = [f"The parcel came this morning. {FIRST}", "I was diagnosed with asthma."]
    assert irem.texts() == expected
    irem("reindex", "--all")
    irem("ingest", chat, "--reread")
    assert irem.texts() == expected
    irem("forget", "--matching", "leukaemia", "--yes")
    assert b"leukaemia" not in irem.decrypted_pages()
