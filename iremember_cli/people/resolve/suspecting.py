"""Pairs that nothing joins but that are worth a question."""

from collections import defaultdict
from itertools import chain, combinations

from iremember_cli.lang.role_kinds import FAMILY, KINDS
from iremember_cli.people.mentions.reference import NAMING, TIED
from iremember_cli.people.resolve.cast import Cast, Suspicion
from iremember_cli.people.resolve.groups import Group, Node

_MOST_NAMES = 3
_AT_LEAST_ONE_IN = 8  # of the passages that name them


def suspect_roles(cast: Cast) -> None:
    """A role that nobody is named for may belong to the one person whose name keeps coming up beside it."""
    for group in cast.groups():
        if group.names or not group.roles:
            continue
        near: dict[Group, set[int]] = defaultdict(set)
        for ref in group.refs:
            around = (cast.by_sentence.get((ref.passage, ref.sentence + step), []) for step in (-2, -1, 1, 2))
            for name in chain.from_iterable(around):
                if name.kind == "name" and name.means:
                    near[name.means.group].add(ref.passage)
        passages = len({ref.passage for ref in group.refs})
        for other, shared in near.items():
            usual = len(shared) * 2 >= passages and len(shared) * _AT_LEAST_ONE_IN >= len(
                {r.passage for r in other.refs}
            )
            usual = usual and (len(shared) > 1 or not any(KINDS[role].relation in FAMILY for role in group.roles))
            if usual and other is not cast.owner.group and not _in_one_sentence(group, other):
                likelihood = min(0.2 + 0.1 * len(shared), 0.6)
                cast.suspicions.append(Suspicion(group.nodes[0], other.nodes[0], likelihood, ("role_nearby",)))


def suspect_namings(cast: Cast) -> None:
    """Two names in a sentence about names are often one person's, but nothing here says which is whose."""
    by_sentence: dict[tuple[int, int], list[Node]] = defaultdict(list)
    for ref in sorted(
        (ref for ref in cast.refs.values() if ref.marks & (NAMING | TIED) == NAMING), key=lambda ref: ref.order
    ):
        if ref.means:
            by_sentence[ref.passage, ref.sentence].append(ref.means)
    for named in by_sentence.values():
        for pair in combinations(named, 2) if len(named) <= _MOST_NAMES else ():
            cast.suspicions.append(Suspicion(*pair, 0.35, ("naming_sentence",)))


def _in_one_sentence(a: Group, b: Group) -> bool:
    return not {(ref.passage, ref.sentence) for ref in a.refs}.isdisjoint((r.passage, r.sentence) for r in b.refs)
