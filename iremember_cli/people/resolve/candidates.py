"""Blocking: the few people worth scoring for a record, found by name, by role or by what surrounds its uses."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from iremember_cli.lang.role_kinds import KINDS, roles_through
from iremember_cli.people import thresholds
from iremember_cli.people.mentions.reference import ADDRESS, CALL, NAMING, SELF, TRAILING
from iremember_cli.people.names.fit import EXACT, fit
from iremember_cli.people.names.forms import Name
from iremember_cli.people.names.match import WEAK, blocking_keys
from iremember_cli.people.resolve.observations import Observations
from iremember_cli.people.resolve.records import Cluster, Record, most_present


class NameIndex:
    """Records by the words of their names, and by words like them."""

    def __init__(self) -> None:
        self._by_word: dict[str, list[Record]] = defaultdict(list)
        self._by_key: dict[str, set[str]] = defaultdict(set)
        self._unkeyed: set[str] = set()

    def add(self, record: Record, name: Name) -> None:
        for word in name.full_words:
            self._by_word[word].append(record)
            self._unkeyed.add(word)

    def bearing(self, name: Name) -> list[Record]:
        """Those whose name holds this one word for word."""
        holding: list[Record] = min((self._by_word[word] for word in name.full_words), key=len, default=[])
        return [record for record in holding if record.name and fit(name, record.name).score == EXACT]

    def is_a_family_name(self, name: Name) -> bool:
        """Whether it is a lone surname that several first names go with, so that "Mrs Okafor" may be yet another."""
        bearers = (it.name for it in self._by_word[name.words[0]] if it.name and it.name.words[0] != name.words[0])
        return not name.words[1:] and len({it.words[0][0] for it in bearers}) > 1

    def like(self, name: Name) -> list[Record]:
        """Those of whose name it may be another spelling, a nickname or a short form; or the reverse."""
        while self._unkeyed:
            word = self._unkeyed.pop()
            for key in blocking_keys(word):
                self._by_key[key].add(word)
        per_word = []
        for word in name.full_words:
            blocks = (self._by_key[key] for key in blocking_keys(word))
            alike = {word}.union(*(block for block in blocks if len(block) <= thresholds.CROWDED_BLOCK))
            per_word.append({record for other in alike for record in self._by_word[other]})
        found = set.intersection(*per_word) if per_word else set()
        return [it for it in found if it.name and max(fit(name, it.name), fit(it.name, name)).score >= WEAK]


class RoleIndex:
    """Records by the relation to the owner that their roles express."""

    def __init__(self, seen: Observations) -> None:
        self._seen = seen
        self._by_relation: dict[str, list[Record]] = defaultdict(list)
        self._found: dict[tuple[str, frozenset[str] | None], list[Record]] = {}
        for record in seen.records.values():
            for role in record.roles if record.refs or record.kind != "role" else ():
                self._by_relation[KINDS[role].relation].append(record)

    def sharing_a_role(self, cluster: Cluster) -> Iterator[Record]:
        """Those who are something of the kind to the owner."""
        roles = set(cluster.roles)
        for term in cluster.terms:
            if not self._seen.is_owner(term.possessor):
                through = roles_through(term.possessor.cluster.roles, term.role)
                is_call = any(ref.marks & CALL for ref in term.refs)
                may_be_shared = KINDS[term.role].holders != "many" and KINDS[term.role].relation != "partner"
                roles |= through | ({term.role} if is_call or may_be_shared else set())
                yield from [self._seen.owner] * (is_call or bool(through))
        for relation in {KINDS[role].relation for role in roles}:
            alike = self._by_relation[relation]
            is_loose = relation in ("other", "relative") or len(alike) > thresholds.MOST_CANDIDATES
            wanted = relation, frozenset(roles) if is_loose else None
            if wanted not in self._found:
                self._found[wanted] = most_present(record for record in alike if not is_loose or record.roles & roles)
            yield from self._found[wanted]


def stated_holders(cluster: Cluster) -> Iterator[Record]:
    """Those said to hold its roles, now or at another time."""
    return (holder for term in cluster.terms for holder in term.near_holders)


def addressed(seen: Observations, cluster: Cluster) -> list[Record]:
    """Whom its uses are said to, or introduce."""
    found: Counter[Record] = Counter()
    for ref in cluster.sample:
        if ref.marks & SELF:
            found[seen.speaker(ref)] += 1
        elif ref.marks & (ADDRESS | TRAILING) and ref.kind == "name":
            listener = seen.listener(ref)
            found.update([listener] if listener else most_present(seen.members[ref.thread_id]))
    return _most_often(found)


def beside(seen: Observations, cluster: Cluster) -> list[Record]:
    """For a role, or in talk of names, who is named right beside its uses."""
    uses = (ref for ref in cluster.sample if ref.kind == "role" or ref.marks & NAMING)
    near = (it for ref in uses for it in seen.by_passage[ref.passage] if it.is_near(ref))
    return _most_often(Counter(it.means for it in near if it.means))


def _most_often(found: Counter[Record]) -> list[Record]:
    return sorted(found, key=lambda record: (-found[record], record.key))[: thresholds.MOST_CANDIDATES]
