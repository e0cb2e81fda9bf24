"""A memory as a profile or a timeline cites it."""

from typing import Any

from iremember_cli.store.memories import Memory


def citation(memory: Memory) -> dict[str, Any]:
    keys = ("id", "at", "text", "message_id", "source", "place", "speaker")
    return {key: getattr(memory, key) for key in keys}
