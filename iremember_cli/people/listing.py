"""The list of people, the most present in the owner's life first."""

from collections import defaultdict
from dataclasses import dataclass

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
    roles = {
        id_: "former " * former + role.replace("_", " ")
        for id_, (role, former) in people_lists.roles_to_owner(db).items()
    }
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
