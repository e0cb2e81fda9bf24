"""What a sentence says of its own references: that two of them are one person."""

from collections.abc import Sequence
from itertools import pairwise

from iremember_cli.lang.role_kinds import FAMILY, KINDS
from iremember_cli.lang.tokens import Token
from iremember_cli.lang.vocabulary import anywhere, as_written
from iremember_cli.people import thresholds
from iremember_cli.people.mentions.placed import Placed, gap_after, gap_before, is_closed, is_governed, opens
from iremember_cli.people.mentions.reference import (
    CALL,
    DESCRIBED,
    FORMER,
    LISTENER,
    NEW,
    POSSESSOR,
    SPEAKER,
    TAG,
    THE,
    TIED,
    Reference,
)
from iremember_cli.people.mentions.text import Text
from iremember_cli.people.names.forms import name_of
from iremember_cli.people.names.match import WEAK, compare

_ASIDES = (",", "(", "—", ":", "=")
_BONDS = ("cousin", "colleague", "neighbour", "client", "housemate", "business_partner")


def tie(a: Reference, b: Reference) -> None:
    """A role points to its name, and a later name to the earlier."""
    source, target = (a, b) if a.kind == "role" and b.kind == "name" else (b, a)
    if source.same_as or {_gender(a), _gender(b)} == {"f", "m"}:
        return
    source.same_as = target.id
    source.marks |= TIED
    target.marks |= TIED
    target.gender = target.gender or source.gender


def _gender(ref: Reference) -> str | None:
    return name_of(ref.key).gender if ref.kind == "name" else ref.gender


def tie_neighbours(text: Text, placed: Sequence[Placed]) -> None:
    """`placed` are names and roles in order, a role's extent including its possessor."""
    people = [item for item in placed if not item.ref.marks & POSSESSOR]
    starts = {item.first for item in people}
    all_starts = {item.first for item in placed}
    _tie_successor(text, people)
    for position, (a, b) in enumerate(pairwise(people)):
        if a.first == 0 and (a.ref.kind, b.ref.kind) == ("name", "role") and text.before("and_is", b.first):
            if _is_a_bond(b.ref, beside=False):
                tie(a.ref, b.ref)
            continue
        if a.last > b.first or (a.ref.kind == b.ref.kind == "role"):
            continue
        listed = _list_goes_on(text, b, starts) or (position > 0 and _listed(text, people[position - 1], a))
        if a.ref.kind == b.ref.kind:
            same = _other_name(text, a, b)
        elif a.ref.kind == "role":
            same = _is_a_bond(a.ref, beside=a.last == b.first) and _role_then_name(text, a, b, listed)
        else:
            # In "Sam, my uncle Joe's lodger" the uncle is Joe.
            spoken_for = not gap_before(text, b.last) and b.last in all_starts
            bond = _is_a_bond(b.ref, beside=a.last == b.first)
            same = bond and not spoken_for and _name_then_role(text, a, b, listed)
        if same:
            tie(a.ref, b.ref)
            a.ref.marks |= DESCRIBED * (a.ref.id == b.ref.same_as and _linked_by(text, "is", a, b))


def _tie_successor(text: Text, people: Sequence[Placed]) -> None:
    """ "Sam took over from Joe as my boss" is said of Sam."""
    if len(people) < 2 or people[0].ref.kind != "name":
        return
    verb = next((index for index in range(people[0].last, people[1].first) if text.at("takes_over", index)), None)
    for item in people[1:] if verb else ():
        is_mine = item.ref.kind == "role" and item.ref.possessor == SPEAKER and not item.ref.marks & (TAG | THE)
        if is_mine and (text.before("as", item.first) or text.before("that_is", item.first)):
            tie(people[0].ref, item.ref)


def _is_a_bond(role: Reference, *, beside: bool) -> bool:
    """ "Sam is a colleague" says what Sam is to the speaker; "Sam is a teacher" and "a great dad" do not."""
    relation = KINDS[role.key].relation
    if role.marks & TAG:
        return relation == "friend" or role.key in _BONDS
    if role.marks & THE:
        return relation not in {*FAMILY, "partner"} and (beside or relation != "other" or bool(role.marks & NEW))
    return True


def _listed(text: Text, a: Placed, b: Placed) -> bool:
    return a.last == b.first and gap_before(text, b.first) == "," and not a.ref.marks & TIED


def _list_goes_on(text: Text, item: Placed, starts: set[int]) -> bool:
    gap, joined = gap_before(text, item.last), text.tokens[item.last].key in anywhere("and")
    following = item.last + joined
    is_someone = following in starts or text.at("myself", following) or (joined and text.tokens[following].capital)
    return (joined and not gap) or (gap == "," and bool(is_someone))


def _linked_by(text: Text, key: str, a: Placed, b: Placed) -> bool:
    between = text.tokens[a.last : b.first]
    unbroken = not any(token.after_stop for token in text.tokens[a.last + 1 : b.first + 1])
    says_so = anywhere(key).holds(between) or anywhere(key).holds(_without_adverbs(between))
    return unbroken and gap_after(text, a) in ("", ",", "'", "(") and says_so


def _without_adverbs(tokens: list[Token]) -> list[Token]:
    if len(tokens) > thresholds.LONGEST_ASIDE:
        return tokens
    skipped = {i + offset for i in range(len(tokens)) for offset in range(anywhere("adverbs").at(tokens, i))}
    return [token for index, token in enumerate(tokens) if index not in skipped]


def _other_name(text: Text, a: Placed, b: Placed) -> bool:
    if a.last < b.first:
        return _linked_by(text, "also_called", a, b) and gap_before(text, b.last) != "'"
    first, second = name_of(a.ref.key), name_of(b.ref.key)
    bracketed = gap_after(text, a) == "(" and ")" in gap_before(text, b.last)
    return bracketed and compare(first.words[0], second.words[0]).score >= WEAK


def _role_then_name(text: Text, role: Placed, name: Placed, listed: bool) -> bool:
    if role.ref.marks & CALL and role.ref.key in ("mother", "father") and role.last == name.first:
        return False
    # In "my sister is Tom's boss" and "I told my boss Tom's idea" the name only owns something.
    owns = gap_before(text, name.last) == "'" and (role.last < name.first or bool(gap_before(text, name.first)))
    if role.last < name.first:
        return not owns and (_linked_by(text, "called", role, name) or _linked_by(text, "also_called", role, name))
    gap = gap_before(text, name.first)
    if not gap:
        # The token of "and-Salma" starts before the name does.
        return name.ref.start == text.tokens[name.first].start
    return gap in _ASIDES and not owns and not listed and is_closed(text, name) and not role.ref.marks & CALL


def _name_then_role(text: Text, name: Placed, role: Placed, listed: bool) -> bool:
    if role.ref.marks & CALL or gap_before(text, role.last) == "'":
        return False
    if name.last < role.first:
        if _linked_by(text, "is_no_longer", name, role):
            role.ref.marks |= FORMER
            return True
        asks = "?" in text.tokens[-1].gap and not gap_before(text, role.last).strip("?")
        return (_linked_by(text, "is", name, role) and not asks) or (_after_origin(text, name, role) and not listed)
    gap = gap_after(text, name)
    if not gap:
        whole = role.ref.start <= text.tokens[role.first].start
        described = role.ref.marks & THE or (role.ref.marks & TAG and role.ref.possessor)
        if text.tokens[role.first].caseless:
            # After a verb, Arabic puts its subject and then its object: "visited Karim my-brother".
            attached = name.ref.start > text.tokens[name.first].start
            is_object = attached or is_governed(text, name) or _after_own_verb(text, name)
            return whole and (opens(text, name.first) or is_object or bool(text.before("is", name.first)))
        introduced = role.ref.possessor == LISTENER and text.before("i_am", name.first)
        return whole and bool(described or introduced or is_closed(text, role))
    greeted = bool(text.before("greetings", name.first))
    ends = is_closed(text, role) or _closes_soon(text, role) or (name.first > 0 and gap != ":")
    return gap in _ASIDES and not listed and not greeted and ends


def _after_own_verb(text: Text, name: Placed) -> bool:
    """ "I-found Karim my-brother". The ending for "I" is also the one for "she", so the name must be a man's."""
    endings = tuple(as_written("own_verb_endings"))
    return name.first > 0 and _gender(name.ref) == "m" and text.tokens[name.first - 1].text.endswith(endings)


def _after_origin(text: Text, name: Placed, role: Placed) -> bool:
    """ "Sam from the second floor, my new boss, ...", where the sentence has only begun."""
    between = range(name.last, role.first)
    plain = len(between) <= thresholds.LONGEST_ORIGIN and not any(
        gap_before(text, index).strip("'-") for index in between
    )
    set_off = gap_before(text, role.first) == gap_before(text, role.last) == ","
    return name.first == 0 and plain and set_off and bool(text.at("belongs_to", name.last))


def _closes_soon(text: Text, role: Placed) -> bool:
    """ "Sam, my boss of six years, ...", but not "Sam, my boss is awful, ..."."""
    rest = range(role.last + 1, min(role.last + thresholds.LONGEST_ASIDE, len(text.tokens)))
    return bool(text.at("role_goes_on", role.last)) and any(
        gap_before(text, index)[:1] in (",", ")", "—") for index in rest
    )
