"""The words of lang/*/people.toml, ready to be matched against tokens.

my, your, his, her, their, the, a    what stands before a role; of, what joins it to its possessor
several                              those of them that stand before a plural
masculine, feminine                  those of them that show the holder's gender
of_mine                              what says "my" after a role: "a friend of mine"
former, new, adjectives, praise      what may stand between them, or after the role
is, called, also_called, naming      what ties a name to a role or to another name
takes_over, as                       what ties across a whole sentence: "Sam took over from Joe as my boss"
adverbs                              what may stand inside such a tie: "Sam is officially my boss"
own_verb_endings                     of a verb that holds its subject, so that a name after it is its object
i_am, you_are, greetings             what shows that the speaker or the listener is meant
met, with                            what shows that someone is part of the writer's life
person_*, place_*, thing_*, pet*     what the words around a name say it is the name of; organisations too
also_words                           titles that are ordinary words too, and so count only with a capital
after_a_name                         a word for a relative that follows a name as its title
that, where                          what shows, after a comma, that a name was a pet's or a place's
belongs_to                           what may open an aside between a name and its role: "Sam from Leeds, my boss"
role_goes_on                         what may follow a role inside an aside: "my boss of six years"
pronouns, objects, implied           what refers back to someone; impersonal, what only seems to
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any
from unicodedata import normalize

from iremember_cli.lang import load
from iremember_cli.lang.phrases import Phrase, Phrases
from iremember_cli.lang.role_kinds import KINDS
from iremember_cli.lang.tokens import Token, is_arabic
from iremember_cli.text import fold

RANKS = ("lord", "lady", "officer")  # the kinds of title that can stand for someone alone
_ROLE_TABLES = {"roles": None, "roles_f": "f", "roles_m": "m", "former_roles": None, "my_roles": None}  # to gender


@dataclass(frozen=True, slots=True)
class RoleWord:
    role: str
    gender: str | None
    former: bool = False
    whose: str = "none"  # set where the word itself says so, as Arabic endings do


class Language:
    def __init__(self, code: str, data: dict[str, Any]) -> None:
        self.code = code
        self.capital_nouns: bool = data.get("capital_nouns", False)
        self.adjectives_first: bool = data.get("adjectives_first", False)
        self.gendered_nouns: bool = data.get("gendered_nouns", False)
        self._data = data
        self._lists: dict[str, Phrases] = {}

    def __getitem__(self, key: str) -> Phrases:
        if key not in self._lists:
            self._lists[key] = Phrases(_phrase(item) for item in self.written(key))
        return self._lists[key]

    def written(self, key: str) -> list[str]:
        return _items(self._data.get(key, ""))

    def table(self, name: str) -> Iterator[tuple[str, str]]:
        """Each word or phrase as written, with the key it is listed under."""
        return ((item, key) for key, items in self._data.get(name, {}).items() for item in _items(items))


def _items(listed: str) -> list[str]:
    return [item.strip() for item in listed.split(",") if item.strip()]


def _phrase(item: str) -> Phrase:
    return tuple(fold(item).split())


def exact(word: str) -> str:
    """Lower case with its accents, for the few words that differ by one: él and el, llamó and llamo."""
    return fold(word) if is_arabic(word) else normalize("NFC", word).lower()


@cache
def languages() -> tuple[Language, ...]:
    return tuple(Language(code, data) for code, data in load("people").items())


@cache
def among(spoken: tuple[Language, ...], key: str) -> Phrases:
    """One list over several languages."""
    return Phrases(phrase for language in spoken for phrase in language[key])


@cache
def anywhere(key: str) -> Phrases:
    return among(languages(), key)


@cache
def as_written(key: str) -> frozenset[str]:
    return frozenset(item for language in languages() for item in language.written(key))


@cache
def titles() -> dict[str, str]:
    return {fold(word): title for language in languages() for word, title in language.table("titles")}


@cache
def _markers() -> dict[str, list[Language]]:
    found: dict[str, list[Language]] = {}
    for language in languages():
        for (word,) in language["markers"]:
            found.setdefault(word, []).append(language)
    return found


def languages_of(tokens: Sequence[Token]) -> list[Language]:
    """The languages whose small words the text uses most, the likeliest first; none when it gives no sign."""
    votes: dict[Language, float] = defaultdict(float)
    for token in tokens:
        for language in (sharing := _markers().get(token.key, ())):
            votes[language] += 1 / len(sharing) ** 2
    most = max(votes.values(), default=0)
    least = min(most, max(2, most / 2))
    spoken = sorted((it for it in votes if votes[it] >= least), key=lambda it: (-votes[it], it.code))
    arabic = [it for it in languages() if it.code == "ar" and any(is_arabic(token.key) for token in tokens)]
    return (spoken if most >= 1 else []) + arabic


@cache
def role_words(language: Language, table: str = "roles") -> tuple[Phrases, dict[Phrase, list[RoleWord]]]:
    """The words of `roles`, `calls` or `tags`, and what each may mean."""
    tables = _ROLE_TABLES if table == "roles" else {table: None}
    meanings: dict[Phrase, list[RoleWord]] = {}
    for name, gender in tables.items():
        for item, role in language.table(name):
            plain = [(item, "speaker" if name == "my_roles" else "none")]
            for form, whose in _forms(language, item) if table == "roles" and name != "my_roles" else plain:
                word = RoleWord(role, gender or KINDS[role].gender, name == "former_roles", whose)
                meanings.setdefault(_phrase(form), []).append(word)
    return Phrases(meanings), meanings


def _forms(language: Language, item: str) -> Iterator[tuple[str, str]]:
    """A role as listed, and with each possessive ending and the article where the language attaches them."""
    head, _, tail = item.partition("+")
    yield head + tail, "the" if any(f" {article}" in head for article in language.written("article")) else "none"
    stem = head[:-1] + "ت" if head.endswith("ة") else head
    for key, whose in (("my", "speaker"), ("your", "listener"), ("his", "his"), ("her", "her")):
        for ending in language.written(f"{key}_endings"):
            yield stem + ending + tail, whose
    if " " not in head:
        for article in language.written("article"):
            yield article + head + tail, "the"
