"""Roles that the text never ties to a name: "Called my son. Theo is still sulking."

Invariant: such a role joins a person only on two different signs, and only if nobody else has two.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

from iremember_cli.lang.role_kinds import KINDS
from iremember_cli.people.mentions.reference import ADDRESS, FORMER, POSSESSOR, SELF, Reference
from iremember_cli.people.resolve.constraints import objections
from iremember_cli.people.resolve.context import passages
from iremember_cli.people.resolve.observations import Observations, Suspicion
from iremember_cli.people.resolve.records import Cluster, Record, join
from iremember_cli.people.resolve.wording import RoleHints
from iremember_cli.store.cipher import Connection

Signs = dict[Cluster, set[str]]  # for each person who may hold a role, the reason codes that speak for them

_REACH = 2  # sentences
_AT_LEAST_ONE_IN = 3  # of the role's passages name them next to it
_ONE_SIGN = 0.4  # the likelihood that goes to review


def join_implied(seen: Observations, db: Connection) -> None:
    wording = RoleHints(seen, db)
    unnamed = [_Unnamed(seen, wording, cluster) for cluster in seen.clusters() if _is_an_unnamed_role(cluster)]
    for role in sorted(unnamed, key=lambda role: role.is_former):  # an ex follows a partner
        signs = role.signs_of_an_ex() if role.is_former else role.signs()
        sure = [person for person, its in signs.items() if len(its) > 1]
        record, first = _first_record(role.cluster), min(role.cluster.refs, key=lambda ref: ref.order)
        for person in sorted(signs, key=lambda person: person.key):
            if sure == [person]:
                join(record, _first_record(person), "role_implied", memory_id=first.memory_id)
            elif signs[person] != {"role_nearby"}:  # which suspecting.py weighs
                seen.suspicions.append(
                    Suspicion(record, _first_record(person), _ONE_SIGN, tuple(sorted(signs[person])))
                )


def _is_an_unnamed_role(cluster: Cluster) -> bool:
    undecided = cluster.kinds == {"role"} and not any(record.decided for record in cluster.records)
    return undecided and bool(cluster.refs) and [KINDS[role].holders != "many" for role in cluster.roles] == [True]


class _Unnamed:
    def __init__(self, seen: Observations, wording: RoleHints, cluster: Cluster) -> None:
        self._seen, self._wording, self.cluster = seen, wording, cluster
        (self._role,) = cluster.roles
        self._relation = KINDS[self._role].relation
        self._fits: dict[Cluster, bool] = {}
        self.is_former = all(ref.marks & FORMER for ref in cluster.refs)

    def signs(self) -> Signs:
        found: Signs = defaultdict(set)
        for person, shared in self._named_next_to().items():
            if (first := _first_passage(self.cluster)) in shared and first == _first_passage(person):
                found[person].add("introduced_together")
                shared.remove(first)
            if shared and len(shared) * _AT_LEAST_ONE_IN >= len(passages(self.cluster)):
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
        times = [ref.at for ref in self.cluster.refs]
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
        return {person: its for person, its in found.items() if not objections(self.cluster, person)}

    def _last_called_partner(self) -> dict[Cluster, str]:
        last: dict[Cluster, str] = {}
        for ref in self._seen.refs.values():
            owners = ref.possessed_by and ref.possessed_by.cluster is self._seen.owner.cluster
            if owners and ref.means and KINDS[ref.key].relation == "partner" and not ref.marks & FORMER:
                last[ref.means.cluster] = max(ref.at, last.get(ref.means.cluster, ""))
        return last

    def _named_next_to(self) -> dict[Cluster, set[int]]:
        """The passages in which each person is the only fitting name in the sentences around the role."""
        seen = defaultdict(set)
        for ref in self.cluster.refs:
            places = ((ref.passage, ref.sentence + step) for step in range(-_REACH, _REACH + 1))
            around = _people(other for place in places for other in self._seen.by_sentence.get(place, ()))
            if len(fitting := list(filter(self._may_hold, around))) == 1:
                seen[fitting[0]].add(ref.passage)
        return seen

    def _may_hold(self, person: Cluster) -> bool:
        if person not in self._fits:
            is_free = not person.roles and person.standing == "known" and person not in self._ruled_out
            same_gender = {self.cluster.gender, person.gender} != {"f", "m"}
            self._fits[person] = is_free and same_gender and not objections(self.cluster, person)
        return self._fits[person]

    @cached_property
    def _ruled_out(self) -> set[Cluster]:
        """ "Sam and my sister" are two, and nobody speaks of the sister that they are writing to."""
        seen, refs = self._seen, self.cluster.refs
        beside = _people(other for ref in refs for other in seen.by_sentence[ref.passage, ref.sentence])
        return beside | {party.cluster for ref in refs for party in (seen.speaker(ref), seen.listener(ref)) if party}


def _people(refs: Iterable[Reference]) -> set[Cluster]:
    """Those whom the names among these speak of."""
    names = (ref for ref in refs if ref.kind == "name" and not ref.marks & (ADDRESS | SELF | POSSESSOR))
    return {ref.means.cluster for ref in names if ref.means}


def _first_passage(cluster: Cluster) -> int | None:
    """Where the text first speaks of them, rather than to them."""
    spoken_of = (ref for ref in cluster.refs if not ref.marks & (ADDRESS | SELF))
    first = min(spoken_of, key=lambda ref: ref.order, default=None)
    return first.passage if first else None


def _first_record(cluster: Cluster) -> Record:
    return min(cluster.records, key=lambda record: record.key)
