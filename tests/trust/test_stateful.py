"""Any sequence of ingest, merge, split, undo, forget and export leaves a sound store, without what was forgotten."""

import json
import random
from contextlib import suppress

import pytest
from typer.testing import CliRunner

from iremember_cli.cli.main import build_app
from iremember_cli.errors import IremError

NAMES = ["Zorvath Quillby", "Ada Fenn", "Bruno Lisle", "Celia Marsh", "Dmitri Volkov"]
STEPS = 14


class Machine:
    """Runs the commands in this process, which spares each step a start-up."""

    def __init__(self, irem, seed):
        self.irem, self.random, self.app = irem, random.Random(seed), build_app()
        self.forgotten = set()
        self.files = [self._chat(name, NAMES[index - 1], index + 1) for index, name in enumerate(NAMES)]
        self.run("ingest", *self.files[:3], "--me", "Rui")

    def run(self, *args):
        return CliRunner().invoke(self.app, list(map(str, args)), env=self.irem.env, catch_exceptions=False).stdout

    def export(self):
        return json.loads(self.run("export"))

    def outline(self):
        export = self.export()
        return export["people"], export["memories"], export["facts"], export["commitments"]

    def ingest(self):
        file = self.random.choice(self.files)
        self.run("ingest", file)
        once = self.outline()
        self.run("ingest", file)
        assert self.outline() == once

    def merge(self):
        if len(people := self.export()["people"]) > 1:
            first, second = self.random.sample(people, 2)
            before = self.outline()
            self.run("people", "merge", first["id"], second["id"], "--yes")
            assert len(self.export()["people"]) < len(people)
            if self.random.random() < 0.4:
                self.run("people", "undo")
                assert self.outline() == before

    def split(self):
        if people := [person for person in self.export()["people"] if len(person["aliases"]) > 1]:
            person = self.random.choice(people)
            self.run("people", "split", person["id"], "--alias", self.random.choice(person["aliases"]), "--yes")

    def undo(self):
        with suppress(IremError):  # there may be nothing to undo
            self.run("people", "undo")

    def forget(self):
        export = self.export()
        if export["memories"] and export["people"]:
            memory, person = self.random.choice(export["memories"]), self.random.choice(export["people"])
            target = self.random.choice([["--memory", memory["id"]], [person["id"]]])
            gone = json.loads(self.run("forget", *target, "--yes", "--json"))["memory_ids"]
            self.forgotten |= {it["text"] for it in export["memories"] if it["id"] in gone}

    def verify(self):
        export = self.export()
        ids = {person["id"] for person in export["people"]} | {"me"}
        assert all({it["speaker"], *it["about"], *it["with"]} <= ids for it in export["memories"])
        pages = self.irem.decrypted_pages()
        assert not [text for text in self.forgotten if text.encode() in pages]
        assert json.loads(self.run("check", "--json"))["ok"]

    def _chat(self, name, friend, month):
        lines = [
            (name, f"The tickets for concert number {month} have arrived"),
            ("Rui", f"I had lunch with {friend} at the harbour"),
            (name, f"{friend.split()[0]} lent me a very good book"),
        ]
        rows = [(f"2025-0{month}-1{n}T10:00", name, *line) for n, line in enumerate(lines)]
        return self.irem.chat(f"{month}.json", rows)


@pytest.mark.parametrize("seed", [1, 2])
def test_any_sequence_of_changes(irem, seed):
    machine = Machine(irem, seed)
    steps = [machine.ingest, machine.merge, machine.split, machine.undo, machine.forget] * 3
    for step in machine.random.sample(steps, STEPS):
        step()
        machine.verify()
    before = machine.outline()
    machine.run("check", "--repair")
    assert machine.outline() == before
