"""Bring who is who up to date with the record.

Text is read again only where it or its name words changed; people are then clustered again from the stored
references, scoring only what changed, and only the passages whose people changed are linked again.
The result equals a rebuild's.
"""

import gc
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from iremember_cli.people.given_roles import stored_role
from iremember_cli.people.linking import Links
from iremember_cli.people.mentions.observing import observe
from iremember_cli.people.mentions.reference import Reference
from iremember_cli.people.names.forms import read_label
from iremember_cli.people.resolve.cluster import identify
from iremember_cli.people.resolve.decided import records_of
from iremember_cli.people.resolve.ids import give_ids
from iremember_cli.people.resolve.observations import Observations
from iremember_cli.people.resolve.queue import doubts
from iremember_cli.people.resolve.records import Cluster, Record
from iremember_cli.people.resolve.scorer import Scorer, shipped_scorer
from iremember_cli.people.resolve.summaries import Summary, summarise
from iremember_cli.store import parties, people_writes, references
from iremember_cli.store.cipher import Connection
from iremember_cli.store.database import transaction
from iremember_cli.store.people import OWNER, Person
from iremember_cli.store.rows import Values

_PASSAGES_AT_ONCE = 5_000


@dataclass(frozen=True)
class Changes:
    memory_ids: set[int]  # new, or with other people than before


def resolve(db: Connection, *, rebuild: bool = False, scorer: Scorer | None = None) -> Changes:
    scorer = scorer or shipped_scorer()
    with transaction(db), _without_collection():
        if rebuild:
            references.mark_everything_pending(db)
        observed = observe(db, scorer)
        seen = identify(db, scorer)
        summaries = summarise(seen)
        give_ids(db, seen, summaries)
        changes = Changes(set(observed.new))
        _Publisher(db, seen, summaries, changes).publish(observed.passages, observed.reread)
        seen.memo.save()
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
    seen: Observations
    summaries: dict[Cluster, Summary]
    changes: Changes

    def publish(self, passages: set[int], reread: set[int]) -> None:
        db, people = self.db, self.summaries.values()
        passages = passages | self._save_people() | self._save_parties() | self._save_references()
        genders = {p.id: p.cluster.gender for p in people}
        known = self.seen.scorer, genders, self._ids(self.seen.senders), self._ids(self.seen.partners)
        in_order = sorted(passages)
        for start in range(0, len(in_order), _PASSAGES_AT_ONCE):
            links = Links(*known)
            links.add(
                Reference(*row) for row in references.of_passages(db, in_order[start : start + _PASSAGES_AT_ONCE])
            )
            self._save_links(links)
            reread -= links.memory_ids
        self._save_links(Links(*known, reread))  # these refer to nobody now
        self.changes.memory_ids.update(row[0] for row in people_writes.save_label_roles(db, self._label_roles()))
        anchors = ((p.id, *anchor) for p in people for anchor in p.anchors())
        people_writes.save_explanations(db, anchors, self._joins(), doubts(self.seen, self.summaries))
        people_writes.keep_only(db, set(genders))

    def _save_links(self, links: Links) -> None:
        mentions = people_writes.save_mentions(self.db, links.memory_ids, links.mention_rows())
        roles = people_writes.save_roles(self.db, links.memory_ids, links.role_rows())
        self.changes.memory_ids.update(row[0] for row in mentions | roles)

    def _id(self, record: Record | None) -> str | None:
        summary = self.summaries.get(record.cluster) if record else None
        return summary.id if summary else None

    def _ids(self, records: dict[int, Record]) -> dict[int, str | None]:
        return {key: self._id(record) for key, record in records.items()}

    def _save_people(self) -> set[int]:
        """Return the passages whose pronouns may change, since someone's gender has."""
        people = self.summaries.values()
        before = people_writes.save_people(
            self.db, (Person(p.id, p.name, p.cluster.gender, p.standing, p.muted) for p in people)
        )
        aliases = ((p.id, folded, *alias) for p in people for folded, alias in p.aliases.items())
        people_writes.save_aliases(self.db, aliases)
        regendered = (p for p in people if (was := before.get(p.id)) and was.gender != p.cluster.gender)
        return {ref.passage for p in regendered for ref in p.refs} | {
            ref.passage for ref in self.seen.refs.values() if ref.possessor_id in before and ref.person_id == OWNER
        }

    def _save_parties(self) -> set[int]:
        """Return the passages of the threads where a speaker is now someone else."""
        senders = people_writes.save_owners(self.db, "account", self._ids(self.seen.senders))
        partners = people_writes.save_owners(self.db, "thread", self._ids(self.seen.partners))
        people_writes.save_owners(self.db, "contact", self._ids(self.seen.card_records))
        accounts, threads = {id_ for id_, _ in senders}, {id_ for id_, _ in partners}
        self.changes.memory_ids.update(parties.memories_by_or_in(self.db, accounts, threads))
        threads.update(thread for id_ in accounts for thread in self.seen.senders[id_].threads)
        return references.passages_in(self.db, threads) if threads else set()

    def _save_references(self) -> set[int]:
        ids = {record: self._id(record) for record in (None, *self.seen.records.values())}
        moved = [
            r for r in self.seen.refs.values() if r.person_id != ids[r.means] or r.possessor_id != ids[r.possessed_by]
        ]
        references.assign(self.db, ((ids[ref.means], ids[ref.possessed_by], ref.id) for ref in moved))
        return {ref.passage for ref in moved}

    def _label_roles(self) -> Iterator[Values]:
        """A role in a sender's or a card's name, or given by the user, cited by that person's first memory."""
        given = {
            record.cluster: [stored_role(decision.text or "")]
            for decision in self.seen.decisions
            if decision.kind == "relation"
            for record in records_of(self.seen, decision.sides[0])[:1]
        }
        for summary in self.summaries.values():
            records = summary.cluster.records
            labels = (
                read_label(record.text).role for record in records if record.kind in ("account", "contact", "alias")
            )
            roles = {(it.role, it.former) for it in given.get(summary.cluster) or filter(None, labels)}
            if summary.id == OWNER or not roles:
                continue
            accounts = (record.anchor.account_id for record in records if record.anchor and record.anchor.account_id)
            firsts = [first for account in accounts if (first := parties.first_memory(self.db, account))]
            if firsts := firsts + [(ref.at, ref.memory_id) for ref in summary.refs]:
                yield from ((min(firsts)[1], summary.id, OWNER, *role, "label") for role in dict(sorted(roles)).items())

    def _joins(self) -> Iterator[Values]:
        for summary in self.summaries.values():
            for first, second, *why, counted in summary.cluster.joins:
                if first.text != second.text or why[0] != "rule":
                    yield summary.id, first.text, second.text, *why, json.dumps(counted) if counted else None
