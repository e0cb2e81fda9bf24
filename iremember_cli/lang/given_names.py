"""The well-known given names of lang/*/names.toml.

`male`, `female` and `either` hold names separated by spaces, the spellings of one name joined by slashes. Two entries
are two different names, however alike they look. `nicknames` gives the conventional short forms of a name.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from iremember_cli.lang import load, pooled
from iremember_cli.lang.spelling import outline, plain, sound


@dataclass(frozen=True)
class GivenName:
    spellings: tuple[str, ...]
    gender: str
    arabic: bool


@dataclass(frozen=True)
class Lexicon:
    """Each mapping is keyed by plain words, or by their sound or outline."""

    names: dict[str, set[GivenName]]
    by_nickname: dict[str, set[GivenName]]
    by_nickname_sound: dict[str, set[GivenName]]
    by_sound: dict[str, set[GivenName]]
    arabic_by_outline: dict[str, set[GivenName]]
    diminutive_endings: tuple[str, ...]
    feminine_endings: frozenset[str]


@cache
def lexicon() -> Lexicon:
    names, by_nickname, by_nickname_sound, by_sound, by_outline = (
        defaultdict[str, set[GivenName]](set) for _ in range(5)
    )
    for language, data in load("names").items():
        for gender in ("male", "female", "either"):
            for entry in data[gender].split():
                name = GivenName(tuple(map(plain, entry.split("/"))), gender, language == "ar")
                for spelling in name.spellings:
                    names[spelling].add(name)
                    by_sound[sound(spelling)].add(name)
                    if name.arabic:
                        by_outline[outline(spelling)].add(name)
    for data in load("names").values():
        for full, nicknames in data["nicknames"].items():
            for nickname in nicknames.split():
                by_nickname[plain(nickname)] |= names[plain(full)]
                by_nickname_sound[sound(plain(nickname))] |= names[plain(full)]
    return Lexicon(
        dict(names),
        dict(by_nickname),
        dict(by_nickname_sound),
        dict(by_sound),
        dict(by_outline),
        tuple(map(plain, pooled("names", "diminutive_endings"))),
        frozenset(map(plain, pooled("names", "feminine_endings"))),
    )


def names_spelt(word: str) -> set[GivenName]:
    """The well-known names that this plain word spells."""
    return lexicon().names.get(word, set())


def names_nicknamed(word: str) -> set[GivenName]:
    """The well-known names that this plain word is a nickname for, however it is spelt: Hammoudi, Hamoudi."""
    if word in lexicon().by_nickname or len(word) < 5 or names_respelt(word):
        return lexicon().by_nickname.get(word, set())
    return lexicon().by_nickname_sound.get(sound(word), set())


def names_respelt(word: str) -> set[GivenName]:
    """The well-known names that this plain word spells, or else sounds like: Karym, Mouhammad."""
    if word in lexicon().names or word in lexicon().by_nickname:
        return names_spelt(word)
    if len(word) < 5:  # too many short names share an outline
        return lexicon().by_sound.get(sound(word), set())
    return lexicon().by_sound.get(sound(word)) or lexicon().arabic_by_outline.get(outline(word), set())


def is_given_name(word: str) -> bool:
    """Whether the word is a well-known given name or nickname. Many are also ordinary words or surnames."""
    return plain(word) in lexicon().names or plain(word) in lexicon().by_nickname
