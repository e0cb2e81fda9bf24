"""A pronoun means the one person it can mean in the nearest sentence that offers anyone, or else nobody."""

from collections.abc import Collection, Mapping, Sequence

from iremember_cli.people.mentions.reference import ADDRESS, FAINT, GENITIVE, POSSESSOR, SELF, TAG, Reference
from iremember_cli.people.names.forms import name_of

_REACH = 4  # memories back
_FAINT_REACH = 2


def antecedent(
    pronoun: Reference, earlier: Sequence[Reference], genders: Mapping[str, str | None], present: Collection[str | None]
) -> str | None:
    """`earlier` are the passage's references before it; `present` are those talking, who are never "he" or "she"."""
    reach = _FAINT_REACH if pronoun.marks & FAINT else _REACH
    nearest: list[Reference] = []
    for ref in reversed(earlier):
        if ref.step < pronoun.step - reach or (nearest and ref.sentence != nearest[0].sentence):
            break
        if _could_mean(pronoun, ref, genders) and not (ref.person_id and ref.person_id in present):
            nearest.append(ref)
    # "Liz's husband" is about the husband.
    main = [ref for ref in nearest if not ref.marks & POSSESSOR] or nearest
    if len(main) > 1 and main[-1].start == 0 and all(_is_aside(ref, main[-1]) for ref in main[:-1]):
        # "Sam came with his father. He..." stays with Sam, while "Sam came with Joe. He..." could be either.
        main = main[-1:] if main[-1].step < pronoun.step else main
    if pronoun.gender:
        certain = [ref for ref in main if _gender(ref, genders) == pronoun.gender]
        main = certain if certain and all(ref.kind == "stranger" for ref in main if ref not in certain) else main
    people = {ref.person_id for ref in main}
    return people.pop() if len(people) == 1 else None


def _is_aside(ref: Reference, subject: Reference) -> bool:
    return (
        ref.kind == "stranger" or ref.possessor > 0 or bool(ref.marks & GENITIVE) or ref.person_id == subject.person_id
    )


def _could_mean(pronoun: Reference, ref: Reference, genders: Mapping[str, str | None]) -> bool:
    if ref.marks & (ADDRESS | SELF | TAG) or (ref.kind == "pronoun" and ref.marks & FAINT and not ref.person_id):
        return False
    return {pronoun.gender, _gender(ref, genders)} != {"f", "m"}


def _gender(ref: Reference, genders: Mapping[str, str | None]) -> str | None:
    known = genders.get(ref.person_id or "")
    return known or (name_of(ref.key).gender if ref.kind == "name" else None) or ref.gender
