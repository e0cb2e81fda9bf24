"""What the wording of the owner's memories and chats suggests about someone's role."""

from collections import defaultdict
from collections.abc import Set
from functools import cached_property

from iremember_cli.lang.role_kinds import KINDS
from iremember_cli.people.mentions.reference import ADDRESS, CALL, Reference
from iremember_cli.people.resolve.observations import Observations
from iremember_cli.people.resolve.records import Cluster
from iremember_cli.store import cues
from iremember_cli.store.cipher import Connection

_DAYS_OF_HINTS = 2
# By relation: the hints of lang/*/relations.toml that their own chat would hold, and who would be in a group with them.
_HINTS = {"partner": "partner", "housemate": "housemate", "business_partner": "colleague"}
_CIRCLES = {"sibling": {"parent", "sibling"}, "business_partner": {"colleague"}}


class RoleHints:
    def __init__(self, seen: Observations, db: Connection) -> None:
        self._seen, self._db = seen, db

    def called(self, role: str) -> list[Reference]:
        """The one name in each memory that uses the role's word loosely: "Sam cooked, best boyfriend ever"."""
        is_partner = KINDS[role].relation == "partner"
        words = [key for key, kind in KINDS.items() if key == role or (is_partner and kind.relation == "partner")]
        return [ref for word in words for ref in self._cued.get(cues.CALLED + word, ())]

    def break_ups(self) -> list[Reference]:
        return self._cued.get(cues.BREAK_UP, [])

    def chats_suggest(self, person: Cluster, relation: str) -> bool:
        partners = self._seen.partners
        direct = {thread for thread in person.threads if thread in partners and partners[thread].cluster is person}
        if relation in _CIRCLES and self._hold_someone(person.threads - partners.keys(), _CIRCLES[relation]):
            return True
        if relation in _HINTS:
            return bool(direct) and cues.days_hinting(self._db, direct, _HINTS[relation]) >= _DAYS_OF_HINTS
        # A plain "Mum" is shared by siblings. A child says it too, but not the parent who answers.
        calls = [ref for thread in direct for ref in self._parents_called[thread]]
        if relation == "sibling":
            return any(not ref.marks & ADDRESS for ref in calls)
        return relation == "child" and {self._seen.speaker(ref).cluster for ref in calls} == {person}

    def _hold_someone(self, threads: Set[int], relations: Set[str]) -> bool:
        members = (record.cluster for thread in threads for record in self._seen.members[thread])
        return any(KINDS[role].relation in relations for member in members for role in member.roles)

    @cached_property
    def _cued(self) -> dict[str, list[Reference]]:
        """By cue, the reference in each of the owner's memories that speaks of one person alone."""
        its_cues = defaultdict(list)
        for memory_id, cue in cues.of_relations(self._db):
            its_cues[memory_id].append(cue)
        its_refs = defaultdict(list)
        for ref in self._seen.refs.values():
            if ref.memory_id in its_cues and self._seen.speaker(ref).cluster is self._seen.owner.cluster:
                its_refs[ref.memory_id].append(ref)
        found = defaultdict(list)
        for memory_id, refs in its_refs.items():
            for cue in its_cues[memory_id] if len({ref.key for ref in refs}) == 1 else ():
                found[cue].append(refs[0])
        return found

    @cached_property
    def _parents_called(self) -> dict[int, list[Reference]]:
        found = defaultdict(list)
        for ref in self._seen.refs.values():
            if ref.marks & CALL and ref.key in ("mother", "father"):
                found[ref.thread_id].append(ref)
        return found
