"""Which of several people one use of a shared name or role means. When it is not clear, nobody."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nlargest
from math import sqrt
from operator import itemgetter

from iremember_cli.people.mentions.reference import ADDRESS, MET, OTHER, POSSESSOR, SELF, TIED, TRAILING, Reference
from iremember_cli.people.resolve.constraints import sentences
from iremember_cli.people.resolve.context import chats_of, company, likeness, occasions, passages, sketches_of
from iremember_cli.people.resolve.observations import Observations
from iremember_cli.people.resolve.records import Cluster, Record

# Points for a candidate, and the lead that the best needs over the next.
_LEAD = 1.5
_SAME_PASSAGE = 4.0
_SAME_DAY = 2.0
_IN_THE_CHAT = 2.5
_SPOKEN_OF_THERE = 1.0
_COMPANY = 0.5
_FAR_MORE_PRESENT = 1.5
_WRITES_FAR_MORE = 1.5
_PER_LIKENESS = 25.0
_FAR_MORE = 4
_REGULAR = 8  # messages
_MOST_COMPARED = 3


@dataclass(frozen=True, slots=True, eq=False)
class _Candidate:
    """Someone who may be meant, and where they surely were."""

    record: Record
    cluster: Cluster
    threads: set[int]
    sentences: set[tuple[int, int]]
    passages: set[int]
    occasions: set[tuple[int, str]]
    chats: set[int]
    company: set[str]
    presence: float
    messages: int


def choose_each(seen: Observations, refs: Sequence[Reference], records: Sequence[Record]) -> None:
    """Uses within one passage mean the same person, unless one says "the other"."""
    candidates = [_candidate(seen, record) for record in {record.cluster: record for record in records}.values()]
    candidates.sort(key=lambda candidate: -candidate.presence)
    together: dict[tuple[int, int, int], list[Reference]] = defaultdict(list)
    for ref in refs:
        together[ref.passage, ref.account_id, ref.marks & (OTHER | ADDRESS | SELF | TRAILING)].append(ref)
    for uses in together.values():
        uses.sort(key=lambda ref: (ref.step, ref.start))
        chosen = _choose(seen, uses, candidates, refs[0].key)
        for ref in uses:
            ref.means = chosen.record if chosen else None


def _candidate(seen: Observations, record: Record) -> _Candidate:
    cluster = record.cluster
    # A message counts for less than a mention: people write far more than they are written about.
    messages = sum(seen.messages[other] for other in cluster.records)
    presence = len(cluster.refs) + sqrt(messages)
    where = sentences(cluster), passages(cluster), occasions(cluster), chats_of(seen, cluster)
    return _Candidate(record, cluster, cluster.threads & seen.chats, *where, company(seen, cluster), presence, messages)


def _choose(seen: Observations, uses: list[Reference], people: list[_Candidate], key: str) -> _Candidate | None:
    """`people` are in order of presence."""
    ref = uses[0]
    speaker, listener = seen.speaker(ref).cluster, seen.listener(ref)
    if ref.marks & SELF:
        return next((one for one in people if one.cluster is speaker), None)
    beside = (ref.passage, ref.sentence) if ref.kind == "name" and len(uses) == 1 else None
    people = [one for one in people if one.cluster is not speaker and beside not in one.sentences]
    if ref.marks & ADDRESS and (present := [one for one in people if ref.thread_id in one.threads]):
        people = present
    elif listener and (theirs := [one for one in people if one.cluster is listener.cluster]):
        # In a chat with one Sam, the name is said to him sooner than of another.
        if not ref.marks & (OTHER | MET | POSSESSOR | TIED) and ref.kind == "name":
            return theirs[0] if ref.marks & TRAILING else None
        people.remove(theirs[0])
    if ref.marks & OTHER:
        return people[1] if len(people) == 2 and people[0].presence >= 2 * people[1].presence > 0 else None
    if len(people) < 2:
        return people[0] if people else None
    points = _points(seen, uses, people, key)
    best, second = sorted(people, key=points.__getitem__, reverse=True)[:2]
    return best if points[best] - points[second] >= _LEAD else None


def _points(seen: Observations, uses: list[Reference], people: list[_Candidate], key: str) -> dict[_Candidate, float]:
    ref, occasion = uses[0], uses[0].occasion
    passage, thread, others = ref.passage, ref.thread_id, seen.keys_by_occasion[occasion] - {key}
    points = {
        one: _SAME_PASSAGE * (passage in one.passages)
        + _SAME_DAY * (occasion in one.occasions)
        + _IN_THE_CHAT * (thread in one.threads)
        + _SPOKEN_OF_THERE * (thread in one.chats)
        + _COMPANY * (not one.company.isdisjoint(others))
        for one in people
    }
    if people[0].presence >= max(_FAR_MORE * people[1].presence, 1):
        points[people[0]] += _FAR_MORE_PRESENT
    (most, talker), (next_most, _) = nlargest(2, ((one.messages, one) for one in people), key=itemgetter(0))
    if most >= max(_FAR_MORE * next_most, _REGULAR):
        points[talker] += _WRITES_FAR_MORE
    top = max(points.values())
    close = [one for one in people if top - points[one] < _SAME_PASSAGE]
    if 1 < len(close) <= _MOST_COMPARED and (sketches := sketches_of(uses[:1])):
        near = [likeness(sketches[0], one.cluster) for one in close]
        if least := min(near):
            for one, nearness in zip(close, near, strict=True):
                points[one] += _PER_LIKENESS * (nearness - least)
    return points


def drop_misfits(seen: Observations) -> None:
    """Unlink the few uses of a person's first name that cannot mean them, such as "the other Sam"."""
    spoken_of = {
        (ref.passage, record.name.words[0]): ref
        for cluster in seen.clusters()
        if cluster.standing == "mentioned"
        for record in cluster.records
        if record.name and record.name.words[1:]
        for ref in sorted(record.refs, key=lambda ref: ref.order, reverse=True)
    }
    for record in seen.records.values():
        if record.kind != "name" or record.shared or not record.name or not record.name.is_bare or record.key[-1]:
            continue
        for ref in record.refs:
            introduced = spoken_of.get((ref.passage, record.name.words[0]))
            if introduced and introduced.order < ref.order and not ref.marks & ADDRESS:
                ref.means = introduced.means
            elif ref.marks & OTHER and record.cluster.is_on_record:
                ref.means = None
