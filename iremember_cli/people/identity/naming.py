"""The second tier: names. Each is matched against the fuller names placed before it, never against all of them.

Invariant: a name joins a person only as their single candidate, with nothing against it. A name that fits several
people joins none of them, and each of its uses is decided on its own.
"""

from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

from iremember_cli.people.fit import EXACT, fit
from iremember_cli.people.identity.cast import Cast, Suspicion
from iremember_cli.people.identity.context import answers_to, passages, says_it, supports
from iremember_cli.people.identity.groups import Group, Node, join
from iremember_cli.people.identity.objections import DECISIVE, objections
from iremember_cli.people.name_forms import Name
from iremember_cli.people.names.lexicon import is_given_name
from iremember_cli.people.names.match import STRONG, WEAK, NameMatch, blocking_keys
from iremember_cli.people.role_kinds import FAMILY, KINDS

_SAME_NAME = 0.95
_SOON_AFTER = 6  # memories
_MOST_DOUBTS = 3  # for one name
_CROWDED_BLOCK = 60  # words; a key that so many share tells nothing


class Candidate(NamedTuple):
    match: NameMatch
    node: Node
    against: list[str]


class _Placed:
    """The names placed so far, found by their words and by words like them."""

    def __init__(self) -> None:
        self._by_word: dict[str, list[Node]] = defaultdict(list)
        self._by_key: dict[str, set[str]] = defaultdict(set)
        self._unkeyed: set[str] = set()

    def add(self, node: Node, name: Name) -> None:
        for word in _full_words(name):
            self._by_word[word].append(node)
            self._unkeyed.add(word)

    def holding(self, name: Name) -> list[Node]:
        return min((self._by_word[word] for word in _full_words(name)), key=len)

    def like(self, name: Name) -> set[Node]:
        while self._unkeyed:
            word = self._unkeyed.pop()
            for key in blocking_keys(word):
                self._by_key[key].add(word)
        per_word = []
        for word in _full_words(name):
            blocks = (self._by_key[key] for key in blocking_keys(word))
            alike = {word}.union(*(block for block in blocks if len(block) <= _CROWDED_BLOCK))
            per_word.append({node for other in alike for node in self._by_word[other]})
        return set.intersection(*per_word)


def _full_words(name: Name) -> list[str]:
    return [word for word in name.words if len(word) > 1]


def join_names(cast: Cast) -> dict[Node, list[Node]]:
    """Return the names that several people share, each with those people."""
    placed = _Placed()
    done: set[Node] = set()
    shared = {}
    unmatched = []
    named = [(node, node.name) for node in cast.nodes.values() if node.name and (node.refs or node.kind != "name")]
    for node, name in sorted(named, key=lambda item: _fullest_first(*item)):
        if _needs_placing(node, name, [other.name for other in node.group.nodes if other in done and other.name]):
            candidates = _candidates(node, name, placed.holding(name), EXACT)
            if several := _place_exact(cast, node, candidates):
                node.shared, shared[node] = True, several
                continue
            # A name that someone bears letter for letter is not also a variant of someone else's.
            if all(other.node.group is not node.group and other.against for other in candidates):
                unmatched.append((node, name))
                if len(name.words) > 1 and node.kind != "contact":  # cards come first, and the others look for them
                    _place_alike(cast, node, _candidates(node, name, list(placed.like(name)), WEAK))
        placed.add(node, name)
        done.add(node)
    # A single word has only its context to go on, which is known once everyone has their exact names.
    # The shortest go first, so that a "Sam" who fits both Samuel and Samira is not taken by whichever comes first.
    contested: set[Group] = set()
    for node, name in sorted(unmatched, key=lambda item: (_is_anchored(item[0].group), len(item[1].words[0]))):
        if len(name.words) == 1 and not any(len(other.words) > 1 for other in node.group.names):
            others = [other for other in placed.like(name) if other.group not in contested]
            if _place_alike(cast, node, _candidates(node, name, others, WEAK)) > 1 and not _is_anchored(node.group):
                contested.add(node.group)
    for node, people in list(shared.items()):
        if len({person.group for person in people}) == 1:
            node.shared = False
            join(node, shared.pop(node)[0], "first_name", memory_id=_first_memory(node))
    return shared


def _needs_placing(node: Node, name: Name, own: list[Name]) -> bool:
    """The owner's first name, an alias, or the nickname of someone known in full does not lead to anyone else."""
    is_settled = "owner" in node.group.kinds or node.kind == "alias" or any(other.words[1:] for other in own)
    return not (is_settled and len(_full_words(name)) < 2) and not any(fit(name, it).score == EXACT for it in own)


def _fullest_first(node: Node, name: Name) -> tuple[object, ...]:
    sureness = (
        node.kind == "contact",
        node.kind != "name",
        bool(node.roles),
        bool(node.key[-1]),
        is_given_name(name.words[0]),
    )
    fullness = (len(_full_words(name)), len(name.words), bool(name.title), *sureness, len(name.words[0]))
    return *(-value for value in fullness), node.key


def _candidates(node: Node, name: Name, others: list[Node], least: float) -> list[Candidate]:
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
    if node.name == other.name and len(_full_words(node.name)) > 1 and ours.is_on_record:
        return [code for code in against if code != "other_role"]
    if "account" in ours.kinds and "account" in theirs.kinds and len(_full_words(node.name)) < 2:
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


def _place_exact(cast: Cast, node: Node, candidates: list[Candidate]) -> list[Node]:
    """Join the one person whose name holds this one. If there are several, return them."""
    open_ = [candidate for candidate in candidates if not candidate.against and _may_lend(node, candidate)]
    if len(open_) > 1:
        open_ = [c for c in open_ if not node.group.roles.isdisjoint(c.node.group.roles)] or open_
    if len(open_) > 1 and node.kind == "name" and node.key[-1] and node.roles:
        # Of two Sams, "my neighbour Sam" is not the one who is called a friend.
        open_ = [c for c in open_ if not c.node.group.roles and c.node.group.standing == "known"] or open_
    if len(open_) > 1 and node.name and len(node.name.words) + bool(node.name.title) > 1:
        open_ = [c for c in open_ if c.node.name == node.name] or open_
    overruled = any("user" in candidate.against for candidate in candidates)
    if len(open_) == 1 and not _is_anchored(open_[0].node.group) and open_[0].match.reason != "same_name":
        open_ = [c for c in candidates if c in open_ or (not c.against and c.node.group.standing == "known")]
    if len(open_) == 1 and not overruled:
        join(node, open_[0].node, open_[0].match.reason, memory_id=_first_memory(node))
        return []
    is_only_words = len(node.group.nodes) == 1 and node.kind == "name" and not node.decided and not node.key[-1]
    if len(open_) > 1 and is_only_words and any(c.node.group.standing != "contact" for c in open_):
        return [candidate.node for candidate in open_]
    if len(open_) > 1 and node.kind == "name" and not overruled and (one := _by_elimination(cast, node, open_)):
        join(node, one.node, one.match.reason, memory_id=_first_memory(node))
        return []
    _suspect(cast, node, candidates, several=len(open_) > 1)
    return []


def _is_anchored(group: Group) -> bool:
    return group.is_on_record or bool(group.roles)


def _by_elimination(cast: Cast, node: Node, open_: list[Candidate]) -> Candidate | None:
    """Of two Sams, "my neighbour Sam" is the one whom alone the same days speak of, or who alone is addressed so."""
    telling = [c for c in open_ if {"addressed", "same_day"} & set(supports(cast, node.group, c.node.group))]
    others_unused = all(not c.node.group.refs for c in open_ if c not in telling)
    return telling[0] if len(telling) == 1 and not others_unused else None


def _may_lend(node: Node, candidate: Candidate) -> bool:
    """Whether part of a full name can be taken for that person, when all we have of them is text. It must mostly follow
    the full name, or they must have been met and named in full first: an actor lends no first name to a friend."""
    theirs = candidate.node.group
    assert node.name and candidate.node.name
    is_kin = any(KINDS[role].relation in FAMILY for role in node.roles)
    if is_kin and node.name.is_bare and not candidate.node.name.is_bare and not _is_anchored(theirs):
        return False  # "my brother Sam" is not the first Sam whom the diary gives a surname or a title
    if len(node.name.words) == len(candidate.node.name.words) or _is_anchored(theirs):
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


def _place_alike(cast: Cast, node: Node, candidates: list[Candidate]) -> int:
    """Another spelling, script or short form needs context too. Returns how many people it fits well."""
    candidates = [c for c in candidates if not _holds(c.node, node) and DECISIVE.isdisjoint(c.against)]
    candidates = [c for c in candidates if {node.group.gender, c.node.group.gender} != {"f", "m"}]
    for candidate in candidates:
        if says_it(cast, node.group, candidate.node.group):
            candidate.against.append("says_it")
    strong = [c for c in candidates if _is_strong(cast, node, c) and not c.against and _may_lend(node, c)]
    if len(strong) > 1:
        # The very name in another script is no nickname of someone else's.
        strong = [c for c in strong if c.match.score >= _SAME_NAME] or strong
    if len(strong) > 1:
        telling = {"addressed", "same_role"}
        strong = [c for c in strong if telling & set(supports(cast, node.group, c.node.group))] or strong
    if len(strong) > 1 and _are_one_name(strong):
        strong = [max(strong, key=lambda c: (_is_anchored(c.node.group), c.match.score))]
    if len(strong) == 1 and not node.group.apart and _context_agrees(cast, node, strong[0]):
        join(node, strong[0].node, strong[0].match.reason, memory_id=_first_memory(node))
    else:
        _suspect(cast, node, candidates, several=len(strong) > 1)
    return len(strong)


def _are_one_name(candidates: list[Candidate]) -> bool:
    """Spellings of one name that have yet to be joined are no rivals."""
    names = [c.node.name for c in candidates if c.node.name]
    alike = all(max(fit(a, b), fit(b, a)).score >= STRONG for a, b in combinations(names, 2))
    unopposed = not any(objections(a.node.group, b.node.group) for a, b in combinations(candidates, 2))
    return alike and unopposed and sum(_is_anchored(c.node.group) for c in candidates) < 2


def _holds(fuller: Node, node: Node) -> bool:
    """Word for word, which `_place_exact` has dealt with. "Abdul Aziz" fits "Abdulaziz" exactly, but is not held."""
    assert node.name and fuller.name
    return fit(node.name, fuller.name).score == EXACT and set(_full_words(node.name)) <= set(fuller.name.words)


def _is_strong(cast: Cast, node: Node, candidate: Candidate) -> bool:
    """A doubtful likeness is enough for a name that they answer to, or that clips the first name on their card."""
    assert node.name and candidate.node.name
    theirs, word = candidate.node.group, node.name.words[0]
    if candidate.match.score >= STRONG or node.kind != "name" or not node.name.is_bare or not theirs.is_on_record:
        return candidate.match.score >= STRONG
    clips = candidate.match.reason == "short_form" and candidate.node.name.words[0].startswith(word)
    return clips or answers_to(cast, node.group, theirs)


def _context_agrees(cast: Cast, node: Node, candidate: Candidate) -> bool:
    assert node.name
    # A surname or an initial that agrees is context enough, and a listed name in another script needs none.
    return (
        len(node.name.words) > 1
        or candidate.match.score >= _SAME_NAME
        or bool(supports(cast, node.group, candidate.node.group))
    )


def _suspect(cast: Cast, node: Node, candidates: list[Candidate], *, several: bool) -> None:
    doubtful = [candidate for candidate in candidates if DECISIVE.isdisjoint(candidate.against)]
    for match, other, against in sorted(doubtful, key=lambda c: (-c.match.score, c.node.key))[:_MOST_DOUBTS]:
        codes = (*against, *(["several_candidates"] if several else []))
        cast.suspicions.append(Suspicion(node, other, match.score * 0.7, (match.reason,), codes))


def _first_memory(node: Node) -> int | None:
    return min(node.refs, key=lambda ref: ref.order).memory_id if node.refs else None
