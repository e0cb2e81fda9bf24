"""Roles that the text never ties to a name: "Called my son. Theo is still sulking."

Invariant: such a role joins a person only on two different signs, and only if nobody else has two.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

from iremember_cli.lang.role_kinds import KINDS
from iremember_cli.people.mentions.reference import ADDRESS, FORMER, POSSESSOR, SELF, Reference
from iremember_cli.people.resolve.cast import Cast, Suspicion
from iremember_cli.people.resolve.context import passages
from iremember_cli.people.resolve.groups import Group, Node, join
from iremember_cli.people.resolve.objections import objections
from iremember_cli.people.resolve.wording import RoleHints
from iremember_cli.store.cipher import Connection

Signs = dict[Group, set[str]]  # for each person who may hold a role, the reason codes that speak for them

_REACH = 2  # sentences
_AT_LEAST_ONE_IN = 3  # of the role's passages name them next to it
_ONE_SIGN = 0.4  # the likelihood that goes to review


def join_implied(cast: Cast, db: Connection) -> None:
    wording = RoleHints(cast, db)
    unnamed = [_Unnamed(cast, wording, group) for group in cast.groups() if _is_an_unnamed_role(group)]
    for role in sorted(unnamed, key=lambda role: role.is_former):  # an ex follows a partner
        signs = role.signs_of_an_ex() if role.is_former else role.signs()
        sure = [person for person, its in signs.items() if len(its) > 1]
        node, first = _first_node(role.group), min(role.group.refs, key=lambda ref: ref.order)
        for person in sorted(signs, key=lambda person: person.key):
            if sure == [person]:
                join(node, _first_node(person), "role_implied", memory_id=first.memory_id)
            elif signs[person] != {"role_nearby"}:  # which suspecting.py weighs
                cast.suspicions.append(Suspicion(node, _first_node(person), _ONE_SIGN, tuple(sorted(signs[person]))))


def _is_an_unnamed_role(group: Group) -> bool:
    undecided = group.kinds == {"role"} and not any(node.decided for node in group.nodes)
    return undecided and bool(group.refs) and [KINDS[role].holders != "many" for role in group.roles] == [True]


class _Unnamed:
    def __init__(self, cast: Cast, wording: RoleHints, group: Group) -> None:
        self._cast, self._wording, self.group = cast, wording, group
        (self._role,) = group.roles
        self._relation = KINDS[self._role].relation
        self._fits: dict[Group, bool] = {}
        self.is_former = all(ref.marks & FORMER for ref in group.refs)

    def signs(self) -> Signs:
        found: Signs = defaultdict(set)
        for person, shared in self._named_next_to().items():
            if (first := _first_passage(self.group)) in shared and first == _first_passage(person):
                found[person].add("introduced_together")
                shared.remove(first)
            if shared and len(shared) * _AT_LEAST_ONE_IN >= len(passages(self.group)):
                found[person].add("role_nearby")
        called = Counter(person for ref in self._wording.called(self._role) for person in _people([ref]))
        for person, times in called.items():
            if times * 2 > called.total() and self._may_hold(person):
                found[person].add("called_so")
        for person, its in found.items():
            # Talk of work fits any colleague.
            is_telling = self._relation != "business_partner" or "called_so" in its
            if is_telling and self._wording.chats_suggest(person, self._relation):
                its.add("chat_wording")
        return found

    def signs_of_an_ex(self) -> Signs:
        """Whoever was last called a partner before there was an ex, or is named in a break-up by then."""
        if self._relation != "partner":
            return {}
        found: Signs = defaultdict(set)
        times = [ref.at for ref in self.group.refs]
        past = {person: last for person, last in self._last_called_partner().items() if last < max(times)}
        for person, last in past.items():
            if last < min(times):
                found[person].add("earlier_partner")
        # After two partners, "my ex" may mean either.
        for person in _people(ref for ref in self._wording.break_ups() if ref.at <= min(times) and len(past) < 2):
            if person in found:
                found[person].add("break_up")
            elif self._may_hold(person):
                found[person] = {"break_up", *["chat_wording"] * self._wording.chats_suggest(person, "partner")}
        return {person: its for person, its in found.items() if not objections(self.group, person)}

    def _last_called_partner(self) -> dict[Group, str]:
        last: dict[Group, str] = {}
        for ref in self._cast.refs.values():
            owners = ref.held_by and ref.held_by.group is self._cast.owner.group
            if owners and ref.means and KINDS[ref.key].relation == "partner" and not ref.marks & FORMER:
                last[ref.means.group] = max(ref.at, last.get(ref.means.group, ""))
        return last

    def _named_next_to(self) -> dict[Group, set[int]]:
        """The passages in which each person is the only fitting name in the sentences around the role."""
        seen = defaultdict(set)
        for ref in self.group.refs:
            places = ((ref.passage, ref.sentence + step) for step in range(-_REACH, _REACH + 1))
            around = _people(other for place in places for other in self._cast.by_sentence.get(place, ()))
            if len(fitting := list(filter(self._may_hold, around))) == 1:
                seen[fitting[0]].add(ref.passage)
        return seen

    def _may_hold(self, person: Group) -> bool:
        if person not in self._fits:
            is_free = not person.roles and person.standing == "known" and person not in self._ruled_out
            same_gender = {self.group.gender, person.gender} != {"f", "m"}
            self._fits[person] = is_free and same_gender and not objections(self.group, person)
        return self._fits[person]

    @cached_property
    def _ruled_out(self) -> set[Group]:
        """ "Sam and my sister" are two, and nobody speaks of the sister that they are writing to."""
        cast, refs = self._cast, self.group.refs
        beside = _people(other for ref in refs for other in cast.by_sentence[ref.passage, ref.sentence])
        return beside | {party.group for ref in refs for party in (cast.speaker(ref), cast.listener(ref)) if party}


def _people(refs: Iterable[Reference]) -> set[Group]:
    """Those whom the names among these speak of."""
    names = (ref for ref in refs if ref.kind == "name" and not ref.marks & (ADDRESS | SELF | POSSESSOR))
    return {ref.means.group for ref in names if ref.means}


def _first_passage(group: Group) -> int | None:
    """Where the text first speaks of them, rather than to them."""
    spoken_of = (ref for ref in group.refs if not ref.marks & (ADDRESS | SELF))
    first = min(spoken_of, key=lambda ref: ref.order, default=None)
    return first.passage if first else None


def _first_node(group: Group) -> Node:
    return min(group.nodes, key=lambda node: node.key)
