"""The real command, cipher and encoder, on invented lives in Spanish, German and Arabic."""

import os
import pty
import re
import subprocess
import termios
import time
from collections import defaultdict
from pathlib import Path

import pytest

from iremember_cli.text import fold

LIVES = Path(__file__).with_name("lives")


def ingest(irem, name):
    """Write a life as its owner's files and ingest them. Returns each person's aliases and whom each text is about."""
    cards, entries, chats, people, about = [], defaultdict(list), [], {}, {}
    for minute, line in enumerate((LIVES / f"{name}.txt").read_text(encoding="utf-8").splitlines()[1:]):
        match [cell.strip() for cell in line.split("|")]:
            case ["owner", owner]:
                pass
            case ["card", card, phone]:
                cards.append(f"BEGIN:VCARD\nVERSION:3.0\nFN:{card}\nTEL:{phone}\nEND:VCARD\n")
            case ["person", key, aliases]:
                people[key] = {fold(alias) for alias in aliases.split(", ")}
            case [day, "journal", _, text, keys]:
                entries[day].append(text)
                about[text] = set(keys.split())
            case [day, chat, sender, text, keys]:
                chats.append((f"2026-{day}T10:{minute:02}", chat, sender, text))
                about[text] = set(keys.split())
    journal = "".join(f"## 2026-{day}\n\n{' '.join(texts)}\n\n" for day, texts in entries.items())
    files = irem.write("cards.vcf", "".join(cards)), irem.write("journal.md", journal), irem.chat("chats.json", chats)
    irem("ingest", *files, "--me", owner)
    return people, about


@pytest.fixture(scope="module")
def spanish(new_irem):
    irem = new_irem()
    return irem, *ingest(irem, "es")


def check_links(irem, people, about):
    export = irem.export()
    key_of = {}
    for person in export["people"]:
        keys = [key for key, aliases in people.items() if aliases & set(map(fold, person["aliases"]))]
        assert len(keys) < 2, f"a wrong merge: {person['aliases']}"
        key_of[person["id"]] = keys[0] if keys else None
    lines = [(about[m["text"]], {key_of[id_] for id_ in m["about"]}) for m in export["memories"] if m["text"] in about]
    right = sum(len(wanted & found) for wanted, found in lines)
    assert len(lines) > len(about) * 0.7
    assert right >= 0.92 * sum(len(found) for _, found in lines)
    assert right >= 0.78 * sum(len(wanted) for wanted, _ in lines)


def test_links_in_spanish(spanish):
    check_links(*spanish)


@pytest.mark.parametrize("name", ["de", "ar"])
def test_links_in_other_languages(irem, name):
    check_links(irem, *ingest(irem, name))


def test_list_and_why(spanish):
    irem = spanish[0]
    assert "Mamá (mother)" in irem("people").stdout
    assert "same phone number" in irem("people", "why", "Ignacio").stdout
    why = irem("people", "why", "javier_o").stdout + irem("people", "why", "Ignacio").stdout
    assert re.search(r"scorer: \d+% likely\n +\+\d\.\d  \w", why)
    assert {"javier_o", "javier_s"} <= {person["id"] for person in irem.json("people", "list")}


def test_refusals_change_nothing(spanish):
    irem = spanish[0]
    assert "javier_s" in irem("people", "merge", "Javier", "Carmen", "--yes", status=9).stderr
    assert "--yes" in irem("people", "merge", "Rocío", "Carmen", status=2).stderr
    assert "--alias" in irem("people", "split", "Carmen", status=2).stderr
    assert "no correction" in irem("people", "undo", status=9).stderr


def test_corrections_show_at_once_and_undo_takes_them_back(spanish):
    irem = spanish[0]
    before = irem.json("people", "list")
    irem("people", "merge", "Rocío", "Carmen", "--yes")
    irem("people", "split", "Ignacio", "--alias", "Ignacio", "--yes")
    irem("people", "rename", "javier_s", "[bold]Javi[/] del 4")
    irem("people", "mute", "javier_o")
    listed = irem("people", "list").stdout
    assert "[bold]Javi[/] del 4" in listed
    assert "javier_o" not in listed
    assert any({"Rocío", "Carmen"} <= set(person["aliases"]) for person in irem.export()["people"])
    for _ in range(4):
        irem("people", "undo")
    assert irem.json("people", "list") == before


def test_review_takes_one_key_a_decision(irem):
    senders = ("Hugo", "Hugo Lambert", "Nina", "Nina Weber")
    irem(
        "ingest",
        irem.chat("c.json", [(f"2026-01-0{n}", s, s, f"see you at gate {n}") for n, s in enumerate(senders, 1)]),
        "--me",
        "Robin",
    )
    assert len(irem.json("people", "review")) == 2
    keyboard, terminal = pty.openpty()
    options = {"stdin": terminal, "stdout": subprocess.PIPE, "stderr": terminal, "env": irem.env, "encoding": "utf-8"}
    with subprocess.Popen(irem.argv("people", "review"), **options) as review:
        keys = iter("yn")
        for line in review.stdout:
            if line.startswith("Press a number"):
                wait_until_raw(terminal)
                os.write(keyboard, next(keys).encode())
    os.close(keyboard)
    os.close(terminal)
    assert review.returncode == 0
    assert len(irem.json("people", "list")) == 3
    assert irem.json("people", "review") == []


def wait_until_raw(terminal):
    """Switching to single keys discards whatever was typed before."""
    for _ in range(3000):
        if not termios.tcgetattr(terminal)[3] & termios.ICANON:
            return
        time.sleep(0.01)
