"""Whole-process times, memory and file size on a store of 100,000 memories and 1,000 people."""

import json
import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from decade import LAST_DAY, OWNER, Decade

_RUNS = 5
_SMALL, _LARGE = 10_000, 103_000  # the gate withholds a few


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: str


def irem(home: Path, *args: object) -> Run:
    environment = {**os.environ, "IREM_HOME": str(home), "IREM_PROFILE": "default", "IREM_PASSPHRASE": "benchmark"}
    start = time.perf_counter()
    command = [sys.executable, "-m", "iremember_cli", *map(str, args)]
    process = subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True)
    assert process.stdout
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"irem {args[0]} failed")
    kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    return Run(time.perf_counter() - start, kilobytes / 1024, output)


def measure_ingest(folder: Path) -> None:
    irem(folder, "models", "pull")
    each = []
    for size in (_SMALL, _LARGE):
        files = Decade().write(folder / f"files-{size}", size)
        run = irem(folder / f"home-{size}", "ingest", *files, "--me", OWNER, "--json")
        messages = json.loads(run.output)["messages"]
        each.append(run.seconds / messages)
        _show(
            f"ingest of {messages:,} messages",
            f"{run.seconds:.0f} s, {1 / each[-1]:.0f} a second, {run.megabytes:.0f} MB",
        )
    _show("growth of the time a message", f"{each[1] / each[0] - 1:+.0%}")
    _show("the same files again", f"{irem(folder / f'home-{_LARGE}', 'ingest', *files).seconds:.1f} s")


def measure_commands(folder: Path) -> None:
    home, people = folder / f"home-{_LARGE}", Decade().people
    status = json.loads(irem(home, "status", "--json").output)
    size = (home / "default.db").stat().st_size
    _show(
        "store",
        f"{status['memories']:,} memories, {status['people']:,} people, {size / status['memories']:,.0f} B each",
    )
    today = ("--today", LAST_DAY.date())
    for label, args in (
        ("--help", ["--help"]),
        ("people list", ["people", "list"]),
        ("trend, closest person, a year", ["ask", f"is it better with {people[0]} this year?", *today]),
        ("trend, closest person, ten years", ["ask", f"is it better with {people[0]} since 2016?", *today]),
        ("fact", ["ask", "where did we leave the spare keys?", *today]),
    ):
        _show(label, f"{statistics.median(irem(home, *args).seconds for _ in range(_RUNS)):.2f} s")
    for label, rank in (("10th closest", 9), ("200th closest", 199)):
        merge = irem(home, "people", "merge", people[rank], people[rank + 300], "--yes")
        _show(f"merge, {label}", f"{merge.seconds:.2f} s")
        _show(f"forget, {label}", f"{irem(home, 'forget', people[rank + 1], '--yes').seconds:.2f} s")


def _show(label: str, figure: str) -> None:
    print(f"{label:<36}{figure}", flush=True)
