"""Linking use by use: all of a shared name or role, and those of any other name that its passage puts in doubt."""

from collections import defaultdict
from collections.abc import Iterable

from iremember_cli.lang.role_kinds import KINDS
from iremember_cli.people import thresholds
from iremember_cli.people.mentions.reference import ADDRESS, LISTED, OTHER, SELF, TRAILING, Reference
from iremember_cli.people.names.fit import EXACT, fit
from iremember_cli.people.resolve.observations import Observations
from iremember_cli.people.resolve.ranking import inputs_of, score
from iremember_cli.people.resolve.records import Cluster, Question, Record, by_presence

_Doubt = tuple[list[Reference], set[Record]]  # uses that mean one person, and the candidates


def link_uses(seen: Observations, records: Iterable[Record]) -> None:
    searches_left = thresholds.SEARCHED_USES
    for record in sorted(records, key=lambda it: (not it.name, -len(it.refs), it.key)):
        doubts = _of_shared(seen, record) if record.shared else _of_own(seen, record)
        if doubts := [(uses, candidates) for uses, candidates in doubts if candidates]:
            searched = len(doubts) <= searches_left
            searches_left -= len(doubts) * searched
            _link(seen, record, doubts, searched=searched)


def _of_shared(seen: Observations, record: Record) -> list[_Doubt]:
    question = seen.questions.get(record)
    candidates = question.candidates if question and record.term else seen.namesakes.get(record, set())
    if len(candidates) <= (thresholds.MOST_NAMESAKES if record.name else 2 * thresholds.MOST_CANDIDATES):
        return [(uses, candidates) for uses in _by_passage(record.refs)]
    # Among dozens of friends, "my friend" says nothing for the most present.
    most_present = sorted(candidates, key=lambda it: (by_presence(it.cluster), it.key)) if record.name else []
    usual = set(most_present[: thresholds.MOST_NAMESAKES])
    by_cluster = {it.cluster: it for it in sorted(candidates, key=lambda it: it.key, reverse=True)}
    return [
        (uses, usual | {by_cluster[it] for it in _at_hand(seen, uses[0]) if it in by_cluster})
        for uses in _by_passage(record.refs)
    ]


def _at_hand(seen: Observations, ref: Reference) -> set[Cluster]:
    """Who is in its chat, or named in its passage."""
    named = (other.form for other in seen.by_passage[ref.passage])
    clusters = {it.cluster for it in (*seen.members[ref.thread_id], seen.partners.get(ref.thread_id), *named) if it}
    return {it for it in clusters if ref.thread_id in it.threads or ref.passage in it.by_passage}


def _of_own(seen: Observations, record: Record) -> list[_Doubt]:
    """The uses that may not mean the record's own person. Those that cannot are unlinked."""
    if record.term and len(record.cluster.records) > 1 and KINDS[record.term.role].holders in ("few", "many"):
        for ref in record.refs:
            if ref.marks & LISTED and (ref.passage, ref.sentence) in record.cluster.sentences:
                ref.means = None  # in "Hugo and my cousin" it is another cousin
    if record.kind != "name" or not record.name or record.placed or record.key[-1]:
        return []
    namesakes = (it for it in seen.namesakes.get(record, ()) if it.cluster is not record.cluster)
    rivals = {it for it in namesakes if it.name and fit(record.name, it.name).score == EXACT}
    doubts = []
    for uses in _by_passage(record.refs if rivals else (ref for ref in record.refs if ref.marks & (OTHER | ADDRESS))):
        listener = seen.listener(uses[0]) if uses[0].marks & ADDRESS else None
        if uses[0].marks & OTHER and record.cluster.is_on_record:
            for ref in uses:
                ref.means = None
        elif listener and listener.cluster is not record.cluster:
            doubts.append((uses, rivals | {listener}))
        elif any(other.form in rivals for other in seen.by_passage[uses[0].passage]):
            doubts.append((uses, rivals))
    return doubts


def _by_passage(refs: Iterable[Reference]) -> Iterable[list[Reference]]:
    """One writer's uses in one passage mean the same person, unless one says "the other" or is said to someone."""
    together: dict[tuple[int, int, int], list[Reference]] = defaultdict(list)
    for ref in refs:
        together[ref.passage, ref.account_id, ref.marks & (OTHER | ADDRESS | SELF | TRAILING)].append(ref)
    return together.values()


def _link(seen: Observations, record: Record, doubts: list[_Doubt], *, searched: bool) -> None:
    everyone = {it for _, candidates in doubts for it in candidates if not record.cluster.is_apart_from(it.cluster)}
    in_order = sorted(everyone, key=lambda it: it.key)

    def choose() -> list[int]:
        chosen = []
        for uses, candidates in doubts:
            subject = Record("mention", record.key, record.text, record.name, record.gender, refs=uses)
            subject.roles, subject.term = record.roles, record.term
            options = score(seen, Question(subject, candidates & everyone, searched))
            sure = (it.record for it in options if it.chance >= thresholds.LINK or it.features.get("pet_name"))
            chosen.append(next(map(in_order.index, sure), -1))
            del subject.cluster  # a cycle, and the collector is off
        return chosen

    key = inputs_of(seen, record.cluster, in_order, record.key, len(doubts))
    for (uses, _), index in zip(doubts, choose() if searched else seen.memo.recall(key, choose), strict=True):
        for ref in uses if index >= 0 else ():
            ref.means = in_order[index]
