"""Placing a name that nobody bears letter for letter: another spelling or script, a nickname, a short form."""

from itertools import combinations

from iremember_cli.people.names.fit import EXACT, fit
from iremember_cli.people.names.match import STRONG
from iremember_cli.people.resolve.candidates import Candidate, first_memory, full_words, is_anchored, may_lend, suspect
from iremember_cli.people.resolve.cast import Cast
from iremember_cli.people.resolve.context import answers_to, says_it, supports
from iremember_cli.people.resolve.groups import Node, join
from iremember_cli.people.resolve.objections import DECISIVE, objections

_SAME_NAME = 0.95


def place_alike(cast: Cast, node: Node, candidates: list[Candidate]) -> int:
    """Another spelling, script or short form needs context too. Returns how many people it fits well."""
    candidates = [c for c in candidates if not _holds(c.node, node) and DECISIVE.isdisjoint(c.against)]
    candidates = [c for c in candidates if {node.group.gender, c.node.group.gender} != {"f", "m"}]
    for candidate in candidates:
        if says_it(cast, node.group, candidate.node.group):
            candidate.against.append("says_it")
    strong = [c for c in candidates if _is_strong(cast, node, c) and not c.against and may_lend(node, c)]
    if len(strong) > 1:
        # The very name in another script is no nickname of someone else's.
        strong = [c for c in strong if c.match.score >= _SAME_NAME] or strong
    if len(strong) > 1:
        telling = {"addressed", "same_role"}
        strong = [c for c in strong if telling & set(supports(cast, node.group, c.node.group))] or strong
    if len(strong) > 1 and _are_one_name(strong):
        strong = [max(strong, key=lambda c: (is_anchored(c.node.group), c.match.score))]
    if len(strong) == 1 and not node.group.apart and _context_agrees(cast, node, strong[0]):
        join(node, strong[0].node, strong[0].match.reason, memory_id=first_memory(node))
    else:
        suspect(cast, node, candidates, several=len(strong) > 1)
    return len(strong)


def _are_one_name(candidates: list[Candidate]) -> bool:
    """Spellings of one name that have yet to be joined are no rivals."""
    names = [c.node.name for c in candidates if c.node.name]
    alike = all(max(fit(a, b), fit(b, a)).score >= STRONG for a, b in combinations(names, 2))
    unopposed = not any(objections(a.node.group, b.node.group) for a, b in combinations(candidates, 2))
    return alike and unopposed and sum(is_anchored(c.node.group) for c in candidates) < 2


def _holds(fuller: Node, node: Node) -> bool:
    """Word for word, which `_place_exact` has dealt with. "Abdul Aziz" fits "Abdulaziz" exactly, but is not held."""
    assert node.name and fuller.name
    return fit(node.name, fuller.name).score == EXACT and set(full_words(node.name)) <= set(fuller.name.words)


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
