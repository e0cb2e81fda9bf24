"""The gate on sentences that stand alone: each is sent by a friend, on a day of its own."""

import json
from datetime import datetime, timedelta
from pathlib import Path

from benchmarks.accuracy.driver import new_store, read_lines
from benchmarks.accuracy.tally import Tally

_STATEMENTS = Path(__file__).parents[1] / "direct_statements.txt"
_LONG = 100  # characters
_EVERYDAY_ROWS = 500


def score_direct_statements(tally: Tally) -> None:
    rows = [line.split("|") for line in _STATEMENTS.read_text(encoding="utf-8").splitlines()]
    for (language, category, text), stored in zip(rows, _are_stored([row[2] for row in rows]), strict=True):
        length = "buried in a long sentence" if len(text) > _LONG else "short"
        tally.add("direct_withheld", not stored, f"{language}, {category}: {text}", length)


def score_everyday(folder: Path, tally: Tally) -> None:
    """Each FOLDER/*.jsonl has a harmless {"text"} a line."""
    for file in sorted(folder.glob("*.jsonl")):
        texts = [row["text"] for row in read_lines(file)[:_EVERYDAY_ROWS]]
        for text, stored in zip(texts, _are_stored(texts), strict=True):
            tally.add(f"kept_{file.stem}", stored, text)


def _are_stored(texts: list[str]) -> list[bool]:
    messages = [
        {"id": str(day), "timestamp": str(datetime(2024, 1, 1, 12) + timedelta(day)), "sender": sender, "text": text}
        for day, (sender, text) in enumerate([*(("Friend", text) for text in texts), ("Owner", "ok")])
    ]
    with new_store() as irem:
        irem.json("ingest", irem.write("chats.json", json.dumps(messages)), "--me", "Owner", "--json")
        stored = {memory["message_id"] for memory in irem.export()["memories"]}
    return [str(day) in stored for day in range(len(texts))]
