"""What two clusters' surroundings have in common: a listener, a role, a day, a chat, company, or a subject."""

from collections.abc import Iterable
from statistics import fmean

from iremember_cli.people.mentions.reference import ADDRESS, SELF, Reference
from iremember_cli.people.resolve.observations import Observations
from iremember_cli.people.resolve.records import Cluster

_SAMPLE = 24
_SKETCH_BITS = 384
_ALIKE = 0.6  # share of agreeing signs
_REGULAR = 8  # messages


def supports(seen: Observations, a: Cluster, b: Cluster) -> list[str]:
    checks = {
        "addressed": _addresses(seen, a, b) or _addresses(seen, b, a),
        "same_role": not a.roles.isdisjoint(b.roles),
        "same_day": not occasions(a).isdisjoint(occasions(b)),
        "same_thread": not chats_of(seen, a).isdisjoint(chats_of(seen, b)),
        "same_company": not (company(seen, a) - _keys(b)).isdisjoint(company(seen, b) - _keys(a)),
        "alike_context": bool(_sketches(a)) and fmean(likeness(sketch, b) for sketch in _sketches(a)) >= _ALIKE,
        "only_writes": _only_writes(seen, a, b) or _only_writes(seen, b, a),
    }
    return [code for code, holds in checks.items() if holds]


def says_it(seen: Observations, name: Cluster, person: Cluster) -> bool:
    """People seldom write their own name, unless to introduce themselves."""
    own = sum(seen.speaker(ref).cluster is person and not ref.marks & SELF for ref in name.refs)
    return own * 4 > len(name.refs)


def answers_to(seen: Observations, name: Cluster, person: Cluster) -> bool:
    """They are called so in a chat of two."""
    listeners = (seen.listener(ref) for ref in name.refs if ref.marks & ADDRESS)
    return any(listener and listener.cluster is person for listener in listeners)


def passages(cluster: Cluster) -> set[int]:
    return cluster.remember("passages", lambda g: {ref.passage for ref in g.refs})


def occasions(cluster: Cluster) -> set[tuple[int, str]]:
    return cluster.remember("occasions", lambda g: {ref.occasion for ref in g.refs})


def chats_of(seen: Observations, cluster: Cluster) -> set[int]:
    """Where they write or are spoken of. A journal is about everyone, so it tells nothing."""
    return cluster.remember("chats", lambda g: ({ref.thread_id for ref in g.refs} | g.threads) & seen.chats)


def company(seen: Observations, cluster: Cluster) -> set[str]:
    """The other names and roles of the days on which they are spoken of."""
    return cluster.remember(
        "company", lambda g: {key for occasion in occasions(g) for key in seen.keys_by_occasion[occasion]} - _keys(g)
    )


def likeness(sketch: int, cluster: Cluster) -> float:
    """How near a sentence is to the few nearest that mention the cluster."""
    nearest = sorted([(sketch ^ other).bit_count() for other in _sketches(cluster)])[:3]
    return 1 - sum(nearest) / len(nearest) / _SKETCH_BITS if nearest else 0.0


def sketches_of(refs: Iterable[Reference]) -> list[int]:
    return [int.from_bytes(ref.sketch) for ref in refs if ref.sketch]


def _sketches(cluster: Cluster) -> list[int]:
    return cluster.remember("sketches", lambda g: sketches_of(sorted(g.refs, key=lambda ref: ref.order)[:_SAMPLE]))


def _keys(cluster: Cluster) -> set[str]:
    return cluster.remember("keys", lambda g: {ref.key for ref in g.refs})


def _only_writes(seen: Observations, sender: Cluster, name: Cluster) -> bool:
    """Someone the owner often hears from and never names, and someone the owner meets who never writes."""
    regular = not sender.refs and sum(seen.messages[record] for record in sender.records) >= _REGULAR
    return regular and name.standing == "known" and "account" not in name.kinds


def _addresses(seen: Observations, name: Cluster, person: Cluster) -> bool:
    return any(
        ref.marks & ADDRESS and ref.thread_id in person.threads and seen.speaker(ref).cluster is not person
        for ref in name.refs
    )
