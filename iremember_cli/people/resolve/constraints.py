"""What speaks against two clusters being one person, as reason codes."""

from itertools import product

from iremember_cli.lang.phones import same_phone
from iremember_cli.lang.role_kinds import FAMILY, KINDS, sphere
from iremember_cli.people.mentions.reference import NAMING, SELF, TIED, Reference
from iremember_cli.people.names.fit import surnames_differ
from iremember_cli.people.resolve.records import Cluster, Record

# These settle it. The others only stop a rule from merging, and leave the pair for review.
DECISIVE = frozenset({"user", "other_surname", "other_gender", "same_chat", "named_together"})


def objections(a: Cluster, b: Cluster) -> list[str]:
    checks = {
        "user": a.is_apart_from(b) or (a.ignored and b.is_on_record) or (b.ignored and a.is_on_record),
        "other_gender": {a.stated_gender, b.stated_gender} == {"f", "m"},
        "other_surname": _other_surnames(a, b),
        "same_chat": not a.threads.isdisjoint(b.threads),
        "named_together": bool(a.refs and b.refs) and not sentences(a).isdisjoint(sentences(b)),
        "other_title": _other_titles(a, b),
        "two_cards": _two_numbers(a, b),
        "other_role": _other_roles(a, b) or _introduced(a, b) or _introduced(b, a),
    }
    return [code for code, holds in checks.items() if holds]


def sentences(cluster: Cluster) -> set[tuple[int, int]]:
    """Where they are named, but for a sentence that says who they are."""
    return cluster.remember(
        "sentences",
        lambda g: {(ref.passage, ref.sentence) for ref in g.refs if ref.kind == "name" and not _explains(ref)},
    )


def _explains(ref: Reference) -> bool:
    return bool(ref.marks & (SELF | NAMING) or (ref.marks & TIED and ref.same_as))


def _other_surnames(a: Cluster, b: Cluster) -> bool:
    pairs = list(product((name for name in a.names if name.words[1:]), (name for name in b.names if name.words[1:])))
    # Someone known under two surnames need only match one, but in full: "Sam K." is no bridge between two Sams.
    full = [pair for pair in pairs if all(len(word) > 1 for name in pair for word in name.words)]
    return bool(pairs) and all(surnames_differ(*pair) for pair in full or pairs)


def _other_titles(a: Cluster, b: Cluster) -> bool:
    ours, theirs = ({name.title for name in cluster.names} - {""} for cluster in (a, b))
    return bool(ours and theirs) and ours.isdisjoint(theirs) and not a.is_on_record and not b.is_on_record


def _two_numbers(a: Cluster, b: Cluster) -> bool:
    ours, theirs = (_numbers(cluster.records) for cluster in (a, b))
    return bool(ours and theirs) and not any(same_phone(*pair) for pair in product(ours, theirs))


def _numbers(records: list[Record]) -> list[str]:
    return [phone for record in records for phone in record.phones]


def _other_roles(a: Cluster, b: Cluster) -> bool:
    ours, theirs = ({sphere(role) for role in cluster.roles} - {None} for cluster in (a, b))
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _introduced(stranger: Cluster, other: Cluster) -> bool:
    """Whoever writes "my cousin Sam" to the owner does not mean the Sam whom the owner knows, family apart."""
    roles = {role for record in stranger.records for role in record.introduced_as}
    if not roles or stranger.is_on_record or stranger.roles:
        return False
    if all(_is_kin(role) for role in roles) and any(_is_kin(role) for role in other.roles):
        return False
    return bool(other.roles) or "account" in other.kinds


def _is_kin(role: str) -> bool:
    return KINDS[role].relation in {*FAMILY, "partner"}
