"""Messages stored a second by irem and by mem0, with the same encoder, start-up left out of both."""

import json
import os
import time
from collections.abc import Callable
from pathlib import Path

_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def compare(chat: Path, folder: Path) -> None:
    messages = json.loads(chat.read_text(encoding="utf-8"))
    ours, theirs = _irem_seconds(chat, messages[0]["sender"], folder), _mem0_seconds(messages, folder)
    for clock, our, their in zip(("second", "CPU second"), ours, theirs, strict=True):
        rates = f"irem {len(messages) / our:.0f}, mem0 {len(messages) / their:.0f}, ratio {their / our:.1f}"
        print(f"{len(messages):,} messages, a {clock}: {rates}", flush=True)


def _stopwatch() -> Callable[[], tuple[float, float]]:
    """Seconds and CPU seconds since it was made. On a busy machine only the second means much."""
    start, cpu_start = time.perf_counter(), time.process_time()
    return lambda: (time.perf_counter() - start, time.process_time() - cpu_start)


def _irem_seconds(chat: Path, owner: str, folder: Path) -> tuple[float, float]:
    """Parsing, the gate, encoding, encrypted writes, resolving people and profiles."""
    from iremember_cli.ingest.pipeline import ingest
    from iremember_cli.ingest.plan import find_owner, make_plan, records_of
    from iremember_cli.reader.reader import Reader
    from iremember_cli.sources.records import ReadOptions
    from iremember_cli.store.cipher import Key
    from iremember_cli.store.database import Database

    database = Database(folder / "versus" / "default.db", Key.derive("benchmark"))
    database.create()
    reader = Reader()
    elapsed = _stopwatch()
    plan = make_plan(database, records_of([chat], ReadOptions()))
    ingest(database, plan, find_owner(database, plan, [owner]), load_reader=lambda: reader)
    return elapsed()


def _mem0_seconds(messages: list[dict[str, str]], folder: Path) -> tuple[float, float]:
    os.environ |= {"MEM0_TELEMETRY": "False", "MEM0_DIR": str(folder / "mem0")}
    from mem0 import Memory

    memory = Memory.from_config(
        {
            "embedder": {"provider": "huggingface", "config": {"model": _ENCODER}},
            "vector_store": {
                "provider": "qdrant",
                "config": {"path": str(folder / "qdrant"), "embedding_model_dims": 384},
            },
            # mem0 builds a client whether or not it is used; with infer=False it is never called.
            "llm": {"provider": "openai", "config": {"api_key": "unused"}},
            "history_db_path": str(folder / "history.db"),
        }
    )
    memory.add("A first message, to load everything.", user_id="warm-up", infer=False)
    elapsed = _stopwatch()
    for message in messages:
        memory.add(message["text"], user_id="owner", metadata={"sender": message["sender"]}, infer=False)
    return elapsed()
