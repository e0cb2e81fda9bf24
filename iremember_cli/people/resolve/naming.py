"""The second tier: names. Each is matched against the fuller names placed before it, never against all of them.

Invariant: a name joins a person only as their single candidate, with nothing against it. A name that fits several
people joins none of them, and each of its uses is decided on its own.
"""

from collections import defaultdict

from iremember_cli.lang.given_names import is_given_name
from iremember_cli.people.mentions.reference import TAG
from iremember_cli.people.names.fit import EXACT, fit
from iremember_cli.people.names.forms import Name
from iremember_cli.people.names.match import WEAK, blocking_keys
from iremember_cli.people.resolve.candidates import (
    Candidate,
    candidates_for,
    first_memory,
    full_words,
    is_anchored,
    may_lend,
    suspect,
)
from iremember_cli.people.resolve.context import supports
from iremember_cli.people.resolve.observations import Observations
from iremember_cli.people.resolve.records import Cluster, Record, join
from iremember_cli.people.resolve.variants import place_alike

_CROWDED_BLOCK = 60  # words; a key that so many share tells nothing


class _Placed:
    """The names placed so far, found by their words and by words like them."""

    def __init__(self) -> None:
        self._by_word: dict[str, list[Record]] = defaultdict(list)
        self._by_key: dict[str, set[str]] = defaultdict(set)
        self._unkeyed: set[str] = set()

    def add(self, record: Record, name: Name) -> None:
        for word in full_words(name):
            self._by_word[word].append(record)
            self._unkeyed.add(word)

    def holding(self, name: Name) -> list[Record]:
        return min((self._by_word[word] for word in full_words(name)), key=len)

    def like(self, name: Name) -> set[Record]:
        while self._unkeyed:
            word = self._unkeyed.pop()
            for key in blocking_keys(word):
                self._by_key[key].add(word)
        per_word = []
        for word in full_words(name):
            blocks = (self._by_key[key] for key in blocking_keys(word))
            alike = {word}.union(*(block for block in blocks if len(block) <= _CROWDED_BLOCK))
            per_word.append({record for other in alike for record in self._by_word[other]})
        return set.intersection(*per_word)


def join_names(seen: Observations) -> dict[Record, list[Record]]:
    """Return the names that several people share, each with those people."""
    placed = _Placed()
    done: set[Record] = set()
    shared = {}
    unmatched = []
    named = [
        (record, record.name)
        for record in seen.records.values()
        if record.name and (record.refs or record.kind != "name")
    ]
    for record, name in sorted(named, key=lambda item: _fullest_first(*item)):
        if _needs_placing(
            record, name, [other.name for other in record.cluster.records if other in done and other.name]
        ):
            candidates = candidates_for(record, name, placed.holding(name), EXACT)
            if several := _place_exact(seen, record, candidates):
                record.shared, shared[record] = True, several
                continue
            # A name that someone bears letter for letter is not also a variant of someone else's.
            if all(other.record.cluster is not record.cluster and other.against for other in candidates):
                unmatched.append((record, name))
                if len(name.words) > 1 and record.kind != "contact":  # cards come first, and the others look for them
                    place_alike(seen, record, candidates_for(record, name, list(placed.like(name)), WEAK))
        placed.add(record, name)
        done.add(record)
    # A single word has only its context to go on, which is known once everyone has their exact names.
    # The shortest go first, so that a "Sam" who fits both Samuel and Samira is not taken by whichever comes first.
    contested: set[Cluster] = set()
    for record, name in sorted(unmatched, key=lambda item: (is_anchored(item[0].cluster), len(item[1].words[0]))):
        if len(name.words) == 1 and not any(len(other.words) > 1 for other in record.cluster.names):
            others = [other for other in placed.like(name) if other.cluster not in contested]
            if place_alike(seen, record, candidates_for(record, name, others, WEAK)) > 1 and not is_anchored(
                record.cluster
            ):
                contested.add(record.cluster)
    for record, people in list(shared.items()):
        if len({person.cluster for person in people}) == 1:
            record.shared = False
            join(record, shared.pop(record)[0], "first_name", memory_id=first_memory(record))
    return shared


def _needs_placing(record: Record, name: Name, own: list[Name]) -> bool:
    """The owner's first name, an alias, or the nickname of someone known in full does not lead to anyone else."""
    is_settled = "owner" in record.cluster.kinds or record.kind == "alias" or any(other.words[1:] for other in own)
    return not (is_settled and len(full_words(name)) < 2) and not any(fit(name, it).score == EXACT for it in own)


def _fullest_first(record: Record, name: Name) -> tuple[object, ...]:
    sureness = (
        record.kind == "contact",
        record.kind != "name",
        bool(record.roles),
        bool(record.key[-1]),
        is_given_name(name.words[0]),
    )
    fullness = (len(full_words(name)), len(name.words), bool(name.title), *sureness, len(name.words[0]))
    return *(-value for value in fullness), record.key


def _place_exact(seen: Observations, record: Record, candidates: list[Candidate]) -> list[Record]:
    """Join the one person whose name holds this one. If there are several, return them."""
    open_ = [candidate for candidate in candidates if not candidate.against and may_lend(record, candidate)]
    if len(open_) > 1:
        open_ = [c for c in open_ if not record.cluster.roles.isdisjoint(c.record.cluster.roles)] or open_
    if len(open_) > 1 and record.kind == "name" and record.key[-1] and record.roles:
        # Of two Sams, "my neighbour Sam" is not the one who is called a friend.
        open_ = [c for c in open_ if not c.record.cluster.roles and c.record.cluster.standing == "known"] or open_
    if len(open_) > 1 and record.name and len(record.name.words) + bool(record.name.title) > 1:
        open_ = [c for c in open_ if c.record.name == record.name] or open_
    overruled = any("user" in candidate.against for candidate in candidates)
    if len(open_) == 1 and not is_anchored(open_[0].record.cluster) and open_[0].match.reason != "same_name":
        open_ = [c for c in candidates if c in open_ or (not c.against and c.record.cluster.standing == "known")]
    if len(open_) == 1 and not overruled:
        join(record, open_[0].record, open_[0].match.reason, memory_id=first_memory(record))
        return []
    is_only_words = (
        len(record.cluster.records) == 1 and record.kind == "name" and not record.decided and not record.key[-1]
    )
    if len(open_) > 1 and is_only_words and any(c.record.cluster.standing != "contact" for c in open_):
        return [candidate.record for candidate in open_]
    if len(open_) > 1 and record.kind == "name" and not overruled and (one := _by_elimination(seen, record, open_)):
        join(record, one.record, one.match.reason, memory_id=first_memory(record))
        return []
    if len(open_) > 1 and not overruled and _is_only_described(seen, record, open_):
        return [candidate.record for candidate in open_]
    suspect(seen, record, candidates, several=len(open_) > 1)
    return []


def _is_only_described(seen: Observations, record: Record, open_: list[Candidate]) -> bool:
    """A lone "Sam is my boss" is said of one of the Sams who write, whereas "my boss Sam" may bring in another."""
    if len(record.refs) != 1 or len(record.cluster.records) != 1 or record.decided:
        return False
    [name] = record.refs
    roles = [ref for ref in seen.by_sentence[name.passage, name.sentence] if ref.same_as == name.id]
    is_described = any(role.start > name.stop and not role.marks & TAG for role in roles)
    return is_described and all("account" in candidate.record.cluster.kinds for candidate in open_)


def _by_elimination(seen: Observations, record: Record, open_: list[Candidate]) -> Candidate | None:
    """Of two Sams, "my neighbour Sam" is the one whom alone the same days speak of, or who alone is addressed so."""
    telling = [c for c in open_ if {"addressed", "same_day"} & set(supports(seen, record.cluster, c.record.cluster))]
    others_unused = all(not c.record.cluster.refs for c in open_ if c not in telling)
    return telling[0] if len(telling) == 1 and not others_unused else None
