"""What an export holds, whatever its format."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any

from iremember_cli.people.judgements import all_judgements
from iremember_cli.profiles import exporting
from iremember_cli.store import dump, memories, totals
from iremember_cli.store.cipher import Connection

Rows = list[dict[str, Any]]


@dataclass(frozen=True)
class AllMemories:
    """Read from the store each time they are gone through: a large store's would not fit in memory."""

    db: Connection

    def __len__(self) -> int:
        return totals.totals(self.db).memories

    def __iter__(self) -> Iterator[dict[str, Any]]:
        about, partners = dump.people_by_memory(self.db)
        names = [field.name for field in fields(memories.Memory)]
        for memory in memories.in_time_order(self.db):
            yield {
                **{name: getattr(memory, name) for name in names},
                "own_sensitive": bool(memory.own_sensitive),
                "about": sorted(about.get(memory.id, ())),
                "with": [partners[memory.id]] if memory.id in partners else [],
            }


@dataclass(frozen=True)
class Contents:
    people: Rows
    memories: Rows | AllMemories
    commitments: Rows
    facts: Rows
    judgements: Rows


def everything(db: Connection) -> Contents:
    details = exporting.details_by_person(db)
    return Contents(
        people=[
            {**person, "relation": None, "traits": [], **details.get(person["id"], {})} for person in dump.people(db)
        ],
        memories=AllMemories(db),
        commitments=exporting.all_commitments(db),
        facts=exporting.all_facts(db),
        judgements=all_judgements(db),
    )


def held_on(contents: Contents, person_id: str) -> Contents:
    theirs = [it for it in contents.memories if person_id in (it["speaker"], *it["about"], *it["with"])]
    return Contents(
        people=[person for person in contents.people if person["id"] == person_id],
        memories=theirs,
        commitments=[it for it in contents.commitments if person_id in (it["by"], it["to"])],
        facts=[it for it in contents.facts if person_id in (it["subject"], it["object"])],
        judgements=[it for it in contents.judgements if any(side["person"] == person_id for side in it["sides"])],
    )


def written_by(contents: Contents, person_id: str) -> Contents:
    """Their own words, with nothing that the owner wrote or that was concluded: fit to hand to them."""
    keys = ("id", "at", "text", "message_id", "source", "place", "thread", "speaker", "speaker_name")
    unread: dict[str, object] = {"about": [], "with": [], "kind": None, "tone": None}
    return Contents(
        people=[
            {"id": it["id"], "name": it["name"], "aliases": [], "relation": None, "traits": []}
            for it in contents.people
            if it["id"] == person_id
        ],
        memories=[{key: it[key] for key in keys} | unread for it in contents.memories if it["speaker"] == person_id],
        commitments=[],
        facts=[],
        judgements=[],
    )
