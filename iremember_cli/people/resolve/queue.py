"""The review queue: the pairs that the scorer finds possible but not sure."""

from collections.abc import Iterator
from hashlib import blake2s

from iremember_cli.people import thresholds
from iremember_cli.people.resolve.decided import records_of
from iremember_cli.people.resolve.observations import Observations
from iremember_cli.people.resolve.ranking import rank
from iremember_cli.people.resolve.records import Cluster, Option, Question
from iremember_cli.people.resolve.summaries import Summary
from iremember_cli.store.decisions import Decision
from iremember_cli.store.doubts import Doubt


def doubts(seen: Observations, summaries: dict[Cluster, Summary]) -> Iterator[Doubt]:
    best: dict[frozenset[Cluster], tuple[Question, Option, bool]] = {}
    for question in sorted(seen.questions.values(), key=lambda question: question.record.key):
        subject = question.record.cluster
        if question.record.shared or subject not in summaries:
            continue
        options = [it for it in rank(seen, question) if it.chance >= thresholds.ASK and it.person in summaries]
        is_contested = sum(bool(option.features.get("exact_match")) for option in options) > 1
        for option in options[: thresholds.MOST_QUESTIONS]:
            pair = frozenset((subject, option.person))
            if _matters(summaries[subject], summaries[option.person]) and (
                pair not in best or best[pair][1].chance < option.chance
            ):
                best[pair] = question, option, is_contested
    said = _said_of_pairs(seen)
    for pair, (question, option, is_contested) in best.items():
        first, second = sorted((summaries[cluster] for cluster in pair), key=lambda summary: summary.id)
        supports = [name for name, added in seen.scorer.explain(question.task, option.features).items() if added > 0]
        against = [*option.objections, *["several_candidates"] * is_contested]
        fingerprint = _fingerprint(first, second, against)
        user, judge = said.get((pair, "user")), said.get((pair, "judge"))
        if not (user and user.fingerprint == fingerprint):
            weight = min(len(it.refs) + it.cluster.messages for it in (first, second))
            verdict = (judge.score, judge.fingerprint) if judge else (None, None)
            evidence = " ".join(supports), " ".join(sorted(against)), fingerprint
            yield Doubt(first.id, second.id, round(option.chance, 2), weight, *evidence, *verdict)


def _matters(subject: Summary, candidate: Summary) -> bool:
    """Whether someone who is only spoken of is another such changes no answer, and neither do two unused cards."""
    return candidate.standing != "mentioned" and (
        bool(subject.refs) or "known" in (subject.standing, candidate.standing)
    )


def _said_of_pairs(seen: Observations) -> dict[tuple[frozenset[Cluster], str], Decision]:
    """The latest score or "cannot tell" for each pair, by author."""
    return {
        (frozenset(record.cluster for side in d.sides for record in records_of(seen, side)[:1]), d.author): d
        for d in seen.decisions
        if d.fingerprint
    }


def _fingerprint(first: Summary, second: Summary, codes: list[str]) -> str:
    """Of codes and sizes only, so that it holds nothing of a name. It changes when a side's mentions double."""
    sides = sorted(
        (len(it.cluster.records), len(it.refs).bit_length(), sorted(it.cluster.roles)) for it in (first, second)
    )
    return blake2s(repr((sides, sorted(codes))).encode(), digest_size=8).hexdigest()
