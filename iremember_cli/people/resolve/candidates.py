"""Who a name may belong to, and what speaks against each."""

from typing import NamedTuple

from iremember_cli.lang.role_kinds import FAMILY, KINDS
from iremember_cli.people.names.fit import EXACT, fit
from iremember_cli.people.names.forms import Name
from iremember_cli.people.names.match import NameMatch
from iremember_cli.people.resolve.cast import Cast, Suspicion
from iremember_cli.people.resolve.context import passages
from iremember_cli.people.resolve.groups import Group, Node
from iremember_cli.people.resolve.objections import DECISIVE, objections

_SOON_AFTER = 6  # memories
_MOST_DOUBTS = 3  # for one name


class Candidate(NamedTuple):
    match: NameMatch
    node: Node
    against: list[str]


def full_words(name: Name) -> list[str]:
    return [word for word in name.words if len(word) > 1]


def candidates_for(node: Node, name: Name, others: list[Node], least: float) -> list[Candidate]:
    """Each other person's best-fitting name."""
    best: dict[Group, tuple[NameMatch, Node]] = {}
    for other in sorted(others, key=lambda other: other.key):
        match = fit(name, other.name) if other.name and other.group is not node.group else None
        if match and match.score >= least and (other.group not in best or match > best[other.group][0]):
            best[other.group] = match, other
    return [Candidate(match, other, _against(node, other, match)) for match, other in best.values()]


def _against(node: Node, other: Node, match: NameMatch) -> list[str]:
    ours, theirs = node.group, other.group
    against = objections(ours, theirs)
    assert node.name and other.name
    if match.score == EXACT and (theirs.is_on_record or match.reason != "first_name") and node.kind == "name":
        # One sentence may well say "Mr Creed" and then "Creed". Such a use is dealt with on its own.
        against = [code for code in against if code != "named_together"]
    if node.kind == other.kind == "account" and node.app == other.app and node.key[1] == other.key[1]:
        return [*against, "two_accounts"]  # one app shows two senders under one name
    if node.name == other.name and len(full_words(node.name)) > 1 and ours.is_on_record:
        return [code for code in against if code != "other_role"]
    if "account" in ours.kinds and "account" in theirs.kinds and len(full_words(node.name)) < 2:
        apps = [{n.app for n in group.nodes if n.app} for group in (ours, theirs)]
        if node.name != other.name or apps[0] & apps[1]:
            against.append("two_accounts")
    if "contact" in ours.kinds and "contact" in theirs.kinds:
        against.append("two_cards")
    if "owner" in theirs.kinds and ours.is_on_record:
        against.append("two_accounts")
    if node.note and other.note and node.note != other.note:
        against.append("two_accounts")
    if "owner" in theirs.kinds and (node.roles or node.introduced_as):
        against.append("other_role")
    is_kin = any(KINDS[role].relation in FAMILY for role in node.roles)
    if is_kin and node.name.is_bare and other.name.words[1:] and _relations(theirs) == {"friend"}:
        against.append("other_role")  # a friend can be anyone, but a cousin would have been called one
    return against


def _relations(group: Group) -> set[str]:
    return {KINDS[role].relation for role in group.roles}


def is_anchored(group: Group) -> bool:
    return group.is_on_record or bool(group.roles)


def may_lend(node: Node, candidate: Candidate) -> bool:
    """Whether part of a full name can be taken for that person, when all we have of them is text. It must mostly follow
    the full name, or they must have been met and named in full first: an actor lends no first name to a friend."""
    theirs = candidate.node.group
    assert node.name and candidate.node.name
    is_kin = any(KINDS[role].relation in FAMILY for role in node.roles)
    if is_kin and node.name.is_bare and not candidate.node.name.is_bare and not is_anchored(theirs):
        return False  # "my brother Sam" is not the first Sam whom the diary gives a surname or a title
    if len(node.name.words) == len(candidate.node.name.words) or is_anchored(theirs):
        return True
    if not node.refs or not theirs.refs:
        return theirs.standing != "mentioned"
    in_full = theirs.remember("just_named", _just_named)
    if sum((ref.passage, ref.step) in in_full for ref in node.refs) * 2 > len(node.refs):
        return not node.roles or theirs.standing != "mentioned"
    first = min(node.refs, key=lambda ref: ref.order)
    introduced = first.passage in passages(theirs) or min(ref.order for ref in theirs.refs) < first.order
    by_surname = candidate.match.reason == "surname"
    return (introduced or (by_surname and len(theirs.refs) > len(node.refs))) and (
        by_surname or theirs.standing != "mentioned"
    )


def _just_named(group: Group) -> set[tuple[int, int]]:
    return {(ref.passage, ref.step + later) for ref in group.refs for later in range(_SOON_AFTER)}


def suspect(cast: Cast, node: Node, candidates: list[Candidate], *, several: bool) -> None:
    doubtful = [candidate for candidate in candidates if DECISIVE.isdisjoint(candidate.against)]
    for match, other, against in sorted(doubtful, key=lambda c: (-c.match.score, c.node.key))[:_MOST_DOUBTS]:
        codes = (*against, *(["several_candidates"] if several else []))
        cast.suspicions.append(Suspicion(node, other, match.score * 0.7, (match.reason,), codes))


def first_memory(node: Node) -> int | None:
    return min(node.refs, key=lambda ref: ref.order).memory_id if node.refs else None
