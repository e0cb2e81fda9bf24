"""The share of each question's evidence that is among ten citations. What the gate withheld is counted apart."""

import json
from pathlib import Path

from benchmarks.accuracy.driver import new_store, read_lines
from benchmarks.accuracy.tally import Tally

_CITATIONS = 10


def score_recall(folder: Path, tally: Tally) -> None:
    """SET-N.chat.json is a plain chat with ids; SET-N.questions.jsonl has {"question", "evidence": [id]} a line."""
    for chat in sorted(folder.glob("*.chat.json")):
        questions = read_lines(chat.with_name(chat.name.replace(".chat.json", ".questions.jsonl")))
        messages = json.loads(chat.read_text(encoding="utf-8"))
        with new_store() as irem:
            irem.json("ingest", chat.resolve(), "--me", messages[0]["sender"], "--json")
            stored = {memory["message_id"] for memory in irem.export()["memories"]}
            options = "--limit", _CITATIONS, "--today", messages[-1]["timestamp"][:10]
            answers = irem.ask_all([question["question"] for question in questions], *options)
        for question, answer in zip(questions, answers, strict=True):
            cited = {citation["message_id"] for citation in answer["citations"][:_CITATIONS]}
            evidence = set(question["evidence"]) & stored
            tally.add("evidence_stored", len(evidence) / len(set(question["evidence"])))
            if evidence:
                tally.add(f"recall_{chat.name.split('-')[0]}", len(cited & evidence) / len(evidence))
