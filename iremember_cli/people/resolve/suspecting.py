"""Pairs that nothing joins but that are worth a question."""

from collections import defaultdict
from itertools import chain, combinations

from iremember_cli.lang.role_kinds import FAMILY, KINDS
from iremember_cli.people.mentions.reference import NAMING, TIED
from iremember_cli.people.resolve.observations import Observations, Suspicion
from iremember_cli.people.resolve.records import Cluster, Record

_MOST_NAMES = 3
_AT_LEAST_ONE_IN = 8  # of the passages that name them


def suspect_roles(seen: Observations) -> None:
    """A role that nobody is named for may belong to the one person whose name keeps coming up beside it."""
    for cluster in seen.clusters():
        if cluster.names or not cluster.roles:
            continue
        near: dict[Cluster, set[int]] = defaultdict(set)
        for ref in cluster.refs:
            around = (seen.by_sentence.get((ref.passage, ref.sentence + step), []) for step in (-2, -1, 1, 2))
            for name in chain.from_iterable(around):
                if name.kind == "name" and name.means:
                    near[name.means.cluster].add(ref.passage)
        passages = len({ref.passage for ref in cluster.refs})
        for other, shared in near.items():
            usual = len(shared) * 2 >= passages and len(shared) * _AT_LEAST_ONE_IN >= len(
                {r.passage for r in other.refs}
            )
            usual = usual and (len(shared) > 1 or not any(KINDS[role].relation in FAMILY for role in cluster.roles))
            if usual and other is not seen.owner.cluster and not _in_one_sentence(cluster, other):
                likelihood = min(0.2 + 0.1 * len(shared), 0.6)
                seen.suspicions.append(Suspicion(cluster.records[0], other.records[0], likelihood, ("role_nearby",)))


def suspect_namings(seen: Observations) -> None:
    """Two names in a sentence about names are often one person's, but nothing here says which is whose."""
    by_sentence: dict[tuple[int, int], list[Record]] = defaultdict(list)
    for ref in sorted(
        (ref for ref in seen.refs.values() if ref.marks & (NAMING | TIED) == NAMING), key=lambda ref: ref.order
    ):
        if ref.means:
            by_sentence[ref.passage, ref.sentence].append(ref.means)
    for named in by_sentence.values():
        for pair in combinations(named, 2) if len(named) <= _MOST_NAMES else ():
            seen.suspicions.append(Suspicion(*pair, 0.35, ("naming_sentence",)))


def _in_one_sentence(a: Cluster, b: Cluster) -> bool:
    return not {(ref.passage, ref.sentence) for ref in a.refs}.isdisjoint((r.passage, r.sentence) for r in b.refs)
