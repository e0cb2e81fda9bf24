"""From the suspicions that rules left open to the review queue."""

from collections.abc import Iterator
from hashlib import blake2s

from iremember_cli.people.resolve.constraints import DECISIVE, objections
from iremember_cli.people.resolve.context import supports
from iremember_cli.people.resolve.decided import records_of
from iremember_cli.people.resolve.observations import Observations, Suspicion
from iremember_cli.people.resolve.records import Cluster
from iremember_cli.people.resolve.summaries import Summary
from iremember_cli.store.decisions import Decision
from iremember_cli.store.doubts import Doubt

_FOR = {"addressed": 0.15, "same_role": 0.15}
_PER_SUPPORT = 0.03
_PER_OBJECTION = 0.7
_WORTH_ASKING = 0.3


def doubts(seen: Observations, summaries: dict[Cluster, Summary]) -> Iterator[Doubt]:
    by_pair: dict[frozenset[Cluster], list[Suspicion]] = {}
    for suspicion in seen.suspicions:
        pair = frozenset((suspicion.first.cluster, suspicion.second.cluster))
        standings = [summaries[cluster].standing if cluster in summaries else "mentioned" for cluster in pair]
        if len(pair) == 2 and "mentioned" not in standings and set(standings) != {"contact"}:
            by_pair.setdefault(pair, []).append(suspicion)
    said = _said_of_pairs(seen)
    for pair, suspicions in by_pair.items():
        first, second = sorted((summaries[cluster] for cluster in pair), key=lambda summary: summary.id)
        against = {*objections(*pair), *(code for s in suspicions for code in s.objections)}
        if not DECISIVE.isdisjoint(against):
            continue
        context = supports(seen, *sorted(pair, key=lambda cluster: cluster.key))
        reasons = list(dict.fromkeys([*sorted(code for s in suspicions for code in s.supports), *context]))
        likelihood = max(s.likelihood for s in suspicions) + sum(_FOR.get(code, _PER_SUPPORT) for code in context)
        likelihood = round(min(likelihood, 0.95) * _PER_OBJECTION ** len(against), 2)
        fingerprint = _fingerprint(first, second, reasons + sorted(against))
        user, judge = said.get((pair, "user")), said.get((pair, "judge"))
        if likelihood >= _WORTH_ASKING and not (user and user.fingerprint == fingerprint):
            weight = min(_size(seen, first), _size(seen, second))
            verdict = (judge.score, judge.fingerprint) if judge else (None, None)
            evidence = " ".join(reasons), " ".join(sorted(against)), fingerprint
            yield Doubt(first.id, second.id, likelihood, weight, *evidence, *verdict)


def _said_of_pairs(seen: Observations) -> dict[tuple[frozenset[Cluster], str], Decision]:
    """The latest score or "cannot tell" for each pair, by author."""
    return {
        (frozenset(record.cluster for side in d.sides for record in records_of(seen, side)[:1]), d.author): d
        for d in seen.decisions
        if d.fingerprint
    }


def _size(seen: Observations, summary: Summary) -> int:
    return len(summary.refs) + sum(seen.messages[record] for record in summary.cluster.records)


def _fingerprint(first: Summary, second: Summary, codes: list[str]) -> str:
    """Of codes and sizes only, so that it holds nothing of a name. It changes when a side's mentions double."""
    sides = sorted((len(p.aliases), len(p.refs).bit_length(), sorted(p.cluster.roles)) for p in (first, second))
    return blake2s(repr((sides, codes)).encode(), digest_size=8).hexdigest()
