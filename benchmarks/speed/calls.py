"""Seconds and CPU seconds of each call of the Python API and each MCP tool, in a process that is already running.

Prints one JSON object. The store is the one that the environment names, and notes are added to it.
"""

import asyncio
import json
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from inspect import signature
from itertools import count
from typing import Any

from benchmarks.speed.commands import FACT
from iremember_cli.agents.server import build_server
from iremember_cli.api import Store, open_store

_NOTES = count()


def _calls(store: Store, person: str) -> Iterator[tuple[str, Callable[[], object]]]:
    """Each method and tool is found by name, so a new one is timed too."""
    server = build_server(store)
    questions = {"trend": f"is it better with {person} since 2025?", "fact": FACT}

    def by_tool(name: str, **arguments: Any) -> object:
        return asyncio.run(server.call_tool(name, arguments))

    def call(function: Callable[..., object], required: list[str], question: str) -> object:
        values = {"person": person, "question": question, "note": f"I watered plant number {next(_NOTES)}."}
        return function(**{name: values[name] for name in required})

    functions: dict[str, tuple[Callable[..., object], list[str]]] = {}
    for name in (name for name, it in vars(Store).items() if callable(it) and not name.startswith("_")):
        parameters = signature(getattr(store, name)).parameters.values()
        functions[f"API {name}"] = getattr(store, name), [it.name for it in parameters if it.default is it.empty]
    for tool in asyncio.run(server.list_tools()):
        functions[f"MCP {tool.name}"] = partial(by_tool, tool.name), tool.input_schema.get("required", [])
    for label, (function, required) in functions.items():
        for kind, question in questions.items() if "question" in required else [("", "")]:
            yield f"{label} {kind}".strip(), partial(call, function, required, question)


def main(person: str) -> None:
    costs = {}
    for label, call in _calls(open_store(allow_write=True), person):
        call()  # the first pays for imports and the model
        start, cpu_start = time.perf_counter(), time.process_time()
        call()
        costs[label] = time.perf_counter() - start, time.process_time() - cpu_start
    print(json.dumps(costs))


if __name__ == "__main__":
    main(sys.argv[1])
