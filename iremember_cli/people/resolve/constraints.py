"""What forbids joining two clusters, as reason codes. No probability overrides them; only the user does."""

from itertools import product

from iremember_cli.lang.given_names import is_given_name, names_spelt
from iremember_cli.lang.phones import same_phone
from iremember_cli.lang.role_kinds import FAMILY, KINDS, sphere
from iremember_cli.lang.spelling import plain
from iremember_cli.people.mentions.reference import DESCRIBED, LISTED
from iremember_cli.people.names.fit import EXACT, best_fit, surnames_differ
from iremember_cli.people.names.match import STRONG
from iremember_cli.people.resolve.records import Cluster

_CLOSE_KIN = FAMILY - {"relative"}


def are_two(a: Cluster, b: Cluster) -> bool:
    """It is settled, and not worth a question."""
    return (
        {a.stated_gender, b.stated_gender} == {"f", "m"}
        or a.is_apart_from(b)
        or (a.ignored and b.is_on_record)
        or (b.ignored and a.is_on_record)
        or not a.threads.isdisjoint(b.threads)
        or _other_surnames(a, b)
        or _other_kin(a, b)
    )


def named_together(a: Cluster, b: Cluster) -> bool:
    """That settles it too, though one sentence may well say "Mr Creed" and then "Creed".

    A single sentence may also be explaining a nickname, in words that no list holds. Such a pair is left for review.
    """
    shared = a.sentences & b.sentences
    if not shared or best_fit(a.names, b.names).score == EXACT:
        return False
    is_listed = any(ref.marks & LISTED for ref in (*a.refs, *b.refs) if (ref.passage, ref.sentence) in shared)
    return len(shared) > 1 or is_listed or a.is_on_record or any(name.words[1:] for name in a.names)


def objections(a: Cluster, b: Cluster) -> list[str]:
    """These stop the scorer from merging, and leave the pair for review."""
    found = []
    if a.is_on_record and b.is_on_record:
        found += ["two_cards"] * _two_cards(a, b) + ["two_accounts"] * _two_accounts(a, b)
    elif not a.is_on_record and not b.is_on_record:
        found += ["other_title"] * _other_titles(a, b)
    found += ["named_beside"] * (not a.sentences.isdisjoint(b.sentences) and best_fit(a.names, b.names).score < EXACT)
    found += ["two_real_names"] * _two_real_names(a, b)
    return found + ["other_role"] * (_other_roles(a, b) or _introduced(a, b) or _introduced(b, a))


def _other_surnames(a: Cluster, b: Cluster) -> bool:
    pairs = [(ours, theirs) for ours in a.names if ours.words[1:] for theirs in b.names if theirs.words[1:]]
    # Someone known under two surnames need only match one, but in full: "Sam K." is no bridge between two Sams.
    full = [pair for pair in pairs if all(len(word) > 1 for name in pair for word in name.words)]
    return bool(pairs) and all(surnames_differ(*pair) for pair in full or pairs)


def _other_kin(a: Cluster, b: Cluster) -> bool:
    """ "My son" is not the owner's father, however alike they read."""
    ours, theirs = ({KINDS[role].relation for role in it.roles} & _CLOSE_KIN for it in (a, b))
    return not a.names and bool(ours and theirs) and ours.isdisjoint(theirs)


def _two_real_names(a: Cluster, b: Cluster) -> bool:
    """Harry may be a Henry, and someone may call Kate "Nina", but only the user can say so."""
    ours, theirs = ([name.words[0] for name in cluster.names] for cluster in (a, b))
    are_real = any(names_spelt(plain(word)) for word in ours) and any(map(is_given_name, theirs))
    return are_real and "owner" not in b.kinds and best_fit(a.names, b.names).score < STRONG


def _other_titles(a: Cluster, b: Cluster) -> bool:
    ours, theirs = ({name.title for name in cluster.names} - {""} for cluster in (a, b))
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _two_cards(a: Cluster, b: Cluster) -> bool:
    ours, theirs = ([phone for record in cluster.records for phone in record.phones] for cluster in (a, b))
    other_numbers = bool(ours and theirs) and not any(same_phone(*pair) for pair in product(ours, theirs))
    return other_numbers or "contact" in a.kinds & b.kinds


def _two_accounts(a: Cluster, b: Cluster) -> bool:
    """Two senders are one only under a full name, or under the very same name in two apps."""
    notes = [{record.note for record in cluster.records} - {""} for cluster in (a, b)]
    if all(notes) and notes[0].isdisjoint(notes[1]):
        return True
    ours, theirs = ([record for record in cluster.records if record.kind == "account"] for cluster in (a, b))
    if "owner" in a.kinds | b.kinds or any(x.app == y.app and x.key[1] == y.key[1] for x, y in product(ours, theirs)):
        return True
    if not ours or not theirs or all(any(len(name.full_words) > 1 for name in it.names) for it in (a, b)):
        return False
    alike = not set(a.names).isdisjoint(b.names) or not (a.names or b.names)
    return not alike or not {record.app for record in ours}.isdisjoint(record.app for record in theirs)


def _other_roles(a: Cluster, b: Cluster) -> bool:
    if "owner" in b.kinds:
        return bool(a.roles) or any(record.introduced_as for record in a.records)
    if not a.roles or not b.roles:
        return False
    kin = [any(KINDS[role].relation in FAMILY for role in cluster.roles) for cluster in (a, b)]
    if not any(kin) and a.refs and all(ref.marks & DESCRIBED for ref in a.refs):
        return False  # "Sam is my fiancé" is news of a Sam who was a colleague
    ours, theirs = ({sphere(role) for role in cluster.roles} - {None} for cluster in (a, b))
    return bool(ours and theirs) and ours.isdisjoint(theirs) and not (all(kin) and "relative" in ours | theirs)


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
