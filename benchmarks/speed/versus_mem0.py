"""Messages stored a second by irem and by mem0, with the same encoder, start-up left out of both."""

import json
import os
import time
from pathlib import Path

_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def compare(chat: Path, folder: Path) -> None:
    messages = json.loads(chat.read_text(encoding="utf-8"))
    ours = len(messages) / _irem_seconds(chat, messages[0]["sender"], folder)
    theirs = len(messages) / _mem0_seconds(messages, folder)
    print(
        f"{len(messages):,} messages: irem {ours:.0f} a second, mem0 {theirs:.0f}, ratio {ours / theirs:.1f}",
        flush=True,
    )


def _irem_seconds(chat: Path, owner: str, folder: Path) -> float:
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
    start = time.perf_counter()
    plan = make_plan(database, records_of([chat], ReadOptions()))
    ingest(database, plan, find_owner(database, plan, [owner]), load_reader=lambda: reader)
    return time.perf_counter() - start


def _mem0_seconds(messages: list[dict[str, str]], folder: Path) -> float:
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
    start = time.perf_counter()
    for message in messages:
        memory.add(message["text"], user_id="owner", metadata={"sender": message["sender"]}, infer=False)
    return time.perf_counter() - start
