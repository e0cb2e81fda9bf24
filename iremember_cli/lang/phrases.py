"""Finding listed phrases in a text, word by word, without compiling a pattern.

In a topic's files each key is a concept and its value lists phrases, separated by | or a line break. Tables nest with
a dot ("month.3"). A final * lets a word end in any way. Arabic words also match with their particles attached.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from iremember_cli import lang
from iremember_cli.lang.tokens import Token
from iremember_cli.text import fold

Phrase = tuple[str, ...]
_STEM_KEY = 3  # letters; no starred word is shorter
_INSIDE_A_PHRASE = ("", "-", "'", "+", ".")


class Hit(NamedTuple):
    concept: str
    first: int  # token indexes
    stop: int
    language: str
    particle: str  # the letters taken off its first word


class Phrases:
    """A set of phrases, indexed by their first word."""

    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self._phrases = dict.fromkeys(phrases)
        self._longest = max(map(len, self._phrases), default=0)
        self.firsts: dict[str, list[Phrase]] = {}
        for phrase in self._phrases:
            self.firsts.setdefault(_index_key(phrase[0]), []).append(phrase)
        self.opened_by = lru_cache(maxsize=1 << 14)(self._opened_by)

    def __contains__(self, word: str) -> bool:
        return (word,) in self._phrases

    def __iter__(self) -> Iterator[Phrase]:
        return iter(self._phrases)

    def starting(self, tokens: Sequence[Token], index: int, form: str) -> list[Phrase]:
        """Those that start at this token, read as `form`."""
        following = _index_keys(tokens[index + 1].forms if index + 1 < len(tokens) else ())
        return [
            phrase
            for phrase, second in self.opened_by(form)
            if not second or (second in following and _continues(phrase, tokens, index))
        ]

    def _opened_by(self, form: str) -> tuple[tuple[Phrase, str], ...]:
        """Each with the key of its second word, which rules most of them out at a glance."""
        listed = (*self.firsts.get(form, ()), *self.firsts.get(_stem_key(form), ()))
        return tuple((it, _index_key(it[1]) if it[1:] else "") for it in listed if _fits(it[0], form))

    def holds(self, tokens: Sequence[Token]) -> bool:
        """Whether these tokens, as they stand, are one of the phrases."""
        return tuple(token.key for token in tokens) in self._phrases

    def at(self, tokens: Sequence[Token], index: int) -> int:
        """How many tokens from `index` on form a phrase, as they stand and with no pause inside; 0 if none do."""
        if index >= len(tokens) or tokens[index].key not in self.firsts:
            return 0
        lengths = map(len, self.firsts[tokens[index].key])
        return max(
            (n for n in lengths if index + n <= len(tokens) and self._is_one(tokens[index : index + n])), default=0
        )

    def before(self, tokens: Sequence[Token], index: int) -> int:
        """Likewise, how many tokens just before `index`."""
        starts = (start for start in range(max(index - self._longest, 0), index) if tokens[start].key in self.firsts)
        return next((index - start for start in starts if self._is_one(tokens[start:index])), 0)

    def within(self, tokens: Sequence[Token]) -> bool:
        return any(token.key in self.firsts and self.at(tokens, index) for index, token in enumerate(tokens))

    def _is_one(self, tokens: Sequence[Token]) -> bool:
        return self.holds(tokens) and all(token.gap in _INSIDE_A_PHRASE for token in tokens[1:])


class Phrasebook:
    """The phrases of a topic, with what each means in each language."""

    def __init__(self, topic: str) -> None:
        self._meanings: dict[Phrase, list[tuple[str, str]]] = {}
        for language, table in lang.load(topic).items():
            for concept, phrases in _flatten(table):
                for phrase in fold(phrases.replace("\n", "|")).replace("'", " ").replace("-", " ").split("|"):
                    if words := tuple(phrase.split()):
                        self._meanings.setdefault(words, []).append((concept, language))
        self._phrases = Phrases(self._meanings)

    def find(self, tokens: Sequence[Token], languages: Collection[str] = lang.LANGUAGES) -> list[Hit]:
        """Every occurrence, overlapping ones included. A word known as it stands is not taken apart."""
        hits: list[Hit] = []
        opened_by = self._phrases.opened_by
        for index, token in enumerate(tokens):
            reach = index
            for form in token.forms:
                if not opened_by(form) or not (phrases := self._phrases.starting(tokens, index, form)):
                    continue
                particle = token.key[: max(len(token.key) - len(form), form != token.key)]
                found = [
                    Hit(concept, index, index + len(phrase), language, particle)
                    for phrase in phrases
                    for concept, language in self._meanings[phrase]
                    if language in languages and index + len(phrase) > reach
                ]
                hits += found
                reach = max((hit.stop for hit in found), default=reach)
        return hits


@cache
def phrasebook(topic: str) -> Phrasebook:
    return Phrasebook(topic)


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, str):
            yield prefix + key, value
        else:
            yield from _flatten(value, f"{prefix}{key}.")


def _stem_key(word: str) -> str:
    return f"{word[:_STEM_KEY]}*"


def _index_key(pattern: str) -> str:
    return _stem_key(pattern[:-1]) if pattern.endswith("*") else pattern


@lru_cache(maxsize=1 << 14)
def _index_keys(forms: tuple[str, ...]) -> frozenset[str]:
    """Those of every pattern that may fit one of these forms. A starred second word may be shorter than a stem."""
    return frozenset((*forms, *(f"{form[:length]}*" for form in forms for length in range(_STEM_KEY + 1))))


def _continues(phrase: Phrase, tokens: Sequence[Token], index: int) -> bool:
    rest = tokens[index + 1 : index + len(phrase)]
    return len(rest) == len(phrase) - 1 and all(
        any(_fits(word, form) for form in token.forms) for word, token in zip(phrase[1:], rest, strict=True)
    )


def _fits(pattern: str, word: str) -> bool:
    return word.startswith(pattern[:-1]) if pattern.endswith("*") else word == pattern
