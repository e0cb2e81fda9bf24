"""Profiles as the export lists them."""

from typing import Any

from iremember_cli.profiles.commitments import commitments_of
from iremember_cli.profiles.graph import facts_of, ties_of
from iremember_cli.profiles.relation import relation_to_owner
from iremember_cli.profiles.traits import traits_of
from iremember_cli.store import people
from iremember_cli.store.cipher import Connection
from iremember_cli.store.people import OWNER


def details_by_person(db: Connection) -> dict[str, dict[str, Any]]:
    """Each person's "relation" and "traits"."""
    owner_ties = ties_of(db, OWNER)
    details = {}
    for person in people.everyone(db):
        if person.id != OWNER:
            relation = relation_to_owner(db, person.id, owner_ties)
            traits = [trait.label for trait in traits_of(db, person.id)]
            details[person.id] = {"relation": relation and relation.relation, "traits": traits}
    return details


def all_commitments(db: Connection) -> list[dict[str, Any]]:
    """Oldest first, and without what depends on today's date."""
    keys = ("memory", "by", "to", "status", "due", "closed_by", "decided_by_user")
    rows = sorted((it.to_json() for it in commitments_of(db, muted=True)), key=lambda it: (it["day"] or "", it["text"]))
    return [{key: row[key] for key in keys} for row in rows]


def all_facts(db: Connection) -> list[dict[str, Any]]:
    """Every edge. A tie between two other people is listed from both sides; one with the owner, from theirs only."""
    return [
        edge.to_json()
        for person in people.everyone(db)
        for edge in (*facts_of(db, person.id), *ties_of(db, person.id))
        if edge.value or edge.subject != OWNER
    ]
