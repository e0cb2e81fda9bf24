"""What the heads see of a text beside the encoder's vectors. Training and reading both use exactly this code."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from iremember_cli.lang.tokens import tokenize

SENTENCE_BUCKETS = 1 << 18
WORD_BUCKETS = 1 << 17

_MARK = re.compile(r"[?!؟…]|(?!\w)[\u2600-\U0001faff]")
_PAUSE = re.compile(r"[,;:()—–،؛.\n]| - ")
_LONGEST_WORD = 24
_SHORTEST_CLAUSE, _LONGEST_CLAUSE = 3, 16  # terms


class Term(NamedTuple):
    """A word, an emoji or a mark such as "?", with the encoder's tokens that cover it."""

    start: int
    end: int
    key: str  # folded
    first_token: int
    last_token: int


def place_terms(text: str, token_ends: list[int]) -> list[Term]:
    last = len(token_ends) - 1
    words = [(token.start, token.stop, token.key) for token in tokenize(text)]
    marks = [(*mark.span(), mark[0]) for mark in _MARK.finditer(text)]
    return [
        Term(start, end, key, min(bisect_right(token_ends, start), last), min(bisect_left(token_ends, end), last))
        for start, end, key in (sorted(words + marks) if token_ends else ())
    ]


def clause_starts(text: str, terms: Sequence[Term]) -> list[int]:
    """The first term of each clause. Punctuation ends a clause, and a long run without any is cut into equal parts."""
    cuts = [0]
    for index in range(_SHORTEST_CLAUSE, len(terms) - _SHORTEST_CLAUSE + 1):
        if index - cuts[-1] >= _SHORTEST_CLAUSE and _PAUSE.search(text, terms[index - 1].end, terms[index].start):
            cuts.append(index)
    starts: list[int] = []
    for first, stop in pairwise([*cuts, len(terms)]):
        parts = -(-(stop - first) // _LONGEST_CLAUSE) or 1
        starts += (first + (stop - first) * part // parts for part in range(parts))
    return starts


def clause_tokens(terms: Sequence[Term], starts: Sequence[int]) -> list[int]:
    """The first token of each clause. Terms that share a token cannot be told apart, so there may be fewer."""
    return sorted({0, *(terms[start].first_token for start in starts[1:])})


def sentence_grams(terms: Sequence[Term]) -> list[list[int]]:
    """For each term, its hashed spelling and its pair with the next. They catch slang that the encoder misses."""
    keys = [term.key for term in terms]
    return [[*_spelling(key), _hash(f"{key} {after}")] for key, after in pairwise([*keys, "$"])]


def word_grams(text: str, terms: Sequence[Term]) -> list[list[int]]:
    """For each term, its hashed spelling, its case and its neighbours."""
    keys = ["^", *(term.key for term in terms), "$"]
    shapes = ["^", *(_shape(text[term.start : term.end]) for term in terms), "$"]
    has_capitals = text != text.lower()
    rows = []
    for index, term in enumerate(terms):
        mark = text[max(term.start - 2, 0) : term.start].strip()[-1:]
        clues = (
            f"before {keys[index]}",
            f"after {keys[index + 2]}",
            f"case {has_capitals} {shapes[index + 1]} {'' if mark.isalnum() else mark}",
            f"cases {has_capitals} {' '.join(shapes[index : index + 3])}",
            f"cased {has_capitals} {shapes[index + 1]} {term.key}",
        )
        rows.append([*_spelling(term.key), *map(_hash, clues)])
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
    """A number that its user takes modulo the buckets."""
    return crc32(feature.encode("utf-8", "replace"))
