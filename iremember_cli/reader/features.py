"""What the heads see of a text beside the encoder's vectors. Training and reading both use exactly this code."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import lru_cache
from zlib import crc32

from iremember_cli.text import WORD, fold

SENTENCE_BUCKETS = 1 << 18
NAME_BUCKETS = 1 << 17
READINGS = ("bearing", "polarity", "sensitive", "promise")  # the columns of the sentence heads

_TERM = re.compile(r"[^\W_]+|[?!؟…]|[\u2600-\U0001faff]")
_LONGEST_WORD = 24


@dataclass(frozen=True, slots=True)
class Word:
    start: int
    end: int
    first_token: int
    last_token: int


def place_words(text: str, token_ends: list[int]) -> list[Word]:
    """Each word of the text with the tokens that cover it."""
    last = len(token_ends) - 1
    return [
        Word(start, end, min(bisect_right(token_ends, start), last), min(bisect_left(token_ends, end), last))
        for start, end in (match.span() for match in WORD.finditer(text))
        if token_ends
    ]


def sentence_grams(text: str) -> list[int]:
    """Hashed words, word pairs and runs of characters: they catch the dialect and slang that the encoder misses."""
    terms = _TERM.findall(fold(text))
    pairs = (_hash(f"{one} {other}") for one, other in zip(["^", *terms], [*terms, "$"], strict=True))
    return [gram % SENTENCE_BUCKETS for gram in {*pairs, *(gram for term in terms for gram in _spelling(term))}]


def name_grams(text: str, words: list[Word]) -> list[list[int]]:
    """For each word, its hashed spelling, its case and its neighbours."""
    written = [text[word.start : word.end] for word in words]
    folded = ["^", *map(fold, written), "$"]
    shapes = ["^", *map(_shape, written), "$"]
    has_capitals = text != text.lower()
    rows = []
    for index, word in enumerate(words):
        mark = text[max(word.start - 2, 0) : word.start].strip()[-1:]
        clues = (
            f"before {folded[index]}",
            f"after {folded[index + 2]}",
            f"case {has_capitals} {shapes[index + 1]} {'' if mark.isalnum() else mark}",
            f"cases {has_capitals} {' '.join(shapes[index : index + 3])}",
            f"cased {has_capitals} {shapes[index + 1]} {folded[index + 1]}",
        )
        rows.append([gram % NAME_BUCKETS for gram in (*_spelling(folded[index + 1]), *map(_hash, clues))])
    return rows


def _shape(word: str) -> str:
    if not word[0].isupper():
        return "a" if word[0].islower() else "0" if word[0].isdigit() else "-"
    return "A" if len(word) == 1 else "AA" if word.isupper() else "Aa"


@lru_cache(maxsize=30_000)
def _spelling(term: str) -> tuple[int, ...]:
    marked = f"<{term[:_LONGEST_WORD]}>"
    runs = {marked[start : start + size] for size in (3, 4, 5) for start in range(len(marked) - size + 1)}
    return tuple(sorted(map(_hash, {marked, *runs})))


def _hash(feature: str) -> int:
    return crc32(feature.encode("utf-8", "replace"))
