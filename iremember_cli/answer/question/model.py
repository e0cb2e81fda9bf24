"""The learned part of reading a question: three linear classifiers, in plain Python so that they load at once.

models/training/questions writes the weights.
"""

import gzip
import json
from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from math import exp
from pathlib import Path
from typing import Any

from iremember_cli.answer.question.features import MARKS, Mark, intent_features, language_features, word_features
from iremember_cli.lang.tokens import Token

WEIGHTS = Path(__file__).with_name("weights.json.gz")
SCALE = 50  # weights are stored as whole numbers, this many to the unit

Chances = dict[str, float]


def parts_of(label: str) -> list[str]:
    """A label shares weights with its family: "why.causes" is scored as "why" plus "why.causes"."""
    words = label.split(".")
    return [".".join(words[:stop]) for stop in range(1, len(words) + 1)]


@dataclass(frozen=True, slots=True)
class Classifier:
    labels: list[str]
    parts: list[str]
    # A line a feature, in order: the feature, a tab, and "index:weight" pairs over `parts`. The lines are kept in
    # pages and found by each page's first feature, since a dictionary of them all would take long to load.
    pages: list[str]
    firsts: list[str]

    def chances(self, features: Iterable[str]) -> Chances:
        totals = dict.fromkeys(self.parts, 0)
        for feature in features:
            for pair in self._row(feature).split():
                index, _, weight = pair.partition(":")
                totals[self.parts[int(index)]] += int(weight)
        scores = [sum(totals[part] for part in parts_of(label)) / SCALE for label in self.labels]
        highest = max(scores)
        odds = [exp(score - highest) for score in scores]
        total = sum(odds)
        return {label: value / total for label, value in zip(self.labels, odds, strict=True)}

    def _row(self, feature: str) -> str:
        page = self.pages[bisect_right(self.firsts, feature) - 1]
        return page.partition(f"\n{feature}\t")[2].partition("\n")[0]


class QuestionModel:
    def __init__(self, weights: dict[str, Any]) -> None:
        self.common, self.framing = frozenset(weights["common"].split()), frozenset(weights["framing"].split())
        self._marks, self._intents, self._languages = (
            Classifier(**weights[name]) for name in ("marks", "intents", "languages")
        )

    def marks(self, tokens: Sequence[Token], names: Collection[int]) -> list[Chances]:
        """For each word, the chance of each mark. A word's mark depends on that of the word before it."""
        found = []
        previous: Chances = {"other": 1}
        for features in word_features(tokens, names, self.common):
            given = {before: self._marks.chances([*features, *after_mark(before, features)]) for before in previous}
            previous = {mark: sum(previous[before] * given[before][mark] for before in given) for mark in MARKS}
            found.append(previous)
        return found

    def label(self, tokens: Sequence[Token], marks: Sequence[Mark]) -> tuple[str, float]:
        """The likeliest label of the likeliest family, and the chance of that family."""
        chances = self._intents.chances(intent_features(tokens, marks, self.framing))
        families: Chances = {}
        for label, chance in chances.items():
            families[parts_of(label)[0]] = families.get(parts_of(label)[0], 0) + chance
        family = likeliest(families)
        return likeliest({it: chances[it] for it in chances if parts_of(it)[0] == family}), families[family]

    def language(self, tokens: Sequence[Token], marks: Sequence[Mark], names: Collection[int]) -> tuple[str, float]:
        chances = self._languages.chances(language_features(tokens, marks, names))
        return likeliest(chances), max(chances.values())


def after_mark(mark: str, features: Sequence[str]) -> list[str]:
    """The features that the previous word's mark adds to a word's own."""
    return [f"after {mark}", *(f"after {mark} {it}" for it in features if it.startswith(("w ", "s ", "gap ", "t0 ")))]


def likeliest(chances: Chances) -> str:
    return max(chances, key=chances.__getitem__)


@cache
def question_model() -> QuestionModel:
    return QuestionModel(json.loads(gzip.decompress(WEIGHTS.read_bytes())))
