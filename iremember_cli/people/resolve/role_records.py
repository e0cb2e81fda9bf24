"""Roles. "My sister" is relative to whoever says it, and "my accountant" to the date as well."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date

from iremember_cli.lang.role_kinds import KINDS, with_gender
from iremember_cli.people.mentions.reference import (
    ADDRESS,
    CALL,
    FORMER,
    NEW,
    SELF,
    SPEAKER,
    STATED,
    TAG,
    THE,
    Reference,
)
from iremember_cli.people.resolve.choosing import choose_each
from iremember_cli.people.resolve.constraints import DECISIVE, objections, sentences
from iremember_cli.people.resolve.context import occasions
from iremember_cli.people.resolve.decided import apply_users
from iremember_cli.people.resolve.observations import Observations
from iremember_cli.people.resolve.records import Cluster, Record, join
from iremember_cli.text import fold

_STAYS_NEW_DAYS = 120
_HABIT = 3  # uses of "the landlord" or "my friend" that show one person is meant
_OF_A_HOME = ("neighbour", "landlord", "cleaner")
_ELDERS = ("mother", "father", "grandmother", "grandfather", "aunt", "uncle")
# Anyone may be called "my brother", "mon ami" or "ma chérie" to their face.
_SAID_LIGHTLY = ("brother", "sister", "uncle", "aunt", "friend", "girlfriend", "boyfriend", "teacher", "doctor")


@dataclass
class _Post:
    """One role in one person's life, for as long as the same people hold it."""

    role: str
    possessor: Record
    refs: list[Reference] = field(default_factory=list)
    holders: list[tuple[Record, Reference | None]] = field(default_factory=list)  # who is said to hold it, and where
    record: Record | None = None


def link_roles(seen: Observations, *, owners: bool) -> None:
    """First for the owner's own roles, which help to tell namesakes apart; then for everyone else's."""
    waiting = [ref for ref in seen.refs.values() if ref.kind == "role" and not ref.form and not ref.means]
    # A mother signs "love, Mum", and in Arabic calls her own child "mama".
    waiting = [
        r for r in waiting if not (r.marks & CALL and r.marks & ADDRESS and r.key in seen.speaker(r).cluster.roles)
    ]
    if owners:
        for ref in waiting:
            _note_inverse(seen, ref)
        waiting = [ref for ref in waiting if ref.possessor < 0 and _is_owner(seen, _possessor(seen, ref))]
    # "My sister's husband" waits for "my sister".
    inner = {ref.id for ref in waiting}
    for wave in ([r for r in waiting if r.possessor not in inner], [r for r in waiting if r.possessor in inner]):
        posts = list(_posts(seen, sorted(wave, key=lambda ref: ref.order), labels=owners))
        apply_users(seen)
        for post in posts:
            _fill(seen, post)
        owners = False


def _is_owner(seen: Observations, record: Record | None) -> bool:
    return bool(record and record.cluster is seen.owner.cluster)


def _possessor(seen: Observations, ref: Reference) -> Record | None:
    """A brother's "Mum" is the owner's too, as are a partner's neighbour and a colleague's "the boss"."""
    possessor = seen.possessor(ref)
    if not possessor or ref.possessor != SPEAKER or (ref.marks & ADDRESS and seen.listener(ref)):
        return possessor
    relations = {KINDS[role].relation for role in possessor.cluster.roles}
    in_common = (
        (ref.key in _ELDERS and ("sibling" in relations or (ref.marks & CALL and "parent" in relations)))
        or (ref.key in _OF_A_HOME and not relations.isdisjoint(("partner", "housemate")))
        or (ref.marks & THE and ref.key == "manager" and "colleague" in relations)
    )
    return seen.owner if in_common else possessor


def _holder(seen: Observations, ref: Reference) -> Record | None:
    if ref.same_as:
        return seen.refs[ref.same_as].means
    if ref.marks & CALL and _is_owners_child_calling(seen, ref):
        return seen.owner
    if ref.marks & CALL and ref.key in ("mother", "father") and ref.thread_id not in seen.partners:
        # In a cluster that the owner's mother is in, anyone's "Mum" is her.
        members = (record for record in seen.members[ref.thread_id] if record.cluster is not seen.speaker(ref).cluster)
        return next((record for record in members if ref.key in record.cluster.roles), None)
    if ref.marks & ADDRESS and (ref.marks & (CALL | STATED) or ref.key not in _SAID_LIGHTLY):
        return seen.listener(ref)
    return seen.speaker(ref) if ref.marks & SELF else None


def _is_owners_child_calling(seen: Observations, ref: Reference) -> bool:
    """To the owner's child, "Mum" is the owner if the owner is a woman."""
    is_child = any(KINDS[role].relation == "child" for role in seen.speaker(ref).cluster.roles)
    return is_child and KINDS[ref.key].relation == "parent" and ref.gender == seen.owner.cluster.stated_gender


def _posts(seen: Observations, refs: list[Reference], *, labels: bool) -> Iterator[_Post]:
    by_role: dict[tuple[Cluster, str], list[Reference]] = defaultdict(list)
    for ref in refs:
        if ref.same_as and seen.refs[ref.same_as].kind == "name":
            ref.means = seen.refs[ref.same_as].means
        ref.possessed_by = _possessor(seen, ref)
        if ref.possessed_by and not (ref.marks & ADDRESS and not _holder(seen, ref) and not ref.marks & CALL):
            is_ex = ref.marks & FORMER and KINDS[ref.key].relation == "partner"
            by_role[ref.possessed_by.cluster, "partner" if is_ex else ref.key].append(ref)
    known: dict[str, list[Record]] = defaultdict(list)
    for record in sorted((record for record in seen.records.values() if record.roles), key=lambda record: record.key):
        for role in record.roles if record.kind != "name" else ():
            known[role].append(record)
    if labels:
        for role in known:
            by_role.setdefault((seen.owner.cluster, role), [])
    for (possessor, role), uses in sorted(by_role.items(), key=lambda item: (item[0][0].key, item[0][1])):
        posts = _split(seen, _Post(role, possessor.records[0]), uses)
        if possessor is seen.owner.cluster:
            _add_known(posts, known[role])
        for number, post in enumerate(posts):
            if post.refs:
                _make_record(
                    seen, post, (*possessor.key, role, f"{number:03}", "" if labels else str(len(seen.records)))
                )
            yield post


def _note_inverse(seen: Observations, ref: Reference) -> None:
    """Whoever praises the owner as a cousin is the owner's cousin."""
    inverse = KINDS[ref.key].inverse
    possessor = seen.possessor(ref) if ref.possessor < 0 else None
    if inverse and possessor and not _is_owner(seen, possessor) and _is_owner(seen, _holder(seen, ref)):
        possessor.roles.add(with_gender(inverse, possessor.cluster.gender))
        possessor.cluster.changed()


def _split(seen: Observations, first: _Post, uses: list[Reference]) -> list[_Post]:
    """A post for each possessor of a role that passes from one to the next, then one for those who have left it."""
    posts, past = [first], _Post(first.role, first.possessor)
    for ref in uses:
        holder = _holder(seen, ref)
        if ref.marks & FORMER:
            left = next((post for post in reversed(posts[:-1]) if post.refs), None)
            post = left if left and not holder else past
        else:
            if KINDS[first.role].holders == "successive" and _changes_hands(posts, ref, holder):
                posts.append(_Post(first.role, first.possessor))
            post = posts[-1]
        post.refs.append(ref)
        if holder:
            post.holders.append((holder, ref))
    return [*posts, past] if past.refs else posts


def _changes_hands(posts: list[_Post], ref: Reference, holder: Record | None) -> bool:
    post = posts[-1]
    if not post.refs:
        return False
    if holder and post.holders:
        return all(holder.cluster is not other.cluster for other, _ in post.holders)
    genders = {ref.gender, holder and holder.cluster.stated_gender, *(other.gender for other in post.refs[-3:])}
    if {"f", "m"} <= genders:
        return True
    first = post.refs[0]
    began_here = first.marks & NEW or len(posts) > 1
    if not ref.marks & NEW or not began_here:
        return bool(ref.marks & NEW)
    return (
        bool(first.at) and (date.fromisoformat(ref.at[:10]) - date.fromisoformat(first.at[:10])).days > _STAYS_NEW_DAYS
    )


def _add_known(posts: list[_Post], records: list[Record]) -> None:
    """A card or a sender called "Mum" or "Sam plumber" holds the role today."""
    current = next((post for post in reversed(posts) if not all(ref.marks & FORMER for ref in post.refs)), posts[0])
    for record in records:
        if not any(record.cluster is holder.cluster for post in posts for holder, _ in post.holders):
            current.holders.append((record, None))


def _make_record(seen: Observations, post: _Post, key: tuple[str, ...]) -> None:
    alone = [ref for ref in post.refs if not ref.marks & TAG] or post.refs
    post.record = seen.add(Record("role", ("role", *key), alone[0].text, refs=post.refs))
    genders = {ref.gender for ref in post.refs} - {None}
    post.record.gender = genders.pop() if len(genders) == 1 else None
    for ref in post.refs:
        ref.form = post.record


def _fill(seen: Observations, post: _Post) -> None:
    kind, record = KINDS[post.role], post.record
    _unite_holders(post)
    holders = list({holder.cluster: (holder, ref) for holder, ref in reversed(post.holders)}.values())
    if not record:
        return
    loose = [ref for ref in post.refs if not _holder(seen, ref) and not ref.same_as]
    for holder, ref in post.holders:
        if ref:
            ref.means = record if record.cluster.is_apart_from(holder.cluster) else holder
    holders = [(holder, ref) for holder, ref in holders if not record.cluster.is_apart_from(holder.cluster)]
    habitual = len(loose) >= _HABIT
    fitting = [holder for holder, _ in holders if {holder.cluster.gender, record.gender} != {"f", "m"}]
    sole = (
        len(holders) == 1
        and fitting
        and not any({ref.gender, fitting[0].cluster.gender} == {"f", "m"} for ref in loose)
    )
    if record.decided or (not holders and _is_someone(kind.holders, loose, habitual=habitual)):
        _settle(seen, post, record, loose)
        if sole and record.cluster.kinds == {"role"}:
            join(record, fitting[0], "stated_role")
    elif sole and (kind.holders != "many" or habitual):
        _settle(seen, post, record, loose)
        stated_in = {(ref.passage, ref.sentence) for _, ref in post.holders if ref}
        for ref in loose if kind.holders in ("few", "many") else ():
            # In "Hugo and my cousin" it is another cousin.
            place = ref.passage, ref.sentence
            ref.means = None if place in sentences(fitting[0].cluster) and place not in stated_in else record
        stated = holders[0][1]
        reason = "stated_role" if stated else "role_in_label"
        join(record, fitting[0], reason, memory_id=stated.memory_id if stated else None)
    else:
        record.shared = True
        _share(seen, post, loose)


def _unite_holders(post: _Post) -> None:
    """There is one mother, whatever she is called; and a sender called only "Boss" is whoever is named as that."""
    holders = KINDS[post.role].holders
    for holder, ref in post.holders[1:] if holders in ("one", "successive") else ():
        first = post.holders[0][0]
        nameless = not holder.cluster.names or not first.cluster.names
        on_record = holder.cluster.is_on_record and first.cluster.is_on_record
        if (nameless or (holders == "one" and not on_record)) and DECISIVE.isdisjoint(
            objections(first.cluster, holder.cluster)
        ):
            join(holder, first, "same_role", memory_id=ref.memory_id if ref else None)


def _is_someone(holders: str, loose: list[Reference], *, habitual: bool) -> bool:
    """Whether a role that nobody is named for is a person of its own."""
    return holders != "many" and (habitual or any(not ref.marks & (THE | ADDRESS) for ref in loose))


def _settle(seen: Observations, post: _Post, record: Record, loose: list[Reference]) -> None:
    for ref in loose:
        ref.means = record
    if _is_owner(seen, post.possessor):
        record.roles.add(post.role)
        record.cluster.changed()


def _share(seen: Observations, post: _Post, loose: list[Reference]) -> None:
    """Several hold the role: go by gender, by the very words ("my little sister"), then by context."""
    by_words: dict[tuple[str, str | None], list[Reference]] = defaultdict(list)
    for ref in loose:
        by_words[fold(ref.text), ref.gender].append(ref)
    for (words, gender), refs in by_words.items():
        fitting = [(holder, ref) for holder, ref in post.holders if {holder.cluster.gender, gender} != {"f", "m"}]
        so_called = [holder for holder, ref in fitting if ref and fold(ref.text) == words and words.count(" ") > 1]
        candidates = so_called or [holder for holder, _ in fitting]
        if KINDS[post.role].holders == "many" and not so_called:
            for ref in refs:
                near = {c.cluster: c for c in candidates if ref.occasion in occasions(c.cluster)}
                ref.means = near.popitem()[1] if len(near) == 1 else None
        elif candidates:
            choose_each(seen, refs, candidates)


def join_in_laws(seen: Observations) -> None:
    """The owner's mother-in-law is their partner's mother, when there has been only one partner."""
    clusters = seen.clusters()
    partners = [cluster for cluster in clusters if any(KINDS[role].relation == "partner" for role in cluster.roles)]
    for role in ("mother", "father") if len(partners) == 1 else ():
        theirs = (
            r for r in seen.refs.values() if r.key == role and r.possessed_by and r.possessed_by.cluster is partners[0]
        )
        parents = {ref.means.cluster for ref in theirs if ref.means}
        in_laws = [cluster for cluster in clusters if f"{role}_in_law" in cluster.roles]
        if len(parents) == len(in_laws) == 1:
            parent, in_law = parents.pop(), in_laws[0]
            if not (parent.names and in_law.names) and not objections(parent, in_law):
                join(_first_record(in_law), _first_record(parent), "same_role")


def _first_record(cluster: Cluster) -> Record:
    return min(cluster.records, key=lambda record: record.key)
