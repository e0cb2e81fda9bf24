"""Over random sets of distinct journals and chats that share names, days and greetings, in any order:
every sentence is stored, and no two senders are joined."""

import json
import random
from itertools import count

import pytest

ME = "Rui Sa"
THINGS = ["ladder", "kettle", "lamp", "basket"]
SHARED_ENTRIES = ["Day off.", "It rained from morning until night."]
GREETINGS = ["All the best for the year ahead!", "And the same to all of you there!"]


class Files:
    def __init__(self, store, seed):
        self.store, self.random, self.serial = store, random.Random(seed), count(100)
        self.sentences, self.friends, self.signal_names = set(), [], []

    def sentence(self):
        """Each is unique, and differs from others by as little as an edit would."""
        text = f"We carried {self.random.choice(THINGS)} number {next(self.serial)} up to the attic."
        self.sentences.add(text)
        return text

    def entry(self):
        return " ".join(self.sentence() for _ in range(self.random.randint(1, 2)))

    def days(self):
        return sorted(self.random.sample(range(13, 17), self.random.randint(1, 3)))

    def journal(self, folder):
        entries = {day: self.entry() for day in self.days()}
        if self.random.random() < 0.5:
            entries = {12: (shared := self.random.choice(SHARED_ENTRIES)), **entries}
            self.sentences.add(shared)
        return self.store.journal(f"{folder}/{self.random.choice(['journal.md', 'diary.md'])}", entries)

    def vault(self, folder):
        for day in self.days():
            self.store.write(f"{folder}/Daily/2025-03-{day}.md", self.entry())
        return self.store.folder / folder

    def note(self, folder):
        return self.store.write(f"{folder}/notes.md", self.entry())

    def turns(self, name, me):
        """Day, time, sender and text. Every chat has lines of its own on 14 March, so all cover that day."""
        tens = self.random.choice(["00", "00", "15", "30"])
        greetings = [("01", f"00:{int(tens) + n:02}", who, GREETINGS[n]) for n, who in enumerate((me, name))]
        hour = self.random.randint(10, 12)
        own = [("14", f"{hour}:{len(self.friends):02}", name, self.sentence()), ("15", "09:00", me, self.sentence())]
        self.friends.append(own[0][3])
        return greetings * self.random.randint(0, 1) + own

    def whatsapp(self, folder):
        name = self.random.choice(["Kim", "Kim", "Kim Larsen", "Ada Fenn"])
        lines = [f"{day}/03 {time} {who}: {text}" for day, time, who, text in self.turns(name, ME)]
        return self.store.whatsapp(name, lines, folder)

    def signal(self, _):
        self.signal_names.append(name := self.random.choice(["Nora", "None"]))
        number = self.signal_names.count(name)
        rows = (
            {"date": f"2025-03-{day}T{time}:00", "sender": who, "body": text, "quote": ""}
            for day, time, who, text in self.turns(name, "Me")
        )
        return self.store.write(f"{name}{number if number > 1 else ''}/data.json", "\n".join(map(json.dumps, rows)))


@pytest.mark.parametrize("seed", range(12))
def test_nothing_is_lost_and_nobody_is_joined(store, seed):
    files = Files(store, seed)
    kinds = files.random.choices([files.journal, files.vault, files.note, files.whatsapp, files.signal], k=9)
    paths = [kind(f"folder{number}") for number, kind in enumerate(kinds)]
    waiting = files.random.sample(paths, len(paths))
    while waiting:
        store.ingest(*(waiting.pop() for _ in range(files.random.randint(1, len(waiting)))), me=ME)
    stored = store.texts()
    assert [text for text in stored if text not in GREETINGS] == sorted(files.sentences)
    assert len({store.speakers()[text] for text in files.friends} - {"me"}) == len(files.friends)

    again = store.ingest(*files.random.sample(paths, len(paths)))
    assert (again.new, again.edited, store.texts()) == (0, 0, stored)
