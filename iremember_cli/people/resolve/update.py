"""Bring who is who up to date with the record.

Text is read again only where it or its name words changed; people are then identified afresh from the stored
references, and only the passages whose people changed are linked again. The result equals a rebuild's.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from iremember_cli.people.linking import Links
from iremember_cli.people.mentions.observing import observe
from iremember_cli.people.mentions.reference import Reference
from iremember_cli.people.names.forms import read_label
from iremember_cli.people.resolve.cast import Cast
from iremember_cli.people.resolve.doubting import doubts
from iremember_cli.people.resolve.groups import Group, Node
from iremember_cli.people.resolve.identify import identify
from iremember_cli.people.resolve.ids import give_ids
from iremember_cli.people.resolve.portraits import Portrait, portray
from iremember_cli.store import parties, people_writes, references
from iremember_cli.store.cipher import Connection
from iremember_cli.store.database import transaction
from iremember_cli.store.people import OWNER, Person
from iremember_cli.store.rows import Values


@dataclass(frozen=True)
class Changes:
    memory_ids: set[int]  # new, or with other people than before
    person_ids: set[str]  # those who still exist and whose name, aliases or memories changed


def resolve(db: Connection, *, rebuild: bool = False) -> Changes:
    with transaction(db), _without_collection():
        if rebuild:
            references.mark_everything_pending(db)
        observed = observe(db)
        cast = identify(db)
        portraits = portray(cast)
        give_ids(db, cast, portraits)
        changes = Changes(set(observed.new), set())
        _Publisher(db, cast, portraits, changes).publish(observed.passages, observed.reread)
        return changes


@contextmanager
def _without_collection() -> Iterator[None]:
    """Python's cycle collector would keep walking the references, all alive, and take a quarter of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@dataclass
class _Publisher:
    db: Connection
    cast: Cast
    portraits: dict[Group, Portrait]
    changes: Changes

    def publish(self, passages: set[int], reread: set[int]) -> None:
        db, people = self.db, self.portraits.values()
        passages = passages | self._save_people() | self._save_parties() | self._save_references()
        links = Links(
            {p.id: p.group.gender for p in people}, self._ids(self.cast.senders), self._ids(self.cast.partners)
        )
        links.add(Reference(*row) for row in references.of_passages(db, passages))
        mentions = people_writes.save_mentions(db, links.memory_ids | reread, links.mention_rows())
        roles = people_writes.save_roles(db, links.memory_ids | reread, links.role_rows())
        roles |= people_writes.save_label_roles(db, self._label_roles())
        self.changes.memory_ids.update(row[0] for row in mentions | roles)
        self.changes.person_ids.update(row[2] for row in mentions | roles)
        self.changes.person_ids.update(row[1] for row in roles)
        self.changes.person_ids.intersection_update(links.genders)
        anchors = ((p.id, *anchor) for p in people for anchor in p.anchors())
        people_writes.save_explanations(db, anchors, self._joins(), doubts(self.cast, self.portraits))
        people_writes.keep_only(db, set(links.genders))

    def _id(self, node: Node | None) -> str | None:
        portrait = self.portraits.get(node.group) if node else None
        return portrait.id if portrait else None

    def _ids(self, nodes: dict[int, Node]) -> dict[int, str | None]:
        return {key: self._id(node) for key, node in nodes.items()}

    def _save_people(self) -> set[int]:
        """Return the passages whose pronouns may change, since someone's gender has."""
        people = self.portraits.values()
        before = people_writes.save_people(
            self.db, (Person(p.id, p.name, p.group.gender, p.standing, p.muted) for p in people)
        )
        aliases = ((p.id, folded, *alias) for p in people for folded, alias in p.aliases.items())
        self.changes.person_ids.update(before, people_writes.save_aliases(self.db, aliases))
        regendered = (p for p in people if (was := before.get(p.id)) and was.gender != p.group.gender)
        return {ref.passage for p in regendered for ref in p.refs} | {
            ref.passage for ref in self.cast.refs.values() if ref.holder_id in before and ref.person_id == OWNER
        }

    def _save_parties(self) -> set[int]:
        """Return the passages of the threads where a speaker is now someone else."""
        senders = people_writes.save_owners(self.db, "account", self._ids(self.cast.senders))
        partners = people_writes.save_owners(self.db, "thread", self._ids(self.cast.partners))
        cards = people_writes.save_owners(self.db, "contact", self._ids(self.cast.holders))
        accounts, threads = {id_ for id_, _ in senders}, {id_ for id_, _ in partners}
        self.changes.person_ids.update(person_id for _, person_id in senders | partners | cards)
        self.changes.memory_ids.update(parties.memories_by_or_in(self.db, accounts, threads))
        threads.update(thread for id_ in accounts for thread in self.cast.senders[id_].threads)
        return references.passages_in(self.db, threads) if threads else set()

    def _save_references(self) -> set[int]:
        ids = {node: self._id(node) for node in (None, *self.cast.nodes.values())}
        moved = [r for r in self.cast.refs.values() if r.person_id != ids[r.means] or r.holder_id != ids[r.held_by]]
        references.assign(self.db, ((ids[ref.means], ids[ref.held_by], ref.id) for ref in moved))
        return {ref.passage for ref in moved}

    def _label_roles(self) -> Iterator[Values]:
        """A role in a sender's or a card's name, cited by that person's first memory."""
        for portrait in self.portraits.values():
            nodes = portrait.group.nodes
            labels = (read_label(node.text).role for node in nodes if node.kind in ("account", "contact", "alias"))
            if portrait.id == OWNER or not (roles := {(label.role, label.former) for label in labels if label}):
                continue
            accounts = (node.anchor.account_id for node in nodes if node.anchor and node.anchor.account_id)
            firsts = [first for account in accounts if (first := parties.first_memory(self.db, account))]
            if firsts := firsts + [(ref.at, ref.memory_id) for ref in portrait.refs]:
                yield from (
                    (min(firsts)[1], portrait.id, OWNER, *role, "label") for role in dict(sorted(roles)).items()
                )

    def _joins(self) -> Iterator[Values]:
        for portrait in self.portraits.values():
            for first, second, *why in portrait.group.joins:
                if first.text != second.text or why[0] != "rule":
                    yield portrait.id, first.text, second.text, *why
