"""In a chat of two, the name that one calls the other is the listener's, whatever the export calls them."""

from collections import Counter

from iremember_cli.people.cast import Cast, Suspicion
from iremember_cli.people.context import says_it
from iremember_cli.people.groups import Group, Node, join
from iremember_cli.people.objections import objections
from iremember_cli.people.reference import ADDRESS, SELF, Reference

_SURE = 2  # times said to the same listener


def join_addressed(cast: Cast) -> None:
    for group in cast.groups():
        for node in sorted((node for node in group.nodes if node.kind == "name"), key=lambda node: node.key):
            said_to = [(person, ref) for ref in node.refs if (person := _bearer(cast, ref))]
            for person, times in Counter(person.group for person, _ in said_to).most_common(1):
                refs = sorted((ref for other, ref in said_to if other.group is person), key=lambda ref: ref.order)
                if person is not node.group and times * 2 > len(said_to):
                    _give(cast, node, person, refs)


def _bearer(cast: Cast, ref: Reference) -> Node | None:
    return cast.listener(ref) if ref.marks & ADDRESS else cast.speaker(ref) if ref.marks & SELF else None


def _give(cast: Cast, name: Node, person: Group, refs: list[Reference]) -> None:
    bearer = _bearer(cast, refs[0])
    assert bearer
    here = [ref for ref in name.refs if ref.thread_id in {said.thread_id for said in refs}]
    against = objections(name.group, person) + ["says_it"] * says_it(cast, name.group, person)
    sure = len(refs) >= _SURE and len(refs) * 3 >= len(here)
    if sure and not against and not name.group.is_on_record and len(here) * 2 >= len(name.refs):
        join(name, bearer, "addressed", memory_id=refs[0].memory_id)
    elif not name.group.is_on_record:
        cast.suspicions.append(Suspicion(name, bearer, 0.6 if sure else 0.4, ("addressed",), tuple(against)))
    if name.group is not bearer.group and sure and len(refs) > _SURE and not name.group.is_apart_from(bearer.group):
        # Someone else has the name too, so only these uses are the listener's.
        for ref in refs:
            ref.means = bearer
