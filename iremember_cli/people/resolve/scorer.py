"""The one scorer: which of several candidates is meant, or nobody.

Each option's features are weighted and summed, and a softmax turns the sums into probabilities that add up to 1.
models/training/people fits the weights, a set for each task.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from math import exp
from pathlib import Path
from typing import Literal, NamedTuple

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
READINGS_FILE = Path(__file__).with_name("relation_readings.json")

# Whether a word is a name; whose a name is; who holds a role.
# Then whom one use of a shared name or role, or a pronoun, means.
Task = Literal["word", "name", "role", "use", "pronoun"]
Features = dict[str, float]  # by their names in feature_list.py; those that are 0 may be left out

_WORTH_TELLING = 0.3  # log-odds


class Choice(NamedTuple):
    task: Task
    subject: object  # what is being placed
    candidates: Sequence[object]
    features: Sequence[Features]  # of each candidate
    nobody: Features


class Scorer:
    def __init__(self, weights: Mapping[str, Mapping[str, float]], readings: Sequence[Sequence[float]]) -> None:
        self.weights = weights
        self.readings = readings  # which relation a text's vector reads like; see content.py

    def chances(self, choice: Choice) -> list[float]:
        """Of each candidate. What they leave is the chance of nobody."""
        weights = self.weights[choice.task]
        sums = [
            sum(weights.get(name, 0.0) * value for name, value in features.items())
            for features in (*choice.features, choice.nobody)
        ]
        most = max(sums)
        odds = [exp(it - most) for it in sums]
        total = sum(odds)
        # Rounded, so that the order in which they were added up cannot decide a tie.
        return [round(it / total, 4) for it in odds[:-1]]

    def explain(self, task: Task, features: Features) -> dict[str, float]:
        """The features that counted, with the log-odds that each added, the highest first."""
        added = {name: round(self.weights[task].get(name, 0.0) * value, 1) for name, value in features.items()}
        ranked = sorted(added, key=lambda name: (-added[name], name))
        return {name: added[name] for name in ranked if abs(added[name]) >= _WORTH_TELLING}


@cache
def shipped_scorer() -> Scorer:
    return Scorer(*(json.loads(file.read_text(encoding="utf-8")) for file in (WEIGHTS_FILE, READINGS_FILE)))
