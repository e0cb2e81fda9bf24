"""From the suspicions that rules left open to the review queue."""

from collections.abc import Iterator
from hashlib import blake2s

from iremember_cli.people.resolve.cast import Cast, Suspicion
from iremember_cli.people.resolve.context import supports
from iremember_cli.people.resolve.deciding import nodes_of
from iremember_cli.people.resolve.groups import Group
from iremember_cli.people.resolve.objections import DECISIVE, objections
from iremember_cli.people.resolve.portraits import Portrait
from iremember_cli.store.decisions import Decision
from iremember_cli.store.doubts import Doubt

_FOR = {"addressed": 0.15, "same_role": 0.15}
_PER_SUPPORT = 0.03
_PER_OBJECTION = 0.7
_WORTH_ASKING = 0.3


def doubts(cast: Cast, portraits: dict[Group, Portrait]) -> Iterator[Doubt]:
    by_pair: dict[frozenset[Group], list[Suspicion]] = {}
    for suspicion in cast.suspicions:
        pair = frozenset((suspicion.first.group, suspicion.second.group))
        standings = [portraits[group].standing if group in portraits else "mentioned" for group in pair]
        if len(pair) == 2 and "mentioned" not in standings and set(standings) != {"contact"}:
            by_pair.setdefault(pair, []).append(suspicion)
    said = _said_of_pairs(cast)
    for pair, suspicions in by_pair.items():
        first, second = sorted((portraits[group] for group in pair), key=lambda portrait: portrait.id)
        against = {*objections(*pair), *(code for s in suspicions for code in s.objections)}
        if not DECISIVE.isdisjoint(against):
            continue
        context = supports(cast, *sorted(pair, key=lambda group: group.key))
        reasons = list(dict.fromkeys([*sorted(code for s in suspicions for code in s.supports), *context]))
        likelihood = max(s.likelihood for s in suspicions) + sum(_FOR.get(code, _PER_SUPPORT) for code in context)
        likelihood = round(min(likelihood, 0.95) * _PER_OBJECTION ** len(against), 2)
        fingerprint = _fingerprint(first, second, reasons + sorted(against))
        user, judge = said.get((pair, "user")), said.get((pair, "judge"))
        if likelihood >= _WORTH_ASKING and not (user and user.fingerprint == fingerprint):
            weight = min(_size(cast, first), _size(cast, second))
            verdict = (judge.score, judge.fingerprint) if judge else (None, None)
            evidence = " ".join(reasons), " ".join(sorted(against)), fingerprint
            yield Doubt(first.id, second.id, likelihood, weight, *evidence, *verdict)


def _said_of_pairs(cast: Cast) -> dict[tuple[frozenset[Group], str], Decision]:
    """The latest score or "cannot tell" for each pair, by author."""
    return {
        (frozenset(node.group for side in d.sides for node in nodes_of(cast, side)[:1]), d.author): d
        for d in cast.decisions
        if d.fingerprint
    }


def _size(cast: Cast, portrait: Portrait) -> int:
    return len(portrait.refs) + sum(cast.messages[node] for node in portrait.group.nodes)


def _fingerprint(first: Portrait, second: Portrait, codes: list[str]) -> str:
    """Of codes and sizes only, so that it holds nothing of a name. It changes when a side's mentions double."""
    sides = sorted((len(p.aliases), len(p.refs).bit_length(), sorted(p.group.roles)) for p in (first, second))
    return blake2s(repr((sides, codes)).encode(), digest_size=8).hexdigest()
