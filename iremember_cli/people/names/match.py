"""Whether two single words could be the same given name or surname, in any script.

A score of STRONG or more may merge, given a single candidate, agreeing context and nothing against it. From WEAK up
to STRONG a pair is for review only. Below WEAK it is no evidence. An initial is always weak and has no blocking keys:
compare it once the rest of the name has matched.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii
from rapidfuzz.distance import OSA

from iremember_cli.lang.given_names import GivenName, lexicon, names_nicknamed, names_respelt, names_spelt
from iremember_cli.lang.spelling import (
    arabic_sound,
    bare,
    outline,
    plain,
    script_of,
    skeletons,
    sound,
)
from iremember_cli.people.names.gender import gender_of
from iremember_cli.people.names.scripts import likeness

STRONG = 0.8
WEAK = 0.5
LONGEST_NAME = 40


class NameMatch(NamedTuple):
    """reason: same, spelling, script, nickname, short_form, typo, initial; or gender, distinct, unrelated."""

    score: float
    reason: str


_UNRELATED = NameMatch(0.0, "unrelated")
_OTHER_GENDER = NameMatch(0.1, "gender")
_DISTINCT = NameMatch(0.2, "distinct")


@lru_cache(maxsize=65536)
def compare(a: str, b: str) -> NameMatch:
    short, long = sorted((plain(a), plain(b)), key=lambda word: (len(word), word))
    if not short or len(long) > LONGEST_NAME:
        return _UNRELATED
    if _numbered_apart(a, b):
        return _DISTINCT
    if len(short) == 1 and (short.isascii() or script_of(short)):
        return NameMatch(0.55, "initial") if _initial(short) == _initial(long) else _UNRELATED
    if short == long:
        return NameMatch(1.0, "same")
    if match := _as_listed(short, long):
        return match
    if bare(a) == bare(b):
        return NameMatch(0.85, "spelling")
    return max(_evidence(short, long), default=_UNRELATED)


@lru_cache(maxsize=65536)
def blocking_keys(word: str) -> frozenset[str]:
    """Compare only words that share a key: nearly every pair that scores WEAK or more does, initials apart."""
    letters = plain(word)
    if len(letters) > LONGEST_NAME or not letters or (len(letters) == 1 and letters.isascii()):
        return frozenset()
    names = names_respelt(letters) | names_nicknamed(letters)
    keys = {f"name:{spelling}" for name in names for spelling in name.spellings[:1]}
    keys |= {f"consonants:{skeleton}" for form in (letters, bare(word)) for skeleton in skeletons(form)}
    if names_spelt(letters) or _is_doubled(letters):
        keys.add(f"syllable:{arabic_sound(letters)[:2]}")
    for spelling in _spellings(letters):
        keys |= {f"start:{arabic_sound(spelling)[:3]}", f"ends:{spelling[0]}{spelling[-3:]}"}
    return frozenset(keys)


def _numbered_apart(a: str, b: str) -> bool:
    """Sara2 and Sara3, user123 and user124."""
    numbers = [word[len(word.rstrip("0123456789")) :] for word in (a, b)]
    return all(numbers) and numbers[0] != numbers[1]


def _initial(word: str) -> str:
    return word[0] if word.isascii() else anyascii(word).lower().strip("`'")[:1].replace("q", "k")


def _as_listed(a: str, b: str) -> NameMatch | None:
    """The verdict of the name lists, when they know both words."""
    names_a, names_b = names_spelt(a), names_spelt(b)
    if names_a & names_b:
        return NameMatch(0.95, "spelling" if a.isascii() == b.isascii() else "script")
    for nickname, full in ((a, b), (b, a)):
        if names_nicknamed(nickname) & names_respelt(full):
            # Harry may be a Henry, or simply Harry.
            return NameMatch(0.65 if names_spelt(nickname) else 0.85, "nickname")
    if names_a and names_b:
        if {gender_of(a), gender_of(b)} == {"f", "m"}:
            return _OTHER_GENDER
        alike = sound(a) == sound(b) or (not all(name.arabic for name in names_a | names_b) and _across(a, b) >= STRONG)
        return NameMatch(0.6, "spelling") if alike else _DISTINCT
    if not names_a and not names_b and names_nicknamed(a) & names_nicknamed(b):
        return NameMatch(0.8 if sound(b).startswith(sound(a)) else 0.55, "nickname")
    return None


def _evidence(a: str, b: str) -> Iterator[NameMatch]:
    if script_of(a) != script_of(b):
        yield NameMatch(round(min(_across(a, b), 0.9), 2), "script")
    pairs = [(x, y) for x in _spellings(a) for y in _spellings(b) if script_of(x) == script_of(y)]
    for x, y in pairs:
        match = _by_letters(*sorted((x, y), key=len))
        # A listed spelling stands in for a word a little less surely than the word itself.
        yield match if (x, y) == (a, b) else NameMatch(min(match.score, 0.85), match.reason)


def _spellings(word: str) -> set[str]:
    """The word, and its listed spellings in other scripts."""
    listed = (spelling for name in names_spelt(word) for spelling in name.spellings)
    return {word, *(spelling for spelling in listed if script_of(spelling) != script_of(word))}


def _across(a: str, b: str) -> float:
    latin, native = (a, b) if a.isascii() else (b, a)
    script = script_of(native)
    if script is None or not latin.isascii():
        return 0.0
    return max(likeness(latin, form, script) for form in {native, bare(native)})


def _by_letters(short: str, long: str) -> NameMatch:
    """Two words of one script, of which the lists know one at most."""
    if sound(short) == sound(long) and not _is_feminine_of(long, short):
        return NameMatch(0.85, "spelling")
    if shared := names_respelt(short) & names_respelt(long):
        # "Selem" is as close to Salem as to Salim.
        sure = len({name.spellings[0] for name in names_respelt(short) | names_respelt(long)}) == 1
        return NameMatch(0.8 if sure and min(len(name.spellings[-1]) for name in shared) > 4 else 0.65, "spelling")
    if _is_feminine_of(long, short) or _is_feminine_of(short, long) or _genders_differ(short, long):
        return _OTHER_GENDER
    return max(_shortened(short, long), _diminutive(short, long), _diminutive(long, short), _mistyped(short, long))


def _is_feminine_of(feminine: str, masculine: str) -> bool:
    """Samir and Samira, Mario and Maria, Marcel and Marcelle."""
    stem = masculine.removesuffix("o")
    ending = feminine.removeprefix(stem)
    known_and_longer = names_spelt(feminine) and len(ending) > 1
    return (
        ending != feminine
        and (ending in lexicon().feminine_endings or ending == stem[-1:] + "e")
        and gender_of(masculine) != "f"
        and gender_of(feminine) != "m"
        # Nad and Delph are short for Nadia and Delphine, and no men's names.
        and (gender_of(masculine) == "m" or stem != masculine or (len(stem) > 4 and not known_and_longer))
    )


def _genders_differ(a: str, b: str) -> bool:
    return {gender_of(a), gender_of(b)} == {"f", "m"} and not sound(b).startswith(sound(a))


def _starts_with(long: str, start: str, names: set[GivenName]) -> bool:
    heard = arabic_sound if any(name.arabic for name in names) else sound
    return long.startswith(start) or heard(long).startswith(heard(start))


def _shortened(short: str, long: str) -> NameMatch:
    names = names_respelt(long)
    if len(sound(short)) < 3 or names_spelt(short) or not _starts_with(long, short, names):
        return _UNRELATED
    exact = long.startswith(short[:3]) or (short[0] == long[0] and any(name.arabic for name in names))
    if names and exact and len(long) - len(short) >= 2 and gender_of(short) in (None, gender_of(long)):
        return NameMatch(0.8, "short_form")
    # Unless the longer word is a known given name, these may be two surnames: Penn and Pennington.
    return NameMatch(0.65, "short_form")


def _diminutive(pet: str, full: str) -> NameMatch:
    """Karimou and Juanito keep the whole name; Nadou and Juju keep only its start."""
    if names_respelt(pet):
        return _UNRELATED
    names = names_respelt(full)
    if not names:
        return _UNRELATED
    stems = {pet.removesuffix(ending) for ending in lexicon().diminutive_endings} - {pet}
    if any(stem in (full, full.rstrip("aeo")) and len(stem) > 3 and len(pet) > len(stem) + 1 for stem in stems):
        return NameMatch(0.8, "nickname")
    doubled = _is_doubled(pet) and _starts_with(full, pet[: len(pet) // 2], names)
    if doubled or any(len(sound(stem)) >= 3 and _starts_with(full, stem, names) for stem in stems):
        return NameMatch(0.6, "nickname")
    return _UNRELATED


def _is_doubled(word: str) -> bool:
    return len(word) > 3 and word == word[: len(word) // 2] * 2


def _mistyped(short: str, long: str) -> NameMatch:
    if len(long) < 5 or short[0] != long[0]:
        return _UNRELATED
    if OSA.distance(short, long, score_cutoff=1) <= 1:
        swapped = sorted(short) == sorted(long)
        dropped = len(short) < len(long) and len(short) > 5 and short[-1] == long[-1]
        known = names_spelt(short) or names_spelt(long)
        return NameMatch(0.8 if known and (swapped or dropped) else 0.6, "typo")
    near = len(sound(long)) > 5 and OSA.distance(sound(short), sound(long), score_cutoff=1) <= 1
    return NameMatch(0.55, "spelling") if near or outline(short) == outline(long) else _UNRELATED
