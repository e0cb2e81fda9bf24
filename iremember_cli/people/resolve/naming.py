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
from iremember_cli.people.resolve.cast import Cast
from iremember_cli.people.resolve.context import supports
from iremember_cli.people.resolve.groups import Group, Node, join
from iremember_cli.people.resolve.variants import place_alike

_CROWDED_BLOCK = 60  # words; a key that so many share tells nothing


class _Placed:
    """The names placed so far, found by their words and by words like them."""

    def __init__(self) -> None:
        self._by_word: dict[str, list[Node]] = defaultdict(list)
        self._by_key: dict[str, set[str]] = defaultdict(set)
        self._unkeyed: set[str] = set()

    def add(self, node: Node, name: Name) -> None:
        for word in full_words(name):
            self._by_word[word].append(node)
            self._unkeyed.add(word)

    def holding(self, name: Name) -> list[Node]:
        return min((self._by_word[word] for word in full_words(name)), key=len)

    def like(self, name: Name) -> set[Node]:
        while self._unkeyed:
            word = self._unkeyed.pop()
            for key in blocking_keys(word):
                self._by_key[key].add(word)
        per_word = []
        for word in full_words(name):
            blocks = (self._by_key[key] for key in blocking_keys(word))
            alike = {word}.union(*(block for block in blocks if len(block) <= _CROWDED_BLOCK))
            per_word.append({node for other in alike for node in self._by_word[other]})
        return set.intersection(*per_word)


def join_names(cast: Cast) -> dict[Node, list[Node]]:
    """Return the names that several people share, each with those people."""
    placed = _Placed()
    done: set[Node] = set()
    shared = {}
    unmatched = []
    named = [(node, node.name) for node in cast.nodes.values() if node.name and (node.refs or node.kind != "name")]
    for node, name in sorted(named, key=lambda item: _fullest_first(*item)):
        if _needs_placing(node, name, [other.name for other in node.group.nodes if other in done and other.name]):
            candidates = candidates_for(node, name, placed.holding(name), EXACT)
            if several := _place_exact(cast, node, candidates):
                node.shared, shared[node] = True, several
                continue
            # A name that someone bears letter for letter is not also a variant of someone else's.
            if all(other.node.group is not node.group and other.against for other in candidates):
                unmatched.append((node, name))
                if len(name.words) > 1 and node.kind != "contact":  # cards come first, and the others look for them
                    place_alike(cast, node, candidates_for(node, name, list(placed.like(name)), WEAK))
        placed.add(node, name)
        done.add(node)
    # A single word has only its context to go on, which is known once everyone has their exact names.
    # The shortest go first, so that a "Sam" who fits both Samuel and Samira is not taken by whichever comes first.
    contested: set[Group] = set()
    for node, name in sorted(unmatched, key=lambda item: (is_anchored(item[0].group), len(item[1].words[0]))):
        if len(name.words) == 1 and not any(len(other.words) > 1 for other in node.group.names):
            others = [other for other in placed.like(name) if other.group not in contested]
            if place_alike(cast, node, candidates_for(node, name, others, WEAK)) > 1 and not is_anchored(node.group):
                contested.add(node.group)
    for node, people in list(shared.items()):
        if len({person.group for person in people}) == 1:
            node.shared = False
            join(node, shared.pop(node)[0], "first_name", memory_id=first_memory(node))
    return shared


def _needs_placing(node: Node, name: Name, own: list[Name]) -> bool:
    """The owner's first name, an alias, or the nickname of someone known in full does not lead to anyone else."""
    is_settled = "owner" in node.group.kinds or node.kind == "alias" or any(other.words[1:] for other in own)
    return not (is_settled and len(full_words(name)) < 2) and not any(fit(name, it).score == EXACT for it in own)


def _fullest_first(node: Node, name: Name) -> tuple[object, ...]:
    sureness = (
        node.kind == "contact",
        node.kind != "name",
        bool(node.roles),
        bool(node.key[-1]),
        is_given_name(name.words[0]),
    )
    fullness = (len(full_words(name)), len(name.words), bool(name.title), *sureness, len(name.words[0]))
    return *(-value for value in fullness), node.key


def _place_exact(cast: Cast, node: Node, candidates: list[Candidate]) -> list[Node]:
    """Join the one person whose name holds this one. If there are several, return them."""
    open_ = [candidate for candidate in candidates if not candidate.against and may_lend(node, candidate)]
    if len(open_) > 1:
        open_ = [c for c in open_ if not node.group.roles.isdisjoint(c.node.group.roles)] or open_
    if len(open_) > 1 and node.kind == "name" and node.key[-1] and node.roles:
        # Of two Sams, "my neighbour Sam" is not the one who is called a friend.
        open_ = [c for c in open_ if not c.node.group.roles and c.node.group.standing == "known"] or open_
    if len(open_) > 1 and node.name and len(node.name.words) + bool(node.name.title) > 1:
        open_ = [c for c in open_ if c.node.name == node.name] or open_
    overruled = any("user" in candidate.against for candidate in candidates)
    if len(open_) == 1 and not is_anchored(open_[0].node.group) and open_[0].match.reason != "same_name":
        open_ = [c for c in candidates if c in open_ or (not c.against and c.node.group.standing == "known")]
    if len(open_) == 1 and not overruled:
        join(node, open_[0].node, open_[0].match.reason, memory_id=first_memory(node))
        return []
    is_only_words = len(node.group.nodes) == 1 and node.kind == "name" and not node.decided and not node.key[-1]
    if len(open_) > 1 and is_only_words and any(c.node.group.standing != "contact" for c in open_):
        return [candidate.node for candidate in open_]
    if len(open_) > 1 and node.kind == "name" and not overruled and (one := _by_elimination(cast, node, open_)):
        join(node, one.node, one.match.reason, memory_id=first_memory(node))
        return []
    if len(open_) > 1 and not overruled and _is_only_described(cast, node, open_):
        return [candidate.node for candidate in open_]
    suspect(cast, node, candidates, several=len(open_) > 1)
    return []


def _is_only_described(cast: Cast, node: Node, open_: list[Candidate]) -> bool:
    """A lone "Sam is my boss" is said of one of the Sams who write, whereas "my boss Sam" may bring in another."""
    if len(node.refs) != 1 or len(node.group.nodes) != 1 or node.decided:
        return False
    [name] = node.refs
    roles = [ref for ref in cast.by_sentence[name.passage, name.sentence] if ref.same_as == name.id]
    is_described = any(role.start > name.stop and not role.marks & TAG for role in roles)
    return is_described and all("account" in candidate.node.group.kinds for candidate in open_)


def _by_elimination(cast: Cast, node: Node, open_: list[Candidate]) -> Candidate | None:
    """Of two Sams, "my neighbour Sam" is the one whom alone the same days speak of, or who alone is addressed so."""
    telling = [c for c in open_ if {"addressed", "same_day"} & set(supports(cast, node.group, c.node.group))]
    others_unused = all(not c.node.group.refs for c in open_ if c not in telling)
    return telling[0] if len(telling) == 1 and not others_unused else None
