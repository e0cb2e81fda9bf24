"""One person's story in time order: the tone of each period, what changed, and what was promised."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

from iremember_cli.errors import NotFoundError
from iremember_cli.profiles.citing import Context, citation, needed_contexts
from iremember_cli.profiles.commitments import Commitment, commitments_of
from iremember_cli.profiles.edges import Edge
from iremember_cli.profiles.graph import facts_of, ties_of
from iremember_cli.profiles.labels import fact_label, parties_label, tie_label
from iremember_cli.profiles.period import ALWAYS, Period
from iremember_cli.profiles.tone import Bucket, Toned, timeline, toned_memories
from iremember_cli.store import memories, people
from iremember_cli.store.cipher import Connection
from iremember_cli.store.memories import Memory
from iremember_cli.store.people import OWNER, Person

Kind = Literal["began", "ended", "promised", "kept", "broken", "warm", "tense"]

_COMMITMENTS = 10  # the latest; a shorter period shows earlier ones


@dataclass(frozen=True, slots=True)
class Event:
    day: date
    kind: Kind
    label: str
    memory_id: int

    def to_json(self) -> dict[str, Any]:
        return {"day": self.day.isoformat(), "kind": self.kind, "label": self.label, "memory": self.memory_id}


@dataclass(frozen=True, slots=True)
class Timeline:
    person: Person
    buckets: list[Bucket]
    events: list[Event]  # oldest first
    citations: list[Memory]  # those of the events, in their order
    contexts: dict[int, Context]  # by memory id

    def to_json(self) -> dict[str, Any]:
        return {
            "person": {"id": self.person.id, "name": self.person.name},
            "timeline": [bucket.to_json() for bucket in self.buckets],
            "events": [event.to_json() for event in self.events],
            "citations": [citation(memory, self.contexts[memory.id]) for memory in self.citations],
        }


def timeline_of(db: Connection, person_id: str, period: Period = ALWAYS) -> Timeline:
    person = people.by_id(db, person_id)
    if not person:
        raise NotFoundError(f'There is no person "{person_id}". `irem people list --all` shows everyone.')
    toned = toned_memories(db, person.id, period) if person.id != OWNER else []
    changes = [*_changes(db, person.id), *_promises(commitments_of(db, person.id), period)]
    buckets = timeline(toned)
    events = [event for event in changes if event.day in period]
    events += _moments(buckets, toned, {event.memory_id for event in events})
    events.sort(key=lambda event: event.day)
    cited = memories.by_ids(db, dict.fromkeys(event.memory_id for event in events))
    return Timeline(person, buckets, events, cited, needed_contexts(db, cited))


def _changes(db: Connection, person_id: str) -> Iterator[Event]:
    for edge in ties_of(db, OWNER):
        if edge.subject == person_id:
            yield from _ends(edge, tie_label(edge))
    for edge in facts_of(db, person_id):
        yield from _ends(edge, fact_label(edge))
    for edge in ties_of(db, person_id):
        other = people.by_id(db, edge.subject)
        if other and other.id != OWNER:
            yield from _ends(edge, tie_label(edge, other.name))


def _ends(edge: Edge, label: str) -> Iterator[Event]:
    if edge.first and edge.began_by:
        yield Event(edge.first, "began", label, edge.began_by)
    if edge.last and edge.ended_by:
        yield Event(edge.last, "ended", label, edge.ended_by)


def _promises(commitments: Sequence[Commitment], period: Period) -> Iterator[Event]:
    dated = sorted(((it.day, it) for it in commitments if it.day and it.day in period), key=lambda pair: pair[0])
    for day, commitment in dated[-_COMMITMENTS:]:
        yield Event(day, "promised", parties_label(commitment), commitment.memory_id)
        if commitment.closed_by and commitment.closed_on:
            kind: Kind = "kept" if commitment.status == "kept" else "broken"
            yield Event(commitment.closed_on, kind, f"the promise of {day}", commitment.closed_by)


def _moments(buckets: Sequence[Bucket], toned: Sequence[Toned], taken: set[int]) -> Iterator[Event]:
    """The strongest memory of each period that leans the way the period does."""
    by_id = {memory.memory_id: memory for memory in toned}
    for bucket in buckets:
        typical = (by_id[id_] for id_ in bucket.memory_ids if by_id[id_].tone * (bucket.tone or 0) >= 0)
        if memory := next((memory for memory in typical if memory.memory_id not in taken), None):
            yield Event(memory.day, "warm" if memory.tone > 0 else "tense", "", memory.memory_id)
