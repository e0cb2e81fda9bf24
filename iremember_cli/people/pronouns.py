"""Whom a pronoun means: the scorer chooses among those spoken of earlier in its passage, or nobody."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from math import log, log1p

from iremember_cli.people import thresholds
from iremember_cli.people.mentions.reference import (
    ADDRESS,
    BEARING,
    DOUBTED,
    FAINT,
    GENITIVE,
    GOVERNED,
    IMPLIED,
    LISTED,
    MET,
    OPENING,
    POSSESSOR,
    SELF,
    STRONG,
    TAG,
    TRAIT,
    UNLISTED,
    UNSPOKEN,
    Reference,
)
from iremember_cli.people.names.forms import name_of
from iremember_cli.people.resolve.scorer import Choice, Features, Scorer

_KINDS = {"faint": FAINT, "doubted": DOUBTED, "implied": IMPLIED, "unlisted": UNLISTED, "unspoken": UNSPOKEN}
_SENTENCES = {"bearing": BEARING, "strong_bearing": STRONG, "of_character": TRAIT, "of_a_meeting": MET}
_POSITIONS = {
    "opens_sentence": OPENING,
    "after_preposition": GOVERNED,
    "in_a_list": LISTED,
    "owns": POSSESSOR | GENITIVE,
}


def antecedent(
    scorer: Scorer,
    pronoun: Reference,
    earlier: Sequence[Reference],
    genders: Mapping[str, str | None],
    present: Collection[str | None],
) -> str | None:
    """`earlier` are the passage's references before it; `present` are those talking, who are never "he" or "she"."""
    latest_first: dict[str | None, list[Reference]] = defaultdict(list)
    for ref in reversed(earlier):
        if ref.step < pronoun.step - thresholds.PRONOUN_REACH:
            break
        is_talking = ref.marks & (ADDRESS | SELF | TAG) or (ref.person_id and ref.person_id in present)
        says_nothing = not ref.person_id and ref.kind == "pronoun" and ref.marks & (DOUBTED | IMPLIED | UNSPOKEN)
        if not is_talking and not says_nothing and {pronoun.gender, _gender(ref, genders)} != {"f", "m"}:
            latest_first[ref.person_id].append(ref)
    order = list(latest_first)
    people = [person for person in order if person]
    if not people:
        return None
    theirs = [
        _of_candidate(pronoun, latest_first[person], _since(person, latest_first, pronoun), genders)
        for person in people
    ]
    nobody: Features = {"nobody": 1, "no_gender": not pronoun.gender}
    nobody |= {name: 1 for name, mark in _KINDS.items() if pronoun.marks & mark}
    nobody["only_an_ending"] = bool(pronoun.gender and pronoun.marks & IMPLIED)
    unsure = "_unsure" * bool(pronoun.marks & (DOUBTED | IMPLIED | UNSPOKEN))
    nobody |= {name + unsure: 1 for name, mark in _SENTENCES.items() if pronoun.marks & mark}
    nobody["doubted_subject"] = bool(pronoun.gender) and pronoun.marks & (DOUBTED | OPENING) == DOUBTED | OPENING
    for ref in latest_first[None][:1]:
        nobody["unlinked_pronoun" if ref.kind == "pronoun" else "stranger"] = 1 / (1 + pronoun.sentence - ref.sentence)
        nobody["stranger_is_nearest"] = order[0] is None and ref.kind != "pronoun"
        nobody["stranger_opens"] = nobody["stranger_is_nearest"] and bool(ref.marks & OPENING)
    chance, person = max(zip(scorer.chances(Choice("pronoun", pronoun, people, theirs, nobody)), people, strict=True))
    return person if chance >= thresholds.LINK_PRONOUN else None


def _since(person: str, latest_first: Mapping[str | None, list[Reference]], pronoun: Reference) -> int:
    """How many others were spoken of since. Within an earlier sentence the order says nothing."""
    last = latest_first[person][0]
    others = (refs[0] for refs in latest_first.values())
    if last.sentence == pronoun.sentence:
        return sum(other.sentence == last.sentence and other.start > last.start for other in others)
    return sum(other.sentence > last.sentence for other in others)


def _of_candidate(pronoun: Reference, refs: list[Reference], place: int, genders: Mapping[str, str | None]) -> Features:
    """`refs` are theirs, the latest first, and `place` is how many others were spoken of since."""
    last = refs[0]
    gap = pronoun.sentence - last.sentence
    found: Features = {
        "sentences_back": log1p(gap),
        "same_sentence": not gap,
        "others_since": log1p(place),
        "times_in_passage": log(len(refs)),
        "was_pronoun": last.kind == "pronoun",
        "same_gender": bool(pronoun.gender and _gender(last, genders)),
        "bore_on_them": bool(last.marks & BEARING and pronoun.marks & BEARING),
        "same_writer": last.account_id == pronoun.account_id,
        "anothers_relative": last.kind == "role" and last.possessor > 0,
    }
    in_sentence = [ref for ref in refs if ref.sentence == last.sentence]
    for name, marks in _POSITIONS.items():
        found[name] = bool(in_sentence[-1].marks & marks)
    return found


def _gender(ref: Reference, genders: Mapping[str, str | None]) -> str | None:
    known = genders.get(ref.person_id or "")
    return known or (name_of(ref.key).gender if ref.kind == "name" else None) or ref.gender
