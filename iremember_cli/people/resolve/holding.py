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
from iremember_cli.people.resolve.cast import Cast
from iremember_cli.people.resolve.choosing import choose_each
from iremember_cli.people.resolve.context import occasions
from iremember_cli.people.resolve.deciding import apply_users
from iremember_cli.people.resolve.groups import Group, Node, join
from iremember_cli.people.resolve.objections import DECISIVE, objections, sentences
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
    holder: Node
    refs: list[Reference] = field(default_factory=list)
    bearers: list[tuple[Node, Reference | None]] = field(default_factory=list)  # who is said to hold it, and where
    node: Node | None = None


def link_roles(cast: Cast, *, owners: bool) -> None:
    """First for the owner's own roles, which help to tell namesakes apart; then for everyone else's."""
    waiting = [ref for ref in cast.refs.values() if ref.kind == "role" and not ref.form and not ref.means]
    # A mother signs "love, Mum", and in Arabic calls her own child "mama".
    waiting = [
        r for r in waiting if not (r.marks & CALL and r.marks & ADDRESS and r.key in cast.speaker(r).group.roles)
    ]
    if owners:
        for ref in waiting:
            _note_inverse(cast, ref)
        waiting = [ref for ref in waiting if ref.holder < 0 and _is_owner(cast, _holder(cast, ref))]
    # "My sister's husband" waits for "my sister".
    inner = {ref.id for ref in waiting}
    for wave in ([r for r in waiting if r.holder not in inner], [r for r in waiting if r.holder in inner]):
        posts = list(_posts(cast, sorted(wave, key=lambda ref: ref.order), labels=owners))
        apply_users(cast)
        for post in posts:
            _fill(cast, post)
        owners = False


def _is_owner(cast: Cast, node: Node | None) -> bool:
    return bool(node and node.group is cast.owner.group)


def _holder(cast: Cast, ref: Reference) -> Node | None:
    """A brother's "Mum" is the owner's too, as are a partner's neighbour and a colleague's "the boss"."""
    holder = cast.holder(ref)
    if not holder or ref.holder != SPEAKER or (ref.marks & ADDRESS and cast.listener(ref)):
        return holder
    relations = {KINDS[role].relation for role in holder.group.roles}
    in_common = (
        (ref.key in _ELDERS and ("sibling" in relations or (ref.marks & CALL and "parent" in relations)))
        or (ref.key in _OF_A_HOME and not relations.isdisjoint(("partner", "housemate")))
        or (ref.marks & THE and ref.key == "manager" and "colleague" in relations)
    )
    return cast.owner if in_common else holder


def _bearer(cast: Cast, ref: Reference) -> Node | None:
    if ref.same_as:
        return cast.refs[ref.same_as].means
    if ref.marks & CALL and _is_owners_child_calling(cast, ref):
        return cast.owner
    if ref.marks & CALL and ref.key in ("mother", "father") and ref.thread_id not in cast.partners:
        # In a group that the owner's mother is in, anyone's "Mum" is her.
        members = (node for node in cast.members[ref.thread_id] if node.group is not cast.speaker(ref).group)
        return next((node for node in members if ref.key in node.group.roles), None)
    if ref.marks & ADDRESS and (ref.marks & (CALL | STATED) or ref.key not in _SAID_LIGHTLY):
        return cast.listener(ref)
    return cast.speaker(ref) if ref.marks & SELF else None


def _is_owners_child_calling(cast: Cast, ref: Reference) -> bool:
    """To the owner's child, "Mum" is the owner if the owner is a woman."""
    is_child = any(KINDS[role].relation == "child" for role in cast.speaker(ref).group.roles)
    return is_child and KINDS[ref.key].relation == "parent" and ref.gender == cast.owner.group.stated_gender


def _posts(cast: Cast, refs: list[Reference], *, labels: bool) -> Iterator[_Post]:
    by_role: dict[tuple[Group, str], list[Reference]] = defaultdict(list)
    for ref in refs:
        if ref.same_as and cast.refs[ref.same_as].kind == "name":
            ref.means = cast.refs[ref.same_as].means
        ref.held_by = _holder(cast, ref)
        if ref.held_by and not (ref.marks & ADDRESS and not _bearer(cast, ref) and not ref.marks & CALL):
            is_ex = ref.marks & FORMER and KINDS[ref.key].relation == "partner"
            by_role[ref.held_by.group, "partner" if is_ex else ref.key].append(ref)
    known: dict[str, list[Node]] = defaultdict(list)
    for node in sorted((node for node in cast.nodes.values() if node.roles), key=lambda node: node.key):
        for role in node.roles if node.kind != "name" else ():
            known[role].append(node)
    if labels:
        for role in known:
            by_role.setdefault((cast.owner.group, role), [])
    for (holder, role), uses in sorted(by_role.items(), key=lambda item: (item[0][0].key, item[0][1])):
        posts = _split(cast, _Post(role, holder.nodes[0]), uses)
        if holder is cast.owner.group:
            _add_known(posts, known[role])
        for number, post in enumerate(posts):
            if post.refs:
                _make_node(cast, post, (*holder.key, role, f"{number:03}", "" if labels else str(len(cast.nodes))))
            yield post


def _note_inverse(cast: Cast, ref: Reference) -> None:
    """Whoever praises the owner as a cousin is the owner's cousin."""
    inverse = KINDS[ref.key].inverse
    holder = cast.holder(ref) if ref.holder < 0 else None
    if inverse and holder and not _is_owner(cast, holder) and _is_owner(cast, _bearer(cast, ref)):
        holder.roles.add(with_gender(inverse, holder.group.gender))
        holder.group.changed()


def _split(cast: Cast, first: _Post, uses: list[Reference]) -> list[_Post]:
    """A post for each holder of a role that passes from one to the next, then one for those who have left it."""
    posts, past = [first], _Post(first.role, first.holder)
    for ref in uses:
        bearer = _bearer(cast, ref)
        if ref.marks & FORMER:
            left = next((post for post in reversed(posts[:-1]) if post.refs), None)
            post = left if left and not bearer else past
        else:
            if KINDS[first.role].holders == "successive" and _changes_hands(posts, ref, bearer):
                posts.append(_Post(first.role, first.holder))
            post = posts[-1]
        post.refs.append(ref)
        if bearer:
            post.bearers.append((bearer, ref))
    return [*posts, past] if past.refs else posts


def _changes_hands(posts: list[_Post], ref: Reference, bearer: Node | None) -> bool:
    post = posts[-1]
    if not post.refs:
        return False
    if bearer and post.bearers:
        return all(bearer.group is not other.group for other, _ in post.bearers)
    genders = {ref.gender, bearer and bearer.group.stated_gender, *(other.gender for other in post.refs[-3:])}
    if {"f", "m"} <= genders:
        return True
    first = post.refs[0]
    began_here = first.marks & NEW or len(posts) > 1
    if not ref.marks & NEW or not began_here:
        return bool(ref.marks & NEW)
    return (
        bool(first.at) and (date.fromisoformat(ref.at[:10]) - date.fromisoformat(first.at[:10])).days > _STAYS_NEW_DAYS
    )


def _add_known(posts: list[_Post], nodes: list[Node]) -> None:
    """A card or a sender called "Mum" or "Sam plumber" holds the role today."""
    current = next((post for post in reversed(posts) if not all(ref.marks & FORMER for ref in post.refs)), posts[0])
    for node in nodes:
        if not any(node.group is bearer.group for post in posts for bearer, _ in post.bearers):
            current.bearers.append((node, None))


def _make_node(cast: Cast, post: _Post, key: tuple[str, ...]) -> None:
    alone = [ref for ref in post.refs if not ref.marks & TAG] or post.refs
    post.node = cast.add(Node("role", ("role", *key), alone[0].text, refs=post.refs))
    genders = {ref.gender for ref in post.refs} - {None}
    post.node.gender = genders.pop() if len(genders) == 1 else None
    for ref in post.refs:
        ref.form = post.node


def _fill(cast: Cast, post: _Post) -> None:
    kind, node = KINDS[post.role], post.node
    _unite_bearers(post)
    bearers = list({bearer.group: (bearer, ref) for bearer, ref in reversed(post.bearers)}.values())
    if not node:
        return
    loose = [ref for ref in post.refs if not _bearer(cast, ref) and not ref.same_as]
    for bearer, ref in post.bearers:
        if ref:
            ref.means = node if node.group.is_apart_from(bearer.group) else bearer
    bearers = [(bearer, ref) for bearer, ref in bearers if not node.group.is_apart_from(bearer.group)]
    habitual = len(loose) >= _HABIT
    fitting = [bearer for bearer, _ in bearers if {bearer.group.gender, node.gender} != {"f", "m"}]
    sole = (
        len(bearers) == 1 and fitting and not any({ref.gender, fitting[0].group.gender} == {"f", "m"} for ref in loose)
    )
    if node.decided or (not bearers and _is_someone(kind.holders, loose, habitual=habitual)):
        _settle(cast, post, node, loose)
        if sole and node.group.kinds == {"role"}:
            join(node, fitting[0], "stated_role")
    elif sole and (kind.holders != "many" or habitual):
        _settle(cast, post, node, loose)
        stated_in = {(ref.passage, ref.sentence) for _, ref in post.bearers if ref}
        for ref in loose if kind.holders in ("few", "many") else ():
            # In "Hugo and my cousin" it is another cousin.
            place = ref.passage, ref.sentence
            ref.means = None if place in sentences(fitting[0].group) and place not in stated_in else node
        stated = bearers[0][1]
        reason = "stated_role" if stated else "role_in_label"
        join(node, fitting[0], reason, memory_id=stated.memory_id if stated else None)
    else:
        node.shared = True
        _share(cast, post, loose)


def _unite_bearers(post: _Post) -> None:
    """There is one mother, whatever she is called; and a sender called only "Boss" is whoever is named as that."""
    holders = KINDS[post.role].holders
    for bearer, ref in post.bearers[1:] if holders in ("one", "successive") else ():
        first = post.bearers[0][0]
        nameless = not bearer.group.names or not first.group.names
        on_record = bearer.group.is_on_record and first.group.is_on_record
        if (nameless or (holders == "one" and not on_record)) and DECISIVE.isdisjoint(
            objections(first.group, bearer.group)
        ):
            join(bearer, first, "same_role", memory_id=ref.memory_id if ref else None)


def _is_someone(holders: str, loose: list[Reference], *, habitual: bool) -> bool:
    """Whether a role that nobody is named for is a person of its own."""
    return holders != "many" and (habitual or any(not ref.marks & (THE | ADDRESS) for ref in loose))


def _settle(cast: Cast, post: _Post, node: Node, loose: list[Reference]) -> None:
    for ref in loose:
        ref.means = node
    if _is_owner(cast, post.holder):
        node.roles.add(post.role)
        node.group.changed()


def _share(cast: Cast, post: _Post, loose: list[Reference]) -> None:
    """Several hold the role: go by gender, by the very words ("my little sister"), then by context."""
    by_words: dict[tuple[str, str | None], list[Reference]] = defaultdict(list)
    for ref in loose:
        by_words[fold(ref.text), ref.gender].append(ref)
    for (words, gender), refs in by_words.items():
        fitting = [(bearer, ref) for bearer, ref in post.bearers if {bearer.group.gender, gender} != {"f", "m"}]
        so_called = [bearer for bearer, ref in fitting if ref and fold(ref.text) == words and words.count(" ") > 1]
        candidates = so_called or [bearer for bearer, _ in fitting]
        if KINDS[post.role].holders == "many" and not so_called:
            for ref in refs:
                near = {c.group: c for c in candidates if ref.occasion in occasions(c.group)}
                ref.means = near.popitem()[1] if len(near) == 1 else None
        elif candidates:
            choose_each(cast, refs, candidates)


def join_in_laws(cast: Cast) -> None:
    """The owner's mother-in-law is their partner's mother, when there has been only one partner."""
    groups = cast.groups()
    partners = [group for group in groups if any(KINDS[role].relation == "partner" for role in group.roles)]
    for role in ("mother", "father") if len(partners) == 1 else ():
        theirs = (r for r in cast.refs.values() if r.key == role and r.held_by and r.held_by.group is partners[0])
        parents = {ref.means.group for ref in theirs if ref.means}
        in_laws = [group for group in groups if f"{role}_in_law" in group.roles]
        if len(parents) == len(in_laws) == 1:
            parent, in_law = parents.pop(), in_laws[0]
            if not (parent.names and in_law.names) and not objections(parent, in_law):
                join(_first_node(in_law), _first_node(parent), "same_role")


def _first_node(group: Group) -> Node:
    return min(group.nodes, key=lambda node: node.key)
