"""The memories behind a profile or a timeline, and those that must stay out of one handed to an agent."""

from collections.abc import Iterable
from typing import Any

from iremember_cli.store import search
from iremember_cli.store.cipher import Connection
from iremember_cli.store.memories import Memory


def shown(db: Connection, memory_ids: Iterable[int], *, discreet: bool) -> set[int]:
    """When `discreet`, without the owner's own sensitive memories and those that involve a muted person."""
    ids = set(memory_ids)
    return ids - search.private_among(db, ids, sensitive=True, muted=True) if discreet else ids


def citation(memory: Memory) -> dict[str, Any]:
    keys = ("id", "at", "text", "message_id", "source", "place", "speaker")
    return {key: getattr(memory, key) for key in keys}
