"""The questions about who is who, on a real terminal."""

import os
import pty
import select
import subprocess
import termios
import time

import pytest

SENDERS = ("Hugo", "Hugo Lambert", "Hugo Weber")
CHATS = [
    *((f"2026-01-0{day}T10:00", name, name, f"see you at gate {day}") for day, name in enumerate(SENDERS, 1)),
    ("2026-01-01T10:05", "Hugo", "Hugo", "bring the tickets please"),
    *((f"2026-02-{day:02}T10:00", "Nina Vogel", "Nina Vogel", f"the bus is at stop {day}") for day in range(1, 21)),
    ("2026-02-21T10:00", "Nina Vogel", "Robin", "fine by me"),
]


def converse(irem, args, answers):
    """Run on a terminal. Each answer is the end of a prompt and a key, or a line, to type there; then it quits."""
    ours, theirs = pty.openpty()
    shown, seen = b"", 0
    with subprocess.Popen(irem.argv(*args), env=irem.env, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        deadline = time.monotonic() + 60
        while (process.poll() is None and time.monotonic() < deadline) or select.select([ours], [], [], 0)[0]:
            if select.select([ours], [], [], 0.05)[0]:
                shown += os.read(ours, 65536)
            # Switching to single keys discards whatever was typed before.
            takes_keys = not termios.tcgetattr(theirs)[3] & termios.ICANON
            if answers and answers[0][0].encode() in shown[seen:] and takes_keys != answers[0][1].endswith("\n"):
                os.write(ours, answers.pop(0)[1].encode())
                seen = len(shown)
            elif not answers and takes_keys and b"q quit" in shown[seen:]:
                os.write(ours, b"q")
                seen = len(shown)
        process.kill()
    os.close(ours)
    os.close(theirs)
    assert (process.returncode, answers) == (0, []), shown.decode()
    return shown.decode()


def people(irem):
    return {person["name"]: person for person in irem.export()["people"]}


@pytest.fixture(scope="module")
def declined(new_irem):
    irem = new_irem()
    shown = converse(irem, ("ingest", irem.chat("chats.json", CHATS), "--me", "Robin"), [("[Y/n]", "n")])
    assert "Press a number" not in shown
    return irem


def test_an_ingest_offers_questions_and_keeps_the_answers(irem):
    ingest = "ingest", irem.chat("chats.json", CHATS), "--me", "Robin"
    shown = converse(irem, ingest, [("[Y/n]", "\r"), ("type a role", "5")])
    assert "What is Nina Vogel to you (20 memories)?" in shown
    answers = [("type a name", "t"), ("Name:", "Nobody Atall\n"), ("type a name", "t"), ("Name:", "Hugo Weber\n")]
    shown = converse(irem, ("people", "review"), answers)
    assert all(text in shown for text in ("Who is Hugo (2 memories)?", "see you at gate 3", "3 someone else"))
    assert 'Nobody is called "Nobody Atall"' in shown
    after = people(irem)
    assert (after["Nina Vogel"]["relation"], after["Hugo Weber"]["aliases"].count("Hugo")) == ("sibling", 1)
    assert "Nothing to review" in irem("people", "review").stdout


def test_a_small_ingest_asks_nothing(irem, declined):
    note = irem.copy_store_of(declined).write("day.md", "## 2026-03-01\n\nIt rained.\n")
    assert "[Y/n]" not in converse(irem, ("ingest", note), [])


def test_someone_else_not_a_person_and_undo(irem, declined):
    before = irem.copy_store_of(declined).json("people", "review")
    answers = [("type a role", "s"), ("type a name", "3")]
    assert "Hugo is someone else" in converse(irem, ("people", "review"), answers)
    assert (len(before), irem.json("people", "review")) == (2, [])
    irem("people", "undo")
    irem("people", "undo")
    answers = [("type a role", "x"), ("type a name", "u"), ("type a role", "\x03")]
    converse(irem, ("people", "review"), answers)
    assert "Nina Vogel" in people(irem)
    assert irem.json("people", "review") == before


def test_without_a_terminal_the_questions_are_only_listed(declined):
    listed = declined("people", "review").stdout
    assert "Who is Hugo" in listed
    assert "Press" not in listed


def test_a_question_about_a_doubtful_role_asks_who_it_is(irem, declined):
    days = (f"## 2026-02-{day:02}\n\nMy sister missed the bus at stop {day}.\n" for day in (3, 9, 15))
    irem.copy_store_of(declined)("ingest", irem.write("journal.md", "\n".join(days)))
    shown = converse(irem, ("ask", "is it better with my sister?", "--today", "2026-03-01"), [("type a name", "1")])
    assert "Who is My sister" in shown
    assert irem.json("people", "show", "my sister")["name"] == "Nina Vogel"


def test_in_a_large_store_an_answer_is_worked_in_while_the_next_question_is_read(irem, declined):
    fillers = [
        (f"2025-{1 + n // 500:02}-01T{n % 500 // 60:02}:{n % 500 % 60:02}", "Ugo", "Ugo", "ok") for n in range(5000)
    ]
    irem.copy_store_of(declined)("ingest", irem.chat("more.json", fillers))
    answers = [
        ("type a role", "s"),
        ("type a role", "5"),
        ("type a name", "u"),
        ("type a role", "4"),
        ("type a name", "1"),
    ]
    assert "2 answers noted" in converse(irem, ("people", "review"), answers)
    after = people(irem)
    assert "Hugo" not in after
    assert after["Nina Vogel"]["relation"] not in (None, "sibling")
    irem("check")
