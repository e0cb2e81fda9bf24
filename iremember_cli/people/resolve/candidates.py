"""Who a name may belong to, and what speaks against each."""

from typing import NamedTuple

from iremember_cli.lang.role_kinds import FAMILY, KINDS
from iremember_cli.people.names.fit import EXACT, fit
from iremember_cli.people.names.forms import Name
from iremember_cli.people.names.match import NameMatch
from iremember_cli.people.resolve.constraints import DECISIVE, objections
from iremember_cli.people.resolve.context import passages
from iremember_cli.people.resolve.observations import Observations, Suspicion
from iremember_cli.people.resolve.records import Cluster, Record

_SOON_AFTER = 6  # memories
_MOST_DOUBTS = 3  # for one name


class Candidate(NamedTuple):
    match: NameMatch
    record: Record
    against: list[str]


def full_words(name: Name) -> list[str]:
    return [word for word in name.words if len(word) > 1]


def candidates_for(record: Record, name: Name, others: list[Record], least: float) -> list[Candidate]:
    """Each other person's best-fitting name."""
    best: dict[Cluster, tuple[NameMatch, Record]] = {}
    for other in sorted(others, key=lambda other: other.key):
        match = fit(name, other.name) if other.name and other.cluster is not record.cluster else None
        if match and match.score >= least and (other.cluster not in best or match > best[other.cluster][0]):
            best[other.cluster] = match, other
    return [Candidate(match, other, _against(record, other, match)) for match, other in best.values()]


def _against(record: Record, other: Record, match: NameMatch) -> list[str]:
    ours, theirs = record.cluster, other.cluster
    against = objections(ours, theirs)
    assert record.name and other.name
    if match.score == EXACT and (theirs.is_on_record or match.reason != "first_name") and record.kind == "name":
        # One sentence may well say "Mr Creed" and then "Creed". Such a use is dealt with on its own.
        against = [code for code in against if code != "named_together"]
    if record.kind == other.kind == "account" and record.app == other.app and record.key[1] == other.key[1]:
        return [*against, "two_accounts"]  # one app shows two senders under one name
    if record.name == other.name and len(full_words(record.name)) > 1 and ours.is_on_record:
        return [code for code in against if code != "other_role"]
    if "account" in ours.kinds and "account" in theirs.kinds and len(full_words(record.name)) < 2:
        apps = [{n.app for n in cluster.records if n.app} for cluster in (ours, theirs)]
        if record.name != other.name or apps[0] & apps[1]:
            against.append("two_accounts")
    if "contact" in ours.kinds and "contact" in theirs.kinds:
        against.append("two_cards")
    if "owner" in theirs.kinds and ours.is_on_record:
        against.append("two_accounts")
    if record.note and other.note and record.note != other.note:
        against.append("two_accounts")
    if "owner" in theirs.kinds and (record.roles or record.introduced_as):
        against.append("other_role")
    is_kin = any(KINDS[role].relation in FAMILY for role in record.roles)
    if is_kin and record.name.is_bare and other.name.words[1:] and _relations(theirs) == {"friend"}:
        against.append("other_role")  # a friend can be anyone, but a cousin would have been called one
    return against


def _relations(cluster: Cluster) -> set[str]:
    return {KINDS[role].relation for role in cluster.roles}


def is_anchored(cluster: Cluster) -> bool:
    return cluster.is_on_record or bool(cluster.roles)


def may_lend(record: Record, candidate: Candidate) -> bool:
    """Whether part of a full name can be taken for that person, when all we have of them is text. It must mostly follow
    the full name, or they must have been met and named in full first: an actor lends no first name to a friend."""
    theirs = candidate.record.cluster
    assert record.name and candidate.record.name
    is_kin = any(KINDS[role].relation in FAMILY for role in record.roles)
    if is_kin and record.name.is_bare and not candidate.record.name.is_bare and not is_anchored(theirs):
        return False  # "my brother Sam" is not the first Sam whom the diary gives a surname or a title
    if len(record.name.words) == len(candidate.record.name.words) or is_anchored(theirs):
        return True
    if not record.refs or not theirs.refs:
        return theirs.standing != "mentioned"
    in_full = theirs.remember("just_named", _just_named)
    if sum((ref.passage, ref.step) in in_full for ref in record.refs) * 2 > len(record.refs):
        return not record.roles or theirs.standing != "mentioned"
    first = min(record.refs, key=lambda ref: ref.order)
    introduced = first.passage in passages(theirs) or min(ref.order for ref in theirs.refs) < first.order
    by_surname = candidate.match.reason == "surname"
    return (introduced or (by_surname and len(theirs.refs) > len(record.refs))) and (
        by_surname or theirs.standing != "mentioned"
    )


def _just_named(cluster: Cluster) -> set[tuple[int, int]]:
    return {(ref.passage, ref.step + later) for ref in cluster.refs for later in range(_SOON_AFTER)}


def suspect(seen: Observations, record: Record, candidates: list[Candidate], *, several: bool) -> None:
    doubtful = [candidate for candidate in candidates if DECISIVE.isdisjoint(candidate.against)]
    for match, other, against in sorted(doubtful, key=lambda c: (-c.match.score, c.record.key))[:_MOST_DOUBTS]:
        codes = (*against, *(["several_candidates"] if several else []))
        seen.suspicions.append(Suspicion(record, other, match.score * 0.7, (match.reason,), codes))


def first_memory(record: Record) -> int | None:
    return min(record.refs, key=lambda ref: ref.order).memory_id if record.refs else None
