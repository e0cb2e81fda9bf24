"""Finding the phrases of a topic in a text, word by word, without compiling a pattern.

In a topic's files each key is a concept and its value lists phrases, separated by | or a line break. Tables nest with
a dot ("month.3"). A final * lets a word end in any way. Arabic words also match with their particles attached.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from iremember_cli import lang
from iremember_cli.text import WORD, fold

_TOKEN = re.compile(rf"\b[nN]\+\d\b|\d{{1,4}}(?:[-/.]\d{{1,4}}){{1,2}}|{WORD.pattern}(?:\u0640+{WORD.pattern})*")
_STEM_KEY = 3  # letters; no starred word is shorter


class Token(NamedTuple):
    word: str  # folded
    start: int
    end: int
    forms: tuple[str, ...]  # the word, then what is left without each of its possible particles


class Hit(NamedTuple):
    concept: str
    first: int  # token indexes
    stop: int
    language: str
    particle: str  # the letters taken off its first word


def tokenize(text: str) -> list[Token]:
    found = ((fold(word[0]), *word.span()) for word in _TOKEN.finditer(text))
    return [Token(word, start, end, forms_of(word)) for word, start, end in found if word]


@lru_cache(maxsize=1 << 15)
def forms_of(word: str) -> tuple[str, ...]:
    if word.isascii():
        return (word,)
    stems = (
        restored + word.removeprefix(particle)
        for particle, restored in _particles()
        if word.startswith(particle) and len(word) - len(particle) > 1
    )
    return tuple(dict.fromkeys((word, *stems)))


@cache
def _particles() -> list[tuple[str, str]]:
    return [(particle, restored) for particle, restored in lang.pooled("particles", "attached")]


class Phrasebook:
    def __init__(self, topic: str) -> None:
        self._by_start: dict[str, list[tuple[list[str], str, str]]] = {}
        for language, table in lang.load(topic).items():
            for concept, phrases in _flatten(table):
                for phrase in fold(phrases.replace("\n", "|")).replace("'", " ").replace("-", " ").split("|"):
                    if words := phrase.split():
                        key = f"{words[0][:_STEM_KEY]}*" if words[0].endswith("*") else words[0]
                        self._by_start.setdefault(key, []).append((words, concept, language))

    def find(self, tokens: Sequence[Token], languages: Collection[str] = lang.LANGUAGES) -> list[Hit]:
        """Every occurrence, overlapping ones included. A word known as it stands is not taken apart."""
        hits: list[Hit] = []
        for index, token in enumerate(tokens):
            reach = index
            for form in token.forms:
                if form not in self._by_start and f"{form[:_STEM_KEY]}*" not in self._by_start:
                    continue
                particle = token.word[: max(len(token.word) - len(form), form != token.word)]
                found = [
                    Hit(concept, index, index + len(words), language, particle)
                    for key in (form, f"{form[:_STEM_KEY]}*")
                    for words, concept, language in self._by_start.get(key, ())
                    if language in languages
                    and index + len(words) > reach
                    and _fits(words[0], form)
                    and _continues(words, tokens, index)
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


def _continues(words: list[str], tokens: Sequence[Token], index: int) -> bool:
    rest = tokens[index + 1 : index + len(words)]
    return len(rest) == len(words) - 1 and all(
        any(_fits(word, form) for form in token.forms) for word, token in zip(words[1:], rest, strict=True)
    )


def _fits(pattern: str, word: str) -> bool:
    return word.startswith(pattern[:-1]) if pattern.endswith("*") else word == pattern
