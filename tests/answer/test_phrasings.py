"""The intent, person and period of questions as people phrase them."""

from datetime import date
from pathlib import Path

import pytest

from iremember_cli.answer.options import Options
from iremember_cli.answer.question.parse import read_question
from iremember_cli.answer.resolve import resolve
from iremember_cli.answer.session import Session
from iremember_cli.profiles.period import Period

LINES = Path(__file__).with_name("phrasings.txt").read_text(encoding="utf-8").splitlines()
ROWS = [[cell.strip() for cell in f"{line}||".split("|")][:4] for line in LINES if line and not line.startswith("#")]


@pytest.fixture(scope="module")
def session(new_life):
    life = new_life()
    life.person("anouk", "Anouk", "nouki", role="sister")
    life.person("piet", "Piet", role="husband", of="anouk")
    life.person("greta", "Greta Lindqvist", role="manager")
    life.person("hamid_b", "Hamid Bouzid", "Hamid", "حميد")
    life.person("hamid_z", "Hamid Zerouali", "Hamid", "حميد", role="neighbour")
    life.person("salwa", "سلوى")
    life.person("ali", "علي")
    life.person("karim", "Karim")
    life.insert("aliases", person_id="karim", folded="+33639980077", text="+33639980077", kind="phone", uses=1)
    for name in ("Bruno", "April", "Will"):
        life.person(name.lower(), name)
    return Session(life.db, Options(today=life.today))


@pytest.mark.parametrize(("text", "intent", "people", "period"), ROWS, ids=range(len(ROWS)))
def test_phrasing(session, text, intent, people, period):
    question = read_question(session, text)
    found = " ".join(sorted(person.id for person in question.others[0].people)) or "?" if question.others else ""
    first, _, last = period.partition("..")
    ends = date.fromisoformat(first) if first else date.min, date.fromisoformat(last) if last else session.options.today
    read = resolve(session, question).intent, found, question.when and question.when.period
    assert read == (intent, people, Period(*ends) if period else None), text
