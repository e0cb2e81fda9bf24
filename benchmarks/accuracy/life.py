"""A labelled life as its owner's files, and an export lined up with its labels."""

import json
from collections import Counter, defaultdict
from itertools import groupby
from pathlib import Path
from typing import Any
from unicodedata import normalize

from benchmarks.accuracy.driver import Irem, read_lines

Json = dict[str, Any]


def plain(text: str) -> str:
    return " ".join(normalize("NFKC", text).casefold().replace("’", "'").split())


def overlaps(line: Json, memory: Json) -> bool:
    if line["at"][:16] != memory["at"][:16]:
        return False
    ours, theirs = plain(line["text"]), plain(memory["text"])
    return bool(theirs) and (theirs in ours or ours in theirs)


class Life:
    def __init__(self, folder: Path) -> None:
        self.lines: list[Json] = read_lines(folder / "lines.jsonl")
        self.truth: Json = json.loads((folder / "truth.json").read_text(encoding="utf-8"))

    def ingest(self, irem: Irem) -> None:
        entries = groupby((line for line in self.lines if line["in"] == "journal"), key=lambda line: line["at"])
        chats = [
            {"timestamp": line["at"], "chat": line["in"], "sender": line["from"], "text": line["text"]}
            for line in self.lines
            if line["in"] != "journal"
        ]
        files = {
            "contacts.vcf": "".join(map(_card, self.truth["contacts"])),
            "journal.md": "".join(
                f"## {at.replace('T', ' ')}\n\n{' '.join(line['text'] for line in entry)}\n\n" for at, entry in entries
            ),
            "chats.json": json.dumps(chats) if chats else "",
        }
        paths = [irem.write(name, text) for name, text in files.items() if text]
        irem.json("ingest", *paths, "--me", self.truth["owner"], "--json")


class Alignment:
    """Which memories hold each line, and which labelled person each record is."""

    def __init__(self, life: Life, export: Json) -> None:
        self.export = export
        self.lines = [it | {"memories": [m for m in export["memories"] if overlaps(it, m)]} for it in life.lines]
        bearers = defaultdict(set)
        for person in life.truth["people"]:
            for alias in (person["name"], *person["aliases"]):
                bearers[plain(alias)].add(person["key"])
        unshared = {alias: min(keys) for alias, keys in bearers.items() if len(keys) == 1}
        # The labelled people whose own aliases or chat lines a record holds.
        self.held = {
            person["id"]: {unshared[it] for it in map(plain, (person["name"], *person["aliases"])) if it in unshared}
            for person in export["people"]
        }
        votes = defaultdict(Counter, {id_: Counter(dict.fromkeys(keys, 3)) for id_, keys in self.held.items()})
        for line in self.lines:
            sender = unshared.get(plain(line.get("from", "")))
            for memory in line["memories"]:
                for id_ in memory["about"]:
                    votes[id_].update(line.get("about", []))
                if sender and memory["speaker"] in self.held:
                    votes[memory["speaker"]][sender] += 1
                    self.held[memory["speaker"]].add(sender)
        self.key_of = {id_: count.most_common(1)[0][0] for id_, count in votes.items() if count}
        weakest_first = sorted(self.key_of, key=lambda id_: votes[id_][self.key_of[id_]])
        self.main_record = {self.key_of[id_]: id_ for id_ in weakest_first}


def _card(contact: Json) -> str:
    phones = "".join(f"TEL:{phone}\n" for phone in contact["phones"])
    return f"BEGIN:VCARD\nVERSION:3.0\nFN:{contact['name']}\n{phones}END:VCARD\n"
