"""A name as it is compared: a kind of title and its folded words, an initial being a word of one letter."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from iremember_cli.lang.given_names import is_given_name
from iremember_cli.lang.roles import RolePhrase, roles_in
from iremember_cli.lang.tokens import Token, closed_tokens, is_initial, tokenize
from iremember_cli.lang.vocabulary import anywhere, languages, role_words, titles
from iremember_cli.people.names.gender import gender_of

_TITLE_GENDERS = {"mr": "m", "sir": "m", "lord": "m", "mrs": "f", "miss": "f", "lady": "f"}


class Name(NamedTuple):
    title: str
    words: tuple[str, ...]

    @property
    def key(self) -> str:
        return f"{self.title}|{' '.join(self.words)}"

    @property
    def full_words(self) -> list[str]:
        """Without its initials."""
        return [word for word in self.words if len(word) > 1]

    @property
    def is_bare(self) -> bool:
        return not self.title and len(self.words) == 1

    @property
    def gender(self) -> str | None:
        if self.title in _TITLE_GENDERS:
            return _TITLE_GENDERS[self.title]
        first = self.words[0]
        # A lone word may be a surname, whose ending says nothing.
        return gender_of(first) if len(first) > 1 and (len(self.words) > 1 or is_given_name(first)) else None


@lru_cache(maxsize=1 << 16)
def name_of(key: str) -> Name:
    title, _, words = key.partition("|")
    return Name(title, tuple(words.split()))


def name_from(tokens: list[Token]) -> Name | None:
    """The name that these tokens spell out, all of them."""
    title = ""
    while len(tokens) > 1 and tokens[0].key in titles():
        title, tokens = title or titles()[tokens[0].key], tokens[1:]
    words: list[str] = []
    for index, token in enumerate(tokens):
        inside = (words or title) and index + 1 < len(tokens)
        if words and (token.gap == "-" or words[-1] in anywhere("compounds")):
            words[-1] += "-" + token.key
        elif token.gap == "'" and words and len(words[-1]) == 1:
            words[-1] += token.key
        elif index + 1 < len(tokens) and is_initial(token, tokens[index + 1]):
            words.append(token.key[0])
        elif not (inside and _is_particle(token, tokens[index + 1], bool(words))):
            words.append(token.key)
    return Name(title, tuple(words)) if any(len(word) > 1 for word in words) else None


def _is_particle(token: Token, following: Token, after_a_word: bool) -> bool:
    if token.key not in anywhere("particles") and token.key not in anywhere("of"):
        return False
    return following.gap != "." and (after_a_word or not is_given_name(token.key))


@dataclass(frozen=True, slots=True)
class Label:
    """What a sender's or a card's name says: "Tata Leïla 💐" is a name and a role, "Sam (work)" only a name."""

    name: Name | None
    role: RolePhrase | None = None
    note: str = ""  # the words left over, which tell "Sam work" from "Sam gym"


@lru_cache(maxsize=1 << 14)
def read_label(text: str) -> Label:
    tokens = [token for token in tokenize(text) if not token.key.isdigit()]
    if len(tokens) == 2 and tokens[1].gap == ",":
        tokens = [replace(token, gap="") for token in reversed(tokens)]
    role = _role_of(text)
    if role and (role.possessor or _role_of(text[role.stop :])):
        # "Liz's husband" and "Mum & Dad" are nobody's name, and no role in the owner's life.
        return Label(None, None, " ".join(token.key for token in tokens))
    rest = [token for token in tokens if not role or token.start >= role.stop or token.stop <= role.start]
    aside = next((i for i, token in enumerate(rest) if i and _starts_note(token)), len(rest))
    if (
        role
        and role.role in ("mother", "father")
        and aside
        and rest[0].start < role.start
        and not _is_bracketed(text, role)
    ):
        # "Leo Mum" is Leo's mother, and "Arun Mama" an uncle.
        return Label(None, None, " ".join(token.key for token in tokens))
    return Label(name_from(rest[:aside]), role, " ".join(token.key for token in rest[aside:]))


def _is_bracketed(text: str, role: RolePhrase) -> bool:
    return text[: role.start].rstrip().endswith("(")


def _starts_note(token: Token) -> bool:
    return any(mark in token.gap for mark in "([—|/@") or token.key in anywhere("label_notes")


def _role_of(text: str) -> RolePhrase | None:
    tokens = closed_tokens(text)
    for phrase in roles_in(tokens, languages()):
        words = [token for token in tokens if token.start < phrase.stop and token.stop > phrase.start]
        if phrase.possessor and phrase.possessor[0] > phrase.start and words[-1].caseless:
            if words[0].key in anywhere("compounds"):
                return None
            phrase = RolePhrase(phrase.start, phrase.stop, phrase.role, "none", phrase.gender)
        # "Frau Weber" carries a title, and "Thomas Mann" a surname.
        is_name_part = words[0].key in titles() or (words[0].key in anywhere("surnames") and not words[0].gap)
        if not (is_name_part and len(tokens) > 2):
            return phrase
    for language in languages():
        tags, meanings = role_words(language, "tags")
        for index in range(1, len(tokens)):
            if length := tags.at(tokens, index):
                tag = tokens[index : index + length]
                return RolePhrase(tag[0].start, tag[-1].stop, meanings[tuple(t.key for t in tag)][0].role, "none")
    return None
