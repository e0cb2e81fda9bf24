"""Everything known of one person, as of today or of an earlier day. Invariant: each line names its memories."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from iremember_cli.errors import NotFoundError
from iremember_cli.lang.role_kinds import KINDS
from iremember_cli.profiles.birthdays import Birthday, birthday_of
from iremember_cli.profiles.citing import Context, citation, needed_contexts
from iremember_cli.profiles.commitments import Commitment, commitments_of
from iremember_cli.profiles.contact import LastContact, last_contact, last_seen
from iremember_cli.profiles.edges import Edge
from iremember_cli.profiles.graph import facts_of, ties_of
from iremember_cli.profiles.news import Plan, coming_for, likes_of, news_of
from iremember_cli.profiles.period import Period
from iremember_cli.profiles.relation import Relation, relation_to_owner
from iremember_cli.profiles.tone import Bucket, Toned, timeline, toned_memories
from iremember_cli.profiles.traits import Trait, traits_of
from iremember_cli.store import company, memories, people, selections
from iremember_cli.store.cipher import Connection
from iremember_cli.store.memories import Memory
from iremember_cli.store.people import OWNER, Person
from iremember_cli.store.tagged import Tagged

_RECENT_DAYS = 3
_COMMITMENTS = 5
_TRAITS = 8
_NEWS, _LIKES = 3, 2
_COMPANIONS = 3
_CITED = 2  # memories a line


@dataclass(frozen=True, slots=True)
class Connected:
    """Someone who has a role in this person's life, or is often named with them."""

    person: Person
    tie: Edge | None
    memory_ids: tuple[int, ...]

    @property
    def relation(self) -> str:
        return KINDS[self.tie.relation].relation if self.tie else "other"

    def to_json(self) -> dict[str, Any]:
        tie = self.tie.to_json() if self.tie else None
        return {"id": self.person.id, "name": self.person.name, "tie": tie, "memories": list(self.memory_ids)}


@dataclass(frozen=True, slots=True)
class Profile:
    person: Person
    as_of: date | None
    aliases: list[str]
    relation: Relation | None
    roles: list[Edge]  # in the owner's life, past ones included
    traits: list[Trait]
    facts: list[Edge]  # past ones included
    promised: list[Commitment]  # the open ones, the most pressing first
    birthday: Birthday | None
    news: list[int]  # memory ids, newest first
    coming: list[Plan]
    likes: list[int]
    last_seen: Tagged | None
    recent: list[int]  # memory ids, newest first
    last_contact: LastContact | None
    toned: list[Toned]
    timeline: list[Bucket]
    connected: list[Connected]
    citations: list[Memory]  # a few for each line, in the order of the lines
    contexts: dict[int, Context] = field(default_factory=dict)  # by memory id

    @property
    def commitments(self) -> list[Commitment]:
        return self.promised[:_COMMITMENTS]

    @property
    def open_commitments(self) -> int:
        return len(self.promised)

    def to_json(self) -> dict[str, Any]:
        contact = self.last_contact
        return {
            "id": self.person.id,
            "name": self.person.name,
            "muted": bool(self.person.muted),
            "as_of": self.as_of and self.as_of.isoformat(),
            "aliases": self.aliases,
            "relation": self.relation and self.relation.to_json(),
            "roles": [edge.to_json() for edge in self.roles],
            "traits": [trait.to_json() for trait in self.traits],
            "facts": [edge.to_json() for edge in self.facts],
            "commitments": [commitment.to_json() for commitment in self.commitments],
            "open_commitments": self.open_commitments,
            "birthday": self.birthday and self.birthday.to_json(),
            "news": self.news,
            "coming": [plan.to_json() for plan in self.coming],
            "likes": self.likes,
            "last_seen": self.last_seen and {"day": self.last_seen.day.isoformat(), "memory": self.last_seen.id},
            "recent": self.recent,
            "last_contact": contact
            and {"at": contact.at, "chat": contact.chat, "by_me": contact.by_owner, "memory": contact.memory_id},
            "timeline": [bucket.to_json() for bucket in self.timeline],
            "connected": [other.to_json() for other in self.connected],
            "citations": [citation(memory, self.contexts[memory.id]) for memory in self.citations],
        }


def profile_of(db: Connection, person_id: str, today: date, as_of: date | None = None) -> Profile:
    """`as_of` ignores what was written later."""
    person = people.by_id(db, person_id)
    if not person:
        raise NotFoundError(f'There is no person "{person_id}". `irem people list --all` shows everyone.')
    period = Period(last=as_of or date.max)
    is_other, day = person.id != OWNER, as_of or today
    owner_ties = ties_of(db, OWNER, period.last)
    promised = [it for it in commitments_of(db, person.id, today, as_of=period.last) if it.status == "open"]
    toned = toned_memories(db, person.id, period) if is_other else []
    profile = Profile(
        person,
        as_of,
        [alias.text for alias in people.aliases(db, person.id) if alias.text != person.name],
        relation_to_owner(db, person.id, owner_ties, period.last) if is_other else None,
        [edge for edge in owner_ties if edge.subject == person.id],
        traits_of(db, person.id, period.last)[:_TRAITS],
        facts_of(db, person.id, period.last),
        promised,
        birthday_of(db, person.id, period.last),
        news_of(db, person.id, day, _NEWS) if is_other else [],
        coming_for(db, person.id, day, _NEWS) if is_other else [],
        likes_of(db, person.id, day, _LIKES) if is_other else [],
        last_seen(db, person.id, period) if is_other else None,
        company.recent(db, person.id, period.bounds, _RECENT_DAYS) if is_other else [],
        last_contact(db, person.id, period) if is_other else None,
        toned,
        timeline(toned),
        list(_connected(db, person.id, period)),
        [],
    )
    cited = memories.by_ids(db, dict.fromkeys(_cited(profile)))
    return replace(profile, citations=cited, contexts=needed_contexts(db, cited))


def _connected(db: Connection, person_id: str, period: Period) -> Iterator[Connected]:
    seen = {OWNER}
    for edge in ties_of(db, person_id, period.last):
        if edge.subject != OWNER and (other := people.by_id(db, edge.subject)):
            seen.add(other.id)
            # "Her mother is Léa's mother" says nothing.
            if any(alias.kind != "role" for alias in people.aliases(db, other.id)) or selections.accounts_of(
                db, other.id
            ):
                yield Connected(other, edge, edge.shown_by)
    companions = [row for row in company.named_with(db, person_id, period.bounds) if row[0] not in seen]
    for other_id, memory_id in companions[:_COMPANIONS]:
        if other := people.by_id(db, other_id):
            yield Connected(other, None, (memory_id,))


def _cited(profile: Profile) -> Iterator[int]:
    if profile.relation and profile.relation.basis != "stated":
        yield from profile.relation.memory_ids
    for edge in (*profile.roles, *profile.facts):
        yield from edge.shown_by
    for trait in profile.traits:
        yield from trait.memory_ids[-_CITED:]
    yield from (commitment.memory_id for commitment in profile.commitments)
    yield from profile.birthday.memory_ids[:1] if profile.birthday else ()
    yield from (*profile.news, *(plan.memory.id for plan in profile.coming), *profile.likes, *profile.recent)
    if profile.last_seen:
        yield profile.last_seen.id
    if profile.last_contact and profile.last_contact.memory_id:
        yield profile.last_contact.memory_id
    for other in profile.connected:
        yield from other.memory_ids
