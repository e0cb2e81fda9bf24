"""The weights of the small linear models that choose what an answer quotes. models/training/answers fits them."""

import json
from collections.abc import Mapping
from functools import cache
from math import exp
from pathlib import Path

FILE = Path(__file__).with_name("weights.json")


@cache
def weights() -> dict[str, dict[str, float]]:
    """By model, then by feature."""
    return dict(json.loads(FILE.read_bytes()))


def weighted(model: str, features: Mapping[str, float]) -> float:
    return sum(weight * features[name] for name, weight in weights()[model].items())


def chance(model: str, features: Mapping[str, float]) -> float:
    return 1 / (1 + exp(-weighted(model, features)))
