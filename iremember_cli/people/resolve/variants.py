"""Placing a name that nobody bears letter for letter: another spelling or script, a nickname, a short form."""

from itertools import combinations

from iremember_cli.people.names.fit import EXACT, fit
from iremember_cli.people.names.match import STRONG
from iremember_cli.people.resolve.candidates import Candidate, first_memory, full_words, is_anchored, may_lend, suspect
from iremember_cli.people.resolve.constraints import DECISIVE, objections
from iremember_cli.people.resolve.context import answers_to, says_it, supports
from iremember_cli.people.resolve.observations import Observations
from iremember_cli.people.resolve.records import Record, join

_SAME_NAME = 0.95


def place_alike(seen: Observations, record: Record, candidates: list[Candidate]) -> int:
    """Another spelling, script or short form needs context too. Returns how many people it fits well."""
    candidates = [c for c in candidates if not _holds(c.record, record) and DECISIVE.isdisjoint(c.against)]
    candidates = [c for c in candidates if {record.cluster.gender, c.record.cluster.gender} != {"f", "m"}]
    for candidate in candidates:
        if says_it(seen, record.cluster, candidate.record.cluster):
            candidate.against.append("says_it")
    strong = [c for c in candidates if _is_strong(seen, record, c) and not c.against and may_lend(record, c)]
    if len(strong) > 1:
        # The very name in another script is no nickname of someone else's.
        strong = [c for c in strong if c.match.score >= _SAME_NAME] or strong
    if len(strong) > 1:
        telling = {"addressed", "same_role"}
        strong = [c for c in strong if telling & set(supports(seen, record.cluster, c.record.cluster))] or strong
    if len(strong) > 1 and _are_one_name(strong):
        strong = [max(strong, key=lambda c: (is_anchored(c.record.cluster), c.match.score))]
    if len(strong) == 1 and not record.cluster.apart and _context_agrees(seen, record, strong[0]):
        join(record, strong[0].record, strong[0].match.reason, memory_id=first_memory(record))
    else:
        suspect(seen, record, candidates, several=len(strong) > 1)
    return len(strong)


def _are_one_name(candidates: list[Candidate]) -> bool:
    """Spellings of one name that have yet to be joined are no rivals."""
    names = [c.record.name for c in candidates if c.record.name]
    alike = all(max(fit(a, b), fit(b, a)).score >= STRONG for a, b in combinations(names, 2))
    unopposed = not any(objections(a.record.cluster, b.record.cluster) for a, b in combinations(candidates, 2))
    return alike and unopposed and sum(is_anchored(c.record.cluster) for c in candidates) < 2


def _holds(fuller: Record, record: Record) -> bool:
    """Word for word, which `_place_exact` has dealt with. "Abdul Aziz" fits "Abdulaziz" exactly, but is not held."""
    assert record.name and fuller.name
    return fit(record.name, fuller.name).score == EXACT and set(full_words(record.name)) <= set(fuller.name.words)


def _is_strong(seen: Observations, record: Record, candidate: Candidate) -> bool:
    """A doubtful likeness is enough for a name that they answer to, or that clips the first name on their card."""
    assert record.name and candidate.record.name
    theirs, word = candidate.record.cluster, record.name.words[0]
    if candidate.match.score >= STRONG or record.kind != "name" or not record.name.is_bare or not theirs.is_on_record:
        return candidate.match.score >= STRONG
    clips = candidate.match.reason == "short_form" and candidate.record.name.words[0].startswith(word)
    return clips or answers_to(seen, record.cluster, theirs)


def _context_agrees(seen: Observations, record: Record, candidate: Candidate) -> bool:
    assert record.name
    # A surname or an initial that agrees is context enough, and a listed name in another script needs none.
    return (
        len(record.name.words) > 1
        or candidate.match.score >= _SAME_NAME
        or bool(supports(seen, record.cluster, candidate.record.cluster))
    )
