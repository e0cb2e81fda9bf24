"""Profiles as the export lists them."""

from typing import Any

from iremember_cli.store.cipher import Connection


def details_by_person(db: Connection) -> dict[str, dict[str, Any]]:
    """Each person's "relation" and "traits"."""
    return {}


def all_commitments(db: Connection) -> list[dict[str, Any]]:
    """Keys: memory, by, to, status, due, closed_by (a memory id)."""
    return []


def all_facts(db: Connection) -> list[dict[str, Any]]:
    """Keys: subject, relation, object (a person id or None), value, from, to, learnt_at, memory."""
    return []
