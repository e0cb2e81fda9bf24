"""Showing what the gate withholds, and letting the user keep its false alarms."""

from collections.abc import Iterable

import typer

from iremember_cli.cli.output import count, inert, say
from iremember_cli.ingest.withheld import WithheldLine


def show_withheld(lines: list[WithheldLine]) -> None:
    say(f"The gate would withhold {count(len(lines), 'sentence')}{':' if lines else '.'}", "bold")
    for line in lines:
        _show(line, stderr=False)
    if lines:
        say("To keep a false alarm, ingest with --review-withheld.", "dim")


def review_withheld(lines: Iterable[WithheldLine]) -> list[WithheldLine]:
    """The lines to keep. Each takes an answer of its own, typed and entered, so that a held key keeps none."""
    say("Keep a sentence only if it tells nothing sensitive of anyone else.", "bold", stderr=True)
    kept = []
    for line in lines:
        _show(line, stderr=True)
        answer = typer.prompt("Keep it? [y]es, [n]o, [q] leave out all the rest", default="n", err=True).strip().lower()
        if answer == "q":
            break
        if answer in ("y", "yes"):
            kept.append(line)
    return kept


def _show(line: WithheldLine, *, stderr: bool) -> None:
    when = f", {line.at:%Y-%m-%d %H:%M}" if line.at else ""
    say(inert(f"{line.file}, {line.place}{when}, {line.sender}"), "dim", stderr=stderr)
    say(f"  {inert(line.text)}", stderr=stderr)
