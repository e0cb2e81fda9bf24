"""Kill irem at seeded random moments while it writes, and verify what is left: `python benchmarks/kills.py 200`.

Each kill falls between the command's taking the store's lock and letting it go, as timed on a clean run. The store must
then open, be sound, and hold what it held before the command or after it (after an ingest, anything between). Running
the command again must finish the job, and leave nothing else in the folder.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import product
from pathlib import Path

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from iremember_cli import keys
from iremember_cli.check import check
from iremember_cli.errors import IremError, PassphraseError
from iremember_cli.export import contents
from iremember_cli.store.cipher import PAGE_BYTES, SALT_BYTES
from iremember_cli.store.database import Database

OLD, NEW = "the old passphrase", "the new passphrase"
FORGOTTEN = "Zorvath"
COMMANDS = {
    "ingest": ["ingest", "later.json"],
    "merge": ["people", "merge", "Ada Fenn", "Bruno Keller", "--overrule", "--yes"],
    "forget": ["forget", FORGOTTEN, "--yes"],
    "passphrase": ["passphrase"],
    "restore": ["restore", "backup.db", "--yes"],
}
_PAGE_TRAILER = 80  # SQLCipher 4 ends a page with its IV and a 64-byte HMAC


class Fault(Exception):
    pass


@dataclass(frozen=True)
class State:
    passphrase: str
    texts: frozenset[tuple[str, str]]
    people: frozenset[str] = field(repr=False)


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder, self.home, self.start = folder, folder / "home", folder / "start"
        self.env = os.environ | {
            "IREM_HOME": str(self.home),
            "IREM_PROFILE": "default",
            "IREM_NEW_PASSPHRASE": NEW,
            "IREM_JUDGE_SECONDS": "0",
            "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring",
        }
        for name, year, count in (("first", 2022, 30), ("second", 2023, 240), ("later", 2024, 90)):
            _write_chats(folder / f"{name}.json", year, count)
        self.run(["ingest", "first.json", "--me", "Rui"])
        self.run(["backup", "backup.db"])
        self.run(["ingest", "second.json"])
        shutil.copytree(self.home, self.start)
        self.before = self.state()
        self.clean: dict[str, tuple[float, State]] = {}

    def kill(self, name: str, share: float) -> str:
        """Kill the command after this share of its writing time, and return how far it had got."""
        if name not in self.clean:
            self.clean[name] = self._time_writing(name), self.state()
        seconds, after = self.clean[name]
        while True:
            with self._writing(name) as process:
                time.sleep(seconds * share)
                process.kill()
            if process.returncode:
                break
            seconds *= 0.7  # it ran quicker than when it was timed, and was not killed
        left = self.state()
        partial = name == "ingest" and self.before.texts <= left.texts <= after.texts
        _require(left in (self.before, after) or partial, "the store is neither as before nor as after")
        findings = check(self._open()[1])
        unwiped = name == "forget" and findings.sources == ["deleted text has not yet been wiped from the file"]
        _require(findings.ok or unwiped, f"irem check finds {findings}")
        # A forgotten or merged person cannot be named again.
        self.run(["check", "--repair"] if left == after and name != "ingest" else COMMANDS[name], left.passphrase)
        _require(self.state() == after, "running it again gives another store than a clean run")
        _require(check(self._open()[1]).ok, "irem check fails after running it again")
        _require([path.name for path in self.home.iterdir()] == ["default.db"], "other files stay beside the store")
        _require(name != "forget" or FORGOTTEN.lower().encode() not in self._pages().lower(), "a page keeps the name")
        return "before the rewrite ended" if unwiped else {self.before: "undone", after: "done"}.get(left, "in part")

    def run(self, arguments: list[str], passphrase: str = OLD) -> None:
        process = self._launch(arguments, passphrase)
        errors = process.communicate()[1]
        _require(process.returncode == 0, f"irem {arguments[0]} exited {process.returncode}: {errors}")

    def state(self) -> State:
        passphrase, database = self._open()
        with database.reading() as db:
            held = contents.everything(db)
            texts = frozenset((memory["at"], memory["text"]) for memory in held.memories)
            _require(len(texts) == len(held.memories), "a message is stored twice")
        return State(passphrase, texts, frozenset(person["name"] for person in held.people))

    def _time_writing(self, name: str) -> float:
        with self._writing(name) as process:
            started = time.monotonic()
            while self._is_locked():
                time.sleep(0.001)
            seconds = time.monotonic() - started
            errors = process.communicate()[1]
        _require(process.returncode == 0, f"a clean {name} exited {process.returncode}: {errors}")
        return seconds

    def _writing(self, name: str) -> subprocess.Popen[str]:
        """The command on a fresh copy of the store, once it holds the lock."""
        shutil.rmtree(self.home)
        shutil.copytree(self.start, self.home)
        process = self._launch(COMMANDS[name], OLD)
        while process.poll() is None and not self._is_locked():
            time.sleep(0.001)
        return process

    def _is_locked(self) -> bool:
        return (self.home / ".default.db.lock").exists()

    def _launch(self, arguments: list[str], passphrase: str) -> subprocess.Popen[str]:
        return subprocess.Popen(
            [sys.executable, "-m", "iremember_cli", *arguments],
            env=self.env | {"IREM_PASSPHRASE": passphrase},
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )

    def _open(self) -> tuple[str, Database]:
        try:
            return OLD, keys.unlock(self.home / "default.db", OLD)
        except PassphraseError:
            return NEW, keys.unlock(self.home / "default.db", NEW)

    def _pages(self) -> bytes:
        """Free pages too, deciphered without SQLite."""
        database = self._open()[1]
        raw, key = database.path.read_bytes(), algorithms.AES(database.key.secret)
        pages = (raw[start or SALT_BYTES : start + PAGE_BYTES] for start in range(0, len(raw), PAGE_BYTES))
        return b"".join(
            Cipher(key, modes.CBC(page[-_PAGE_TRAILER:][:16])).decryptor().update(page[:-_PAGE_TRAILER])
            for page in pages
        )


def _write_chats(path: Path, year: int, count: int) -> None:
    deeds = product(
        ("garage", "kitchen", "garden", "attic", "office", "hallway", "cellar", "porch"),
        ("left", "found", "painted", "borrowed", "repaired", "photographed"),
        ("ladder", "bicycle", "teapot", "umbrella", "bookcase"),
    )
    rows = []
    for number, (place, did, thing) in zip(range(count), deeds, strict=False):
        friend = ("Ada Fenn", "Bruno Keller", FORGOTTEN)[number % 3]
        rows.append(
            {
                "timestamp": (datetime(year, 1, 1) + timedelta(hours=7 * number)).isoformat(),
                "chat": friend,
                "sender": (friend, "Rui")[number % 2],
                "text": f"I {did} the {year} {thing} in the {place}",
            }
        )
    path.write_text(json.dumps(rows), encoding="utf-8")


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise Fault(fault)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int, nargs="?", default=200)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    moments, names = random.Random(arguments.seed), list(COMMANDS)
    outcomes: Counter[tuple[str, str]] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        for number in range(arguments.kills):
            name, share = names[number % len(names)], moments.random()
            try:
                outcomes[name, bench.kill(name, share)] += 1
            except (Fault, IremError) as fault:
                print(f"kill {number}, at {share:.0%} of {name}: {fault}", flush=True)
                outcomes[name, "FAULT"] += 1
    for (name, outcome), count in sorted(outcomes.items()):
        print(f"{name:<11} {outcome:<25} {count:>4}")
    faults = sum(count for (_, outcome), count in outcomes.items() if outcome == "FAULT")
    print(f"{arguments.kills} kills, {faults} faults")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
