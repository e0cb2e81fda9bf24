"""The cost of every command, API call and MCP tool, on a copy of a store that store.py built."""

import json
import re
import shlex
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from subprocess import CalledProcessError

from benchmarks.speed.decade import LAST_DAY, Decade
from benchmarks.speed.process import Cost, irem, python

FACT = "where did we leave the spare keys?"
YARDSTICK = "people list"
# {closest} is the person with the most text, {close} the tenth, and the others come further down.
_READS = {
    YARDSTICK: "people list",
    "--help": "--help",
    "ask, trend of a year": "ask 'is it better with {closest} this year?' {today}",
    "ask, trend of ten years": "ask 'is it better with {closest} since 2016?' {today}",
    "ask, why": "ask 'why did it get worse with {closest}?' {today}",
    "ask, fact": f"ask '{FACT}' {{today}}",
    "ask, who": "ask 'who is {closest}?' {today}",
    "ask, ranking": "ask 'who do I talk to most?' {today}",
    "today": "today {today}",
    "brief": "brief '{closest}' {today}",
    "recap": "recap {today}",
    "timeline": "timeline '{closest}'",
    "commitments": "commitments {today}",
    "report": "report '{closest}' --output '{folder}/report.html'",
    "people show": "people show '{closest}'",
    "people why": "people why '{closest}'",
    "people review": "people review --json",
    "memory show": "memory show 100",
    "sources": "sources",
    "status": "status",
    "blocks": "blocks",
    "models list": "models list",
    "completion": "completion bash",
    "lock": "lock",
    "forget --dry-run": "forget '{close}' --dry-run",
}
_WRITES = {
    "people mute": "people mute '{close}'",
    "people unmute": "people unmute '{close}'",
    "people rename": "people rename '{far}' 'Quill Renamed'",
    "people alias add": "people alias add '{close}' Quillo",
    "people alias remove": "people alias remove '{close}' Quillo",
    "people relation": "people relation '{close}' cousin",
    "people different": "people different '{close}' '{farther}'",
    "people merge": "people merge '{close}' '{farthest}' --yes",
    "people split": "people split '{close}' --alias '{farthest}' --yes",
    "people undo": "people undo",
    "people ignore": "people ignore '{farther}'",
    "memory tone": "memory tone 100 neutral",
    "add": "add '{closest} drove me to the station.'",
    "ingest, one new entry": "ingest '{folder}/new.md'",
    "forget a person": "forget '{forgotten}' --yes",
    "forget a memory": "forget --memory 100 --yes",
    "blocks lift": "blocks lift 1",
    "reindex, nothing due": "reindex",
    "export, JSON": "export --output '{folder}/export.json'",
    "export, CSV": "export --format csv --output '{folder}/csv'",
    "export, Markdown": "export --format markdown --output '{folder}/vault'",
    "backup": "backup '{folder}/backup.db'",
    "restore": "restore '{folder}/backup.db' --yes",
    "passphrase": "passphrase",
    "check": "check",
    "check --repair": "check --repair",
}
_RANKS = {"closest": 0, "close": 9, "forgotten": 10, "far": 40, "farther": 50, "farthest": 60}


def measure(store: Path, only: str, runs: int) -> Iterator[tuple[str, Cost | None]]:
    """`only` is a pattern of labels. A read is the quickest of `runs`; a command that fails has no cost."""
    people = Decade().people
    with tempfile.TemporaryDirectory() as scratch:
        home = shutil.copytree(store, Path(scratch, "home"))
        Path(scratch, "new.md").write_text(f"## 2025-12-30\n\nLunch with {people[0]}.\n", encoding="utf-8")
        fields = _cast(home, people) | {"folder": scratch, "today": f"--today {LAST_DAY.date()}"}
        for label, line in (_READS | _WRITES).items():
            if label == YARDSTICK or re.search(only, label):
                try:
                    costs = [
                        irem(home, *shlex.split(line.format(**fields))) for _ in range(runs if label in _READS else 1)
                    ]
                    yield label, min(costs, key=lambda cost: cost.seconds)
                except CalledProcessError:
                    yield label, None
        if re.search(only, "API MCP"):
            calls = python(home, "-m", "benchmarks.speed.calls", fields["closest"])
            yield from ((label, Cost(*times, calls.megabytes)) for label, times in json.loads(calls.output).items())


def _cast(home: Path, people: list[str]) -> dict[str, str]:
    """A name that two records share would be refused, so the id of the larger one stands for it."""
    listed = json.loads(irem(home, "people", "list", "--all", "--json").output)
    cast = {}
    for part, rank in _RANKS.items():
        ids = [person["id"] for person in listed if person["name"] == people[rank]]
        cast[part] = ids[0] if len(ids) > 1 else people[rank]
    return cast
