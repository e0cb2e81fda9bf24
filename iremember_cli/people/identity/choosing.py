"""Which of several people one use of a shared name or role means. When it is not clear, nobody."""

from collections import defaultdict
from collections.abc import Sequence
from math import sqrt

from iremember_cli.people.identity.cast import Cast
from iremember_cli.people.identity.context import chats_of, company, likeness, occasions, sketches_of
from iremember_cli.people.identity.groups import Group, Node
from iremember_cli.people.identity.objections import sentences
from iremember_cli.people.references.reference import ADDRESS, MET, OTHER, POSSESSOR, SELF, TIED, TRAILING, Reference

# Points for a candidate, and the lead that the best needs over the next.
_LEAD = 1.5
_SAME_PASSAGE = 4.0
_SAME_DAY = 2.0
_IN_THE_CHAT = 2.5
_SPOKEN_OF_THERE = 1.0
_COMPANY = 0.5
_FAR_MORE_PRESENT = 1.5
_PER_LIKENESS = 25.0
_FAR_MORE = 4
_MOST_COMPARED = 3


def choose_each(cast: Cast, refs: Sequence[Reference], candidates: Sequence[Node]) -> None:
    """Uses within one passage mean the same person, unless one says "the other"."""
    people = list({node.group: node for node in candidates}.values())
    together: dict[tuple[int, int, int], list[Reference]] = defaultdict(list)
    for ref in refs:
        together[ref.passage, ref.account_id, ref.marks & (OTHER | ADDRESS | SELF | TRAILING)].append(ref)
    for uses in together.values():
        chosen = _choose(cast, uses, people)
        for ref in uses:
            ref.means = chosen


def _choose(cast: Cast, uses: list[Reference], people: list[Node]) -> Node | None:
    ref = uses[0]
    speaker, listener = cast.speaker(ref).group, cast.listener(ref)
    if ref.marks & SELF:
        return next((node for node in people if node.group is speaker), None)
    people = [node for node in people if node.group is not speaker and not _named_beside(uses, node.group)]
    if ref.marks & ADDRESS and (present := [node for node in people if ref.thread_id in node.group.threads]):
        people = present
    elif listener and (theirs := next((node for node in people if node.group is listener.group), None)):
        # In a chat with one Sam, the name is said to him sooner than of another.
        if not ref.marks & (OTHER | MET | POSSESSOR | TIED) and ref.kind == "name":
            return theirs if ref.marks & TRAILING else None
        people = [node for node in people if node.group is not listener.group]
    if len(people) < 2:
        return people[0] if people and not ref.marks & OTHER else None
    if ref.marks & OTHER:
        ranked = sorted(people, key=lambda node: _presence(cast, node.group))
        clear = len(people) == 2 and _presence(cast, ranked[1].group) >= 2 * _presence(cast, ranked[0].group)
        return ranked[0] if clear else None
    points = _points(cast, uses, people)
    best, second = sorted(people, key=points.__getitem__, reverse=True)[:2]
    return best if points[best] - points[second] >= _LEAD else None


def _points(cast: Cast, uses: list[Reference], people: list[Node]) -> dict[Node, float]:
    ref = uses[0]
    around = {other.key for other in cast.by_occasion[ref.occasion]} - {ref.key}
    points = {}
    for node in people:
        group = node.group
        points[node] = (
            _SAME_PASSAGE * (ref.passage in _passages(group))
            + _SAME_DAY * (ref.occasion in occasions(group))
            + _IN_THE_CHAT * (ref.thread_id in group.threads and ref.thread_id in cast.chats)
            + _SPOKEN_OF_THERE * (ref.thread_id in chats_of(cast, group))
            + _COMPANY * bool(around and not around.isdisjoint(company(cast, group)))
        )
    first, second = sorted(people, key=lambda node: _presence(cast, node.group), reverse=True)[:2]
    if _presence(cast, first.group) >= _FAR_MORE * max(_presence(cast, second.group), 0.25):
        points[first] += _FAR_MORE_PRESENT
    top = max(points.values())
    close = [node for node in people if top - points[node] < _SAME_PASSAGE]
    if 1 < len(close) <= _MOST_COMPARED and (sketches := sketches_of(uses)):
        near = {node: sum(likeness(sketch, node.group) for sketch in sketches) / len(sketches) for node in close}
        if least := min(near.values()):
            for node in close:
                points[node] += _PER_LIKENESS * (near[node] - least)
    return points


def _named_beside(uses: list[Reference], group: Group) -> bool:
    named = sentences(group)
    return uses[0].kind == "name" and all((ref.passage, ref.sentence) in named for ref in uses)


def _passages(group: Group) -> set[int]:
    return group.remember("passages", lambda g: {ref.passage for ref in g.refs})


def _presence(cast: Cast, group: Group) -> float:
    """A message counts for less than a mention: people write far more than they are written about."""
    return group.remember("presence", lambda g: len(g.refs) + sqrt(sum(cast.messages[node] for node in g.nodes)))


def drop_misfits(cast: Cast) -> None:
    """Unlink the few uses of a person's first name that cannot mean them, such as "the other Sam"."""
    spoken_of = {
        (ref.passage, node.name.words[0]): ref
        for group in cast.groups()
        if group.standing == "mentioned"
        for node in group.nodes
        if node.name and node.name.words[1:]
        for ref in sorted(node.refs, key=lambda ref: ref.order, reverse=True)
    }
    for node in cast.nodes.values():
        if node.kind != "name" or node.shared or not node.name or not node.name.is_bare or node.key[-1]:
            continue
        for ref in node.refs:
            introduced = spoken_of.get((ref.passage, node.name.words[0]))
            if introduced and introduced.order < ref.order and not ref.marks & ADDRESS:
                ref.means = introduced.means
            elif ref.marks & OTHER and node.group.is_on_record:
                ref.means = None
