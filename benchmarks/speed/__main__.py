"""Every speed figure of docs/performance.md: `make bench`, or one part, as in `python -m benchmarks.speed ingest`."""

import argparse
import json
import tempfile
from pathlib import Path

from benchmarks.speed import commands, versus_mem0
from benchmarks.speed.decade import OWNER, Decade
from benchmarks.speed.process import Cost, irem, python

_SIZES = (10_000, 100_000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=("ingest", "commands", "mem0"), help="default: all three")
    parser.add_argument("--chat", type=Path, help="a plain chats.json for the comparison; default: invented messages")
    parser.add_argument("--store", type=Path, action="append", help="made by benchmarks.speed.store; it is not changed")
    parser.add_argument("--only", default="", metavar="PATTERN", help="time only the commands whose label matches")
    parser.add_argument("--runs", type=int, default=3, help="of each command that only reads")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        irem(folder, "models", "pull")
        if arguments.part in (None, "ingest"):
            _ingest(folder)
        if arguments.part in (None, "commands"):
            for store in arguments.store or (_built(folder, size) for size in _SIZES):
                _table(store, arguments.only, arguments.runs)
        if arguments.part in (None, "mem0"):
            versus_mem0.compare(arguments.chat or Decade().write(folder / "files", 1_800)[0], folder)


def _ingest(folder: Path) -> None:
    files = Decade().write(folder / "files", _SIZES[0])
    for label in ("ingest", "the same files again"):
        cost = irem(folder / "ingested", "ingest", *files, "--me", OWNER, "--json")
        messages = json.loads(cost.output)["messages"]
        print(f"{label}: {messages:,} messages, {messages / cost.seconds:.0f} a second, {cost.megabytes:.0f} MB")


def _built(folder: Path, size: int) -> Path:
    home = folder / f"store-{size}"
    cost = python(home, "-m", "benchmarks.speed.store", home, size, "--readings", folder)
    print(f"\n{cost.output.strip()}, {cost.megabytes:.0f} MB at most")
    return home


def _table(store: Path, only: str, runs: int) -> None:
    status = json.loads(irem(store, "status", "--json").output)
    each = (store / "default.db").stat().st_size / status["memories"]
    print(f"\n{status['memories']:,} memories of {each:,.0f} bytes each, {status['people']:,} people\n")
    print(f"| | seconds | times `{commands.YARDSTICK}` | CPU seconds | MB |\n| --- | --: | --: | --: | --: |")
    yardstick: Cost | None = None
    for label, cost in commands.measure(store, only, runs):
        yardstick = yardstick or cost
        if cost and yardstick:
            figures = f"{cost.seconds:.2f} | {cost.seconds / yardstick.seconds:.1f} | {cost.cpu_seconds:.2f}"
            print(f"| {label} | {figures} | {cost.megabytes:.0f} |", flush=True)
        else:
            print(f"| {label} | failed | | | |", flush=True)


if __name__ == "__main__":
    main()
