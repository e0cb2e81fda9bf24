"""From the chances of each word's labels to the name words and the phrases of a sentence."""

from collections.abc import Iterator, Sequence

import numpy as np

from iremember_cli.models.transformer import Floats
from iremember_cli.reader.features import Term
from iremember_cli.reader.labels import PHRASE_KINDS, RELATIONS, WORD_LABELS
from iremember_cli.reader.reading import NameWord, Phrase

_WEAKEST_NAME = 0.05  # low, because a word's evidence is pooled over the whole store later
_WEAKEST_PHRASE = 0.3
_WITHIN_A_PHRASE = " '’-+."
_NAME, _FEMALE, _ANOTHERS = map(WORD_LABELS.index, ("name", "female", "anothers"))
_KINDS = slice(WORD_LABELS.index(PHRASE_KINDS[0]), WORD_LABELS.index(PHRASE_KINDS[-1]) + 1)


def tag_words(text: str, terms: Sequence[Term], chances: Floats) -> tuple[tuple[NameWord, ...], tuple[Phrase, ...]]:
    """`chances` has a row a term, and a column for each of WORD_LABELS."""
    names = chances[:, _NAME]
    name_words = tuple(
        NameWord(terms[index].start, terms[index].end, round(float(names[index]), 3))
        for index in np.flatnonzero(names >= _WEAKEST_NAME).tolist()
        if text[terms[index].start].isalnum()
    )
    phrases = []
    for column, first, stop in _runs(text, terms, chances[:, _KINDS] >= _WEAKEST_PHRASE):
        kind, mean = PHRASE_KINDS[column], chances[first:stop].mean(axis=0)
        relations = mean[-len(RELATIONS) :]
        phrases.append(
            Phrase(
                terms[first].start,
                terms[stop - 1].end,
                kind,
                round(float(mean[_KINDS][column]), 3),
                round(float(mean[_FEMALE]), 2) if kind in ("role", "pronoun", "address") else None,
                RELATIONS[relations.argmax()] if kind == "role" else None,
                round(float(relations.max()), 2) if kind == "role" else None,
                round(float(mean[_ANOTHERS]), 2) if kind == "role" else None,
            )
        )
    return name_words, tuple(sorted(phrases))


def _runs(text: str, terms: Sequence[Term], is_likely: np.typing.NDArray[np.bool]) -> Iterator[tuple[int, int, int]]:
    """(column, first term, stop) of neighbouring words with one label. Each pronoun stands alone."""
    run: tuple[int, int, int] | None = None
    for column, index in np.argwhere(is_likely.T).tolist():
        if not text[terms[index].start].isalnum():
            continue
        touches = not text[terms[index - 1].end : terms[index].start].strip(_WITHIN_A_PHRASE)
        if run and (run[0], run[2]) == (column, index) and touches and PHRASE_KINDS[column] != "pronoun":
            run = column, run[1], index + 1
            continue
        if run:
            yield run
        run = column, index, index + 1
    if run:
        yield run
