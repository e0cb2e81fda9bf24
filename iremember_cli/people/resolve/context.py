"""What two groups' surroundings have in common: a listener, a role, a day, a chat, company, or a subject."""

from collections.abc import Iterable
from statistics import fmean

from iremember_cli.people.mentions.reference import ADDRESS, SELF, Reference
from iremember_cli.people.resolve.cast import Cast
from iremember_cli.people.resolve.groups import Group

_SAMPLE = 24
_SKETCH_BITS = 384
_ALIKE = 0.6  # share of agreeing signs
_REGULAR = 8  # messages


def supports(cast: Cast, a: Group, b: Group) -> list[str]:
    checks = {
        "addressed": _addresses(cast, a, b) or _addresses(cast, b, a),
        "same_role": not a.roles.isdisjoint(b.roles),
        "same_day": not occasions(a).isdisjoint(occasions(b)),
        "same_thread": not chats_of(cast, a).isdisjoint(chats_of(cast, b)),
        "same_company": not (company(cast, a) - _keys(b)).isdisjoint(company(cast, b) - _keys(a)),
        "alike_context": bool(_sketches(a)) and fmean(likeness(sketch, b) for sketch in _sketches(a)) >= _ALIKE,
        "only_writes": _only_writes(cast, a, b) or _only_writes(cast, b, a),
    }
    return [code for code, holds in checks.items() if holds]


def says_it(cast: Cast, name: Group, person: Group) -> bool:
    """People seldom write their own name, unless to introduce themselves."""
    own = sum(cast.speaker(ref).group is person and not ref.marks & SELF for ref in name.refs)
    return own * 4 > len(name.refs)


def answers_to(cast: Cast, name: Group, person: Group) -> bool:
    """They are called so in a chat of two."""
    listeners = (cast.listener(ref) for ref in name.refs if ref.marks & ADDRESS)
    return any(listener and listener.group is person for listener in listeners)


def passages(group: Group) -> set[int]:
    return group.remember("passages", lambda g: {ref.passage for ref in g.refs})


def occasions(group: Group) -> set[tuple[int, str]]:
    return group.remember("occasions", lambda g: {ref.occasion for ref in g.refs})


def chats_of(cast: Cast, group: Group) -> set[int]:
    """Where they write or are spoken of. A journal is about everyone, so it tells nothing."""
    return group.remember("chats", lambda g: ({ref.thread_id for ref in g.refs} | g.threads) & cast.chats)


def company(cast: Cast, group: Group) -> set[str]:
    """The other names and roles of the days on which they are spoken of."""
    return group.remember(
        "company", lambda g: {key for occasion in occasions(g) for key in cast.keys_by_occasion[occasion]} - _keys(g)
    )


def likeness(sketch: int, group: Group) -> float:
    """How near a sentence is to the few nearest that mention the group."""
    nearest = sorted([(sketch ^ other).bit_count() for other in _sketches(group)])[:3]
    return 1 - sum(nearest) / len(nearest) / _SKETCH_BITS if nearest else 0.0


def sketches_of(refs: Iterable[Reference]) -> list[int]:
    return [int.from_bytes(ref.sketch) for ref in refs if ref.sketch]


def _sketches(group: Group) -> list[int]:
    return group.remember("sketches", lambda g: sketches_of(sorted(g.refs, key=lambda ref: ref.order)[:_SAMPLE]))


def _keys(group: Group) -> set[str]:
    return group.remember("keys", lambda g: {ref.key for ref in g.refs})


def _only_writes(cast: Cast, sender: Group, name: Group) -> bool:
    """Someone the owner often hears from and never names, and someone the owner meets who never writes."""
    regular = not sender.refs and sum(cast.messages[node] for node in sender.nodes) >= _REGULAR
    return regular and name.standing == "known" and "account" not in name.kinds


def _addresses(cast: Cast, name: Group, person: Group) -> bool:
    return any(
        ref.marks & ADDRESS and ref.thread_id in person.threads and cast.speaker(ref).group is not person
        for ref in name.refs
    )
