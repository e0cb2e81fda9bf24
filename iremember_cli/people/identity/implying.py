"""Roles that the text never ties to a name: "Called my son. Theo is still sulking."

Invariant: such a role joins a person only on two different signs, and only if nobody else has two.
"""

from collections import defaultdict
from collections.abc import Iterable, Set
from functools import cached_property

from iremember_cli.people.identity.cast import Cast, Suspicion
from iremember_cli.people.identity.context import passages
from iremember_cli.people.identity.groups import Group, join
from iremember_cli.people.identity.objections import objections
from iremember_cli.people.references.reference import ADDRESS, CALL, FORMER, POSSESSOR, SELF, SPEAKER, Reference
from iremember_cli.people.role_kinds import KINDS
from iremember_cli.store import cues
from iremember_cli.store.cipher import Connection

_REACH = 2  # sentences
_AT_LEAST_ONE_IN = 3  # of the role's passages name them next to it
_DAYS_OF_WORDING = 2
_WORDING = {"partner": "partner", "housemate": "housemate", "business_partner": "colleague"}  # by relation
_CIRCLES = {"sibling": {"parent", "sibling"}, "business_partner": {"colleague"}}
_ONE_SIGN = 0.4  # the likelihood that goes to review


def join_implied(cast: Cast, db: Connection) -> None:
    unnamed = [group for group in cast.groups() if group.kinds == {"role"} and len(group.roles) == 1]
    signs = _Signs(cast, db)
    for group in sorted(unnamed, key=_is_former):  # an ex follows a partner
        (role,) = group.roles
        if KINDS[role].holders == "many" or not group.refs or any(node.decided for node in group.nodes):
            continue
        found = signs.of_ex(group) if _is_former(group) else signs.of(group, role)
        sure = [person for person, its in found.items() if len(its) > 1]
        node = min(group.nodes, key=lambda node: node.key)
        for person, its in sorted(found.items(), key=lambda item: item[0].key):
            theirs = min(person.nodes, key=lambda node: node.key)
            if sure == [person]:
                join(node, theirs, "role_implied", memory_id=min(group.refs, key=lambda ref: ref.order).memory_id)
            elif its != {"role_nearby"}:
                cast.suspicions.append(Suspicion(node, theirs, _ONE_SIGN, tuple(sorted(its))))


def _is_former(group: Group) -> bool:
    return all(ref.marks & FORMER for ref in group.refs)


class _Signs:
    """For an unnamed role, the people who may hold it, each with the reason codes of what speaks for them."""

    def __init__(self, cast: Cast, db: Connection) -> None:
        self._cast, self._db = cast, db

    def of(self, group: Group, role: str) -> dict[Group, set[str]]:
        relation = KINDS[role].relation
        found: dict[Group, set[str]] = defaultdict(set)
        for person, shared in self._named_next_to(group).items():
            if _first_passage(group) == _first_passage(person) in shared:
                found[person].add("introduced_together")
                shared.remove(_first_passage(group))
            if shared and len(shared) * _AT_LEAST_ONE_IN >= len(passages(group)):
                found[person].add("role_nearby")
        for cue, names in self._cued.items():
            if cue != cues.BREAK_UP and _same_tie(cue.removeprefix(cues.CALLED), role):
                for person in filter(lambda person: self._may_hold(group, person), _people(names)):
                    found[person].add("called_so")
        for person, its in found.items():
            if self._chat_suggests(person, relation) and (relation != "business_partner" or "called_so" in its):
                its.add("chat_wording")
        return found

    def of_ex(self, group: Group) -> dict[Group, set[str]]:
        """Whoever was called a partner until then, or is named in a break-up before."""
        found: dict[Group, set[str]] = defaultdict(set)
        if any(KINDS[role].relation != "partner" for role in group.roles):
            return found
        since = min(ref.at for ref in group.refs)
        for person in self._cast.groups():
            if person.roles and (times := [ref.at for ref in self._as_partner(person)]) and max(times) < since:
                found[person].add("earlier_partner")
        for person in _people(ref for ref in self._cued[cues.BREAK_UP] if ref.at <= since):
            if person in found or self._may_hold(group, person):
                found[person].add("break_up")
        for person, its in found.items():
            if "earlier_partner" not in its and self._chat_suggests(person, "partner"):
                its.add("chat_wording")
        return {person: its for person, its in found.items() if person is not group and not objections(group, person)}

    def _as_partner(self, person: Group) -> list[Reference]:
        roles = (ref for node in person.nodes for ref in self._partner_refs.get(node, ()))
        return [ref for ref in roles if not ref.marks & FORMER]

    @cached_property
    def _partner_refs(self) -> dict[object, list[Reference]]:
        found = defaultdict(list)
        for ref in self._cast.refs.values():
            owners = ref.held_by and ref.held_by.group is self._cast.owner.group
            if owners and ref.means and KINDS[ref.key].relation == "partner":
                found[ref.means].append(ref)
        return found

    def _named_next_to(self, group: Group) -> dict[Group, set[int]]:
        """The passages in which each person is the only fitting name in the sentences around the role."""
        seen = defaultdict(set)
        for ref in group.refs:
            steps = range(-_REACH, _REACH + 1)
            around = [it for step in steps for it in self._cast.by_sentence.get((ref.passage, ref.sentence + step), ())]
            fitting = [person for person in _people(around) if self._may_hold(group, person)]
            if len(fitting) == 1:
                seen[fitting[0]].add(ref.passage)
        return seen

    def _may_hold(self, group: Group, person: Group) -> bool:
        return group.remember(f"may be {id(person)}", lambda _: self._nothing_against(group, person))

    def _nothing_against(self, group: Group, person: Group) -> bool:
        if person.roles or person.standing != "known" or {group.gender, person.gender} == {"f", "m"}:
            return False
        for ref in group.refs:
            # Nobody says "my sister" of the sister they are writing to, and "Sam and my sister" are two.
            beside = _people(self._cast.by_sentence[ref.passage, ref.sentence])
            if person in beside or self._cast.speaker(ref).group is person or ref.thread_id in self._chats_with(person):
                return False
        return not objections(group, person)

    @cached_property
    def _cued(self) -> dict[str, list[Reference]]:
        """By cue, the name in each of the owner's memories that names one person alone."""
        by_memory = defaultdict(list)
        for memory_id, cue in cues.of_relations(self._db):
            by_memory[memory_id].append(cue)
        named = defaultdict(list)
        for ref in self._cast.refs.values():
            if ref.memory_id in by_memory and self._cast.speaker(ref).group is self._cast.owner.group:
                named[ref.memory_id].append(ref)
        found = defaultdict(list)
        for memory_id, refs in named.items():
            for cue in by_memory[memory_id] if len({ref.key for ref in refs}) == 1 else ():
                found[cue].append(refs[0])
        return found

    def _chats_with(self, person: Group) -> set[int]:
        partners = self._cast.partners
        return {thread for thread in person.threads if thread in partners and partners[thread].group is person}

    def _chat_suggests(self, person: Group, relation: str) -> bool:
        chats = self._chats_with(person)
        if relation in _CIRCLES and self._writes_among(person, _CIRCLES[relation]):
            return True
        if relation in _WORDING:
            return bool(chats) and cues.days_hinting(self._db, chats, _WORDING[relation]) >= _DAYS_OF_WORDING
        # A plain "Mum" is shared by siblings; a child says it too, but not the parent who answers.
        calls = [ref for chat in chats for ref in self._parents_called[chat]]
        speakers = {self._cast.speaker(ref).group for ref in calls}
        if relation == "sibling":
            return any(not ref.marks & ADDRESS for ref in calls)
        return relation == "child" and speakers == {person}

    def _writes_among(self, person: Group, relations: Set[str]) -> bool:
        """They share a group chat with someone of the same circle, such as the owner's mother."""
        groups = person.threads - self._cast.partners.keys()
        others = (node.group for thread in groups for node in self._cast.members[thread])
        return any(KINDS[role].relation in relations for other in others for role in other.roles)

    @cached_property
    def _parents_called(self) -> dict[int, list[Reference]]:
        found = defaultdict(list)
        for ref in self._cast.refs.values():
            if ref.marks & CALL and ref.holder == SPEAKER and ref.key in ("mother", "father"):
                found[ref.thread_id].append(ref)
        return found


def _people(refs: Iterable[Reference]) -> set[Group]:
    """Those whom the names among these speak of."""
    names = (ref for ref in refs if ref.kind == "name" and not ref.marks & (ADDRESS | SELF | POSSESSOR))
    return {ref.means.group for ref in names if ref.means}


def _first_passage(group: Group) -> int | None:
    """Where the text first speaks of them, rather than to them."""
    spoken_of = (ref for ref in group.refs if not ref.marks & (ADDRESS | SELF))
    first = group.remember("first", lambda _: min(spoken_of, key=lambda ref: ref.order, default=None))
    return first.passage if first else None


def _same_tie(one: str, other: str) -> bool:
    return one == other or KINDS[one].relation == KINDS[other].relation == "partner"
