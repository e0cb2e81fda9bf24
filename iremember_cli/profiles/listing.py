"""The list of people, the most present in the owner's life first."""

from collections import defaultdict
from dataclasses import dataclass

from iremember_cli.people.given_roles import given_roles
from iremember_cli.profiles.graph import ties_of
from iremember_cli.profiles.relation import given_relation, stated_relation
from iremember_cli.store import people, people_lists
from iremember_cli.store.cipher import Connection


@dataclass(frozen=True, slots=True)
class Listed:
    id: str
    name: str
    aliases: list[str]
    role: str | None  # in the owner's life
    standing: str
    muted: bool
    mentions: int  # memories that speak of them
    messages: int  # that they wrote


def list_people(db: Connection, *, everyone: bool) -> tuple[list[Listed], int]:
    """The people, and how many were left out: the muted, the merely mentioned and the unused cards."""
    mentions, messages = people_lists.mention_counts(db), people_lists.message_counts(db)
    roles = _roles(db)
    aliases = defaultdict(list)
    for alias in people.aliases(db):
        if alias.kind in ("name", "role"):
            aliases[alias.person_id].append(alias.text)
    others = [person for person in people.everyone(db) if person.id != people.OWNER]
    listed = [
        Listed(
            p.id,
            p.name,
            aliases[p.id],
            roles.get(p.id),
            p.standing,
            bool(p.muted),
            mentions.get(p.id, 0),
            messages.get(p.id, 0),
        )
        for p in others
        if everyone or (p.standing == "known" and not p.muted)
    ]
    listed.sort(key=lambda person: (-person.mentions - person.messages, person.id))
    return listed, len(others) - len(listed)


def _roles(db: Connection) -> dict[str, str]:
    edges = defaultdict(list)
    for edge in ties_of(db, people.OWNER):
        edges[edge.subject].append(edge)
    stated = {id_: stated_relation(theirs).label for id_, theirs in edges.items()}
    return stated | {id_: given_relation(given).label for id_, given in given_roles(db).items()}
