"""What the question model sees. Training and answering share these functions."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, pairwise
from typing import Literal

from iremember_cli.lang.phrases import phrasebook
from iremember_cli.lang.tokens import Token

Mark = Literal["other", "person", "period"]
MARKS: tuple[Mark, ...] = ("other", "person", "period")
_RARE = "_"
_LONGEST_FOR_PAIRS = 14  # words; pairs of distant words are taken among the first of a longer question


def word_features(tokens: Sequence[Token], names: Collection[int], common: Collection[str]) -> list[list[str]]:
    """For each word, what tells whether it is part of a person or of a period.

    `names` are the indexes of the words that somebody's name holds. Words outside `common` count by their shape alone.
    """
    times = _time_concepts(tokens)
    words = ["^", "^", *(_common_form(token, common) for token in tokens), "$", "$"]
    shapes = ["^", *(_shape(token, index) + "N" * (index in names) for index, token in enumerate(tokens)), "$"]
    gaps = [*(token.gap for token in tokens), "$"]
    rows = []
    for index, token in enumerate(tokens):
        before2, before, word, after, after2 = words[index : index + 5]
        shape_before, shape, shape_after = shapes[index : index + 3]
        row = ["bias", f"w {word}", f"w-1 {before}", f"w+1 {after}", f"w-2 {before2}", f"w+2 {after2}"]
        row += [f"w-1,w {before} {word}", f"w,w+1 {word} {after}"]
        row += [f"w-2,w-1 {before2} {before}", f"w+1,w+2 {after} {after2}"]
        row += [f"s {shape}", f"s,w {shape} {word}", f"s-1,s {shape_before} {shape}", f"w,s+1 {word} {shape_after}"]
        row += [f"s+1 {shape_after}", f"w-1,s {before} {shape}", f"gap {gaps[index]}", f"gap+1 {gaps[index + 1]}"]
        row += [f"start {token.key[:2]}", f"end {token.key[-1:]}", f"end {token.key[-3:]}", f"name {index in names}"]
        for step in (-1, 0, 1, 2):
            row += [f"t{step} {concept}" for concept in times.get(index + step, ())]
        rows.append(row)
    return rows


def intent_features(tokens: Sequence[Token], marks: Sequence[Mark], framing: Collection[str]) -> list[str]:
    """The question with a placeholder for each person and period.

    `framing` holds the words in which people ask about relationships. Any other word hints at a search for a fact.
    """
    kept = [index for index, mark in enumerate(marks) if mark == "other" or not index or marks[index - 1] != mark]
    own = [tokens[index] for index in kept if marks[index] == "other"]
    frame = [_common_form(tokens[i], framing) if marks[i] == "other" else f"<{marks[i]}>" for i in kept]
    undated = ["^", *(word for word in frame if word != "<period>"), "$"]
    people, rare = min(frame.count("<person>"), 2), min(frame.count(_RARE), 3)
    found = ["bias", f"people {people}", f"rare {rare}", f"people,rare {people} {rare}", f"words {min(len(own), 6)}"]
    found += [f"shape {people} {'<period>' in frame} {min(len(own), 3)}"]
    found += [f"w {form}" for token in own for form in token.forms]
    found += [f"2 {one} {other}" for one, other in (*pairwise(["^", *frame, "$"]), *pairwise(undated))]
    found += [f"3 {' '.join(undated[start : start + 3])}" for start in range(len(undated) - 2)]
    found += [f"~ {min(pair)} {max(pair)}" for pair in combinations(frame[:_LONGEST_FOR_PAIRS], 2)]
    found += [f"c {gram}" for token in own for gram in _grams(token.key, (3, 4))]
    times = _time_concepts(tokens)
    found += [f"t {it}" for index, mark in enumerate(marks) if mark == "period" for it in times.get(index, ())]
    return list(dict.fromkeys(found))


def language_features(tokens: Sequence[Token], marks: Sequence[Mark], names: Collection[int]) -> list[str]:
    """Names say nothing of the language, but "my sister" does."""
    found = ["bias"]
    for index, (token, mark) in enumerate(zip(tokens, marks, strict=True)):
        if mark == "person" and (token.capital or index in names):
            found += ["script Arabic"] * token.caseless
        else:
            found += [f"w {token.key}", f"caseless {token.caseless}", *(f"c {it}" for it in _grams(token.key, (2, 3)))]
            found += [f"letter {letter}" for letter in token.text.lower() if not letter.isascii()]
    return list(dict.fromkeys(found))


def _common_form(token: Token, common: Collection[str]) -> str:
    return "0" if token.key.isdecimal() else next((form for form in token.forms if form in common), _RARE)


def _shape(token: Token, index: int) -> str:
    if token.key[0].isdecimal():
        return f"digits{min(len(token.key), 5)}"
    return "caseless" if token.caseless else "lower" if not token.capital else "capital" if index else "first"


def _time_concepts(tokens: Sequence[Token]) -> dict[int, set[str]]:
    """What each word may mean in periods.toml and deadlines.toml, with "month.3" cut to "month"."""
    found: dict[int, set[str]] = {}
    for hit in (*phrasebook("periods").find(tokens), *phrasebook("deadlines").find(tokens)):
        for index in range(hit.first, hit.stop):
            found.setdefault(index, set()).add(hit.concept.partition(".")[0])
    return found


def _grams(word: str, sizes: Sequence[int]) -> Iterator[str]:
    padded = f"<{word}>"
    return (padded[start : start + size] for size in sizes for start in range(len(padded) - size + 1))
