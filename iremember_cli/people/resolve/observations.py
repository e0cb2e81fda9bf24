"""Everything that identifying people works from, loaded once: senders, cards, names and roles in text, decisions."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, partial
from math import ceil, log
from operator import attrgetter
from typing import Any

from iremember_cli.lang.phones import normal_phone
from iremember_cli.lang.phrases import phrasebook
from iremember_cli.lang.role_kinds import KINDS, circle, role_for
from iremember_cli.lang.tokens import tokenize
from iremember_cli.people import thresholds
from iremember_cli.people.mentions.reference import ADDRESS, CALL, LISTENER, SPEAKER, Reference, day_number
from iremember_cli.people.names.forms import name_of, read_label
from iremember_cli.people.resolve.content import Content
from iremember_cli.people.resolve.memo import Memo, digest
from iremember_cli.people.resolve.records import Cluster, Option, Question, Record, most_present
from iremember_cli.people.resolve.related import related_to
from iremember_cli.people.resolve.scorer import Scorer
from iremember_cli.store import accounts, decisions, parties, references
from iremember_cli.store.cipher import Connection
from iremember_cli.store.decisions import Anchor
from iremember_cli.store.related import Related
from iremember_cli.text import fold

_RANK = attrgetter("rank")


class Observations:
    def __init__(self, db: Connection, scorer: Scorer) -> None:
        self._db, self.scorer = db, scorer
        self.records: dict[tuple[str, ...], Record] = {}
        self.namesakes: dict[Record, set[Record]] = {}  # for a name, the fuller names that it may be part of
        self.questions: dict[Record, Question] = {}  # those that the scorer left open
        self.searched: dict[int, list[Option]] = {}  # by digest
        self.decisions = decisions.all_decisions(db)
        self.owner = self.add(Record("owner", ("",), "me", anchor=Anchor("owner")))
        self.owner_names = accounts.owner_names(db)
        self.accounts = sorted(accounts.all_accounts(db), key=lambda account: account.key)
        self.cards = sorted(parties.cards(db), key=lambda card: card[1:])
        self.senders = {
            a.id: self.labelled("account", (a.key,), a.name, Anchor("account", account_id=a.id)) for a in self.accounts
        }
        self.card_records = {
            c.id: self.labelled("contact", tuple(map(str, c[1:])), c.name, Anchor("contact", contact_id=c.id))
            for c in self.cards
        }
        self.members: dict[int, list[Record]] = defaultdict(list)
        for account_id, thread_id, messages, last in parties.message_counts(db):
            self.members[thread_id].append(self.senders[account_id])
            self.senders[account_id].threads.add(thread_id)
            self.senders[account_id].messages += messages
            self.senders[account_id].last_message += last
        self.chats = parties.chats(db)
        self.partners = {thread: self.senders[account] for thread, account in parties.partners(db).items()}
        self.groups = self.chats - self.partners.keys()
        for thread, partner in self.partners.items():
            partner.threads.add(thread)
        # In steps of a fifth, so that each new day does not change every score.
        self.span = round(1.2 ** ceil(log(max(parties.days_spanned(db), 1), 1.2)))
        self.memo = Memo(db)
        self.refs: dict[int, Reference] = {}  # in time order
        self.by_passage: dict[int, list[Reference]] = defaultdict(list)
        self.by_memory: dict[int, list[Reference]] = defaultdict(list)
        self.spoken_of: dict[int, set[str]] = defaultdict(set)  # by thread
        self.parents_called: Counter[Record] = Counter()
        one_copy: Callable[[Any, Any], Any] = {}.setdefault  # of each value, which halves the memory
        for rank, row in enumerate(references.names_and_roles(db)):
            ref = self.refs[row[0]] = Reference(row[0], *map(one_copy, row[1:], row[1:]))
            ref.rank = rank
            self.by_passage[ref.passage].append(ref)
            self.by_memory[ref.memory_id].append(ref)
            if ref.thread_id in self.chats:
                self.spoken_of[ref.thread_id].add(ref.key)
            if ref.marks & (CALL | ADDRESS) == CALL and ref.key in ("mother", "father"):
                self.parents_called[self.partners.get(ref.thread_id) or self.speaker(ref)] += 1
        self.roles = [ref for ref in self.refs.values() if ref.kind == "role"]
        # Asked for again whenever a cluster has grown.
        self.related_to = cache(partial(related_to, db))
        self._days_writing = cache(partial(parties.days_writing, db))
        self._tone_by_day = cache(partial(parties.tone_by_day, db))
        anchored = {a.memory_id for d in self.decisions for side in d.sides for a in side if a.memory_id}
        self._anchored: dict[int | None, list[Reference]] = defaultdict(list)
        for row in references.of_memories(db, anchored):
            self._anchored[row[1]].append(self.refs.get(row[0]) or Reference(*row))

    def add(self, record: Record) -> Record:
        self.records[record.key] = record
        return record

    def labelled(self, kind: str, key: tuple[str, ...], text: str, anchor: Anchor | None = None) -> Record:
        """A record for a name that was typed somewhere rather than found in a sentence."""
        record = self.add(Record(kind, (kind, fold(text), *key), text, anchor=anchor))
        if phone := normal_phone(text):
            record.phones = (phone,)
        elif "@" not in text[1:] and text != "me":
            label = read_label(text)
            record.name, record.note = label.name, label.note
            record.gender = (label.role and label.role.gender) or (label.name and label.name.gender) or None
            record.roles = {label.role.role} if label.role and not label.role.former else set()
        return record

    def form(self, name_key: str, text: str, qualifier: str = "") -> Record:
        key = ("name", name_key, qualifier)
        if key not in self.records:
            self.add(Record("name", key, text, name_of(name_key), name_of(name_key).gender))
        return self.records[key]

    def clusters(self) -> list[Cluster]:
        return sorted(
            {record.cluster for record in self.records.values() if not record.shared}, key=lambda cluster: cluster.key
        )

    def speaker(self, ref: Reference) -> Record:
        return self.senders[ref.account_id]

    def is_owner(self, record: Record | None) -> bool:
        return bool(record and record.cluster is self.owner.cluster)

    def listener(self, ref: Reference) -> Record | None:
        """Known only in a chat of two."""
        partner = self.partners.get(ref.thread_id)
        return partner if not partner or self.speaker(ref).cluster is self.owner.cluster else self.owner

    def possessor(self, role: Reference) -> Record | None:
        if role.possessor == SPEAKER:
            return self.speaker(role)
        if role.possessor == LISTENER:
            return self.listener(role)
        return self.refs[role.possessor].means if role.possessor in self.refs else None

    @cached_property
    def common_inputs(self) -> int:
        return digest(self.scorer.weights, self.span)

    @cached_property
    def most_present(self) -> list[Record]:
        """As the clusters stand when it is first asked for."""
        return most_present(record for record in self.records.values() if not self.is_owner(record))

    @cached_property
    def surnames(self) -> dict[str, list[Record]]:
        """Who bears each, among the owner and the senders."""
        bearers = defaultdict(list)
        for record in self.records.values():
            if record.kind in ("owner", "account") and record.name and record.name.full_words[1:]:
                bearers[record.name.words[-1]].append(record)
        return bearers

    @cached_property
    def titled_groups(self) -> dict[int, str]:
        """The circle of the group chats whose title tells: "family", "work"."""
        return {
            thread: circle(role_for(hit.concept.removeprefix("group."), None))
            for thread, title in parties.group_titles(self._db).items()
            for hit in phrasebook("relations").find(tokenize(title))
            if hit.concept.startswith("group.")
        }

    @cached_property
    def content(self) -> Content:
        return Content(self._db, self.scorer.readings, self.most_present)

    def named_roles_between(self, first: Reference, last: Reference, relation: str) -> Iterator[Reference]:
        """The uses of the owner's roles that express this relation, and that stand beside a name."""
        refs = self._named_roles.get(relation, [])
        between = refs[bisect_right(refs, first.rank, key=_RANK) : bisect_left(refs, last.rank, key=_RANK)]
        return (ref for ref in between if ref.same_as and self.is_owner(ref.possessed_by))  # a tie may since be undone

    @cached_property
    def _named_roles(self) -> dict[str, list[Reference]]:
        by_relation: dict[str, list[Reference]] = {}
        for ref in sorted((ref for ref in self.roles if ref.same_as), key=_RANK):
            by_relation.setdefault(KINDS[ref.key].relation, []).append(ref)
        return by_relation

    def days_writing(self, cluster: Cluster) -> set[int]:
        accounts = (it.anchor.account_id for it in cluster.records if it.anchor and it.anchor.account_id)
        return {day_number(day) for account in accounts for day in self._days_writing(account)}

    def moods(self, cluster: Cluster) -> list[tuple[int, float]]:
        """The tone of each day in their chat with the owner, and of each sentence that speaks of them."""
        chats = cluster.threads & self.partners.keys()
        days = (day for chat in chats for day in self._tone_by_day(chat, thresholds.BEARING))
        spoken_of = ((ref.day, ref.tone) for ref in cluster.refs if ref.tone and ref.thread_id not in self.chats)
        return sorted([*((day_number(day), round(tone, 2)) for day, tone in days), *spoken_of])

    def concerned(self, memory: Related) -> set[Record]:
        """Who wrote it, to whom, and whom it names, the owner apart."""
        named = (ref.means for ref in self.by_memory.get(memory.id, ()))
        records = (self.senders[memory.account_id], self.partners.get(memory.thread_id), *named)
        return {record for record in records if record and not self.is_owner(record)}

    def decided_ref(self, anchor: Anchor) -> Reference | None:
        return ref_at(anchor, self._anchored[anchor.memory_id])

    def record_at(self, anchor: Anchor) -> Record | None:
        if anchor.scope == "owner":
            return self.owner
        if anchor.account_id or anchor.contact_id:
            return self.senders.get(anchor.account_id or 0) or self.card_records.get(anchor.contact_id or 0)
        ref = self.decided_ref(anchor)
        return None if not ref else ref.means if anchor.scope == "mention" else ref.form


def ref_at(anchor: Anchor, in_memory: Iterable[Reference]) -> Reference | None:
    """The nearest that overlaps it, since a newer reader may draw a name a little wider or narrower."""
    kinds = ("name", "role", "pronoun") if anchor.scope == "mention" else (anchor.scope,)
    start, stop = anchor.start or 0, anchor.stop or 0
    here = (ref for ref in in_memory if ref.kind in kinds and ref.start < stop and ref.stop > start)
    return min(here, key=lambda ref: (abs(ref.start - start) + abs(ref.stop - stop), ref.start), default=None)
