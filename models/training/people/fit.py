"""Fit the scorer's weights: a softmax over each choice's options, drawn towards priors.toml.

Names, roles and single uses have most features in common, so they learn together: a weight is its prior, plus a part
that the three tasks share, plus a smaller part of the task's own.
"""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

import numpy as np
from scipy.optimize import minimize

from iremember_cli.people.resolve.feature_list import FEATURES
from iremember_cli.people.resolve.scorer import Task
from models.training.people.examples import Example

Weights = dict[str, dict[str, float]]

_TOGETHER = ("name", "role", "use")
_SHARED_PULL, _OWN_PULL = 2.0, 4.0  # the precision of the prior on each part of a weight
_MISLABELLED = 0.08  # the share of labels taken to be wrong, or to rest on what no feature could show
# The reader was trained on most lives, so it finds their names and pronouns better than it will anyone else's.
_LIFE = {"word": 0.1, "pronoun": 0.5}  # what a choice from such a life counts for, if not 1
_NOVEL = {"word": 0.6, "name": 0.3, "use": 0.1, "pronoun": 0.5}  # what a choice from a novel counts for


def priors() -> Weights:
    table = tomllib.loads(Path(__file__).with_name("priors.toml").read_text(encoding="utf-8"))
    return {task: (table["together"] if task in _TOGETHER else {}) | table.get(task, {}) for task in get_args(Task)}


def fit(examples: Sequence[Example]) -> Weights:
    return _fit(examples, ("word",)) | _fit(examples, _TOGETHER) | _fit(examples, ("pronoun",))


def _worth(example: Example) -> float:
    if "novel" in example.life:
        return _NOVEL.get(example.task, 0)
    return 1 if example.is_new_to_reader else _LIFE.get(example.task, 1)


def _fit(examples: Sequence[Example], tasks: Sequence[str]) -> Weights:
    examples, prior = [it for it in examples if it.task in tasks], priors()
    used = {name for it in examples for features in it.options for name in features}
    assert used <= FEATURES.keys(), used - FEATURES.keys()
    names = [name for name in FEATURES if name in used or name in prior[tasks[0]]]
    rows = np.array([[features.get(name, 0) for name in names] for it in examples for features in it.options], float)
    right = np.array([is_right for it in examples for is_right in it.right])
    sizes = np.array([len(it.options) for it in examples])
    starts, choice_of = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(sizes)), sizes)
    of_task = np.array([[it.task == task for task in tasks] for it in examples])[choice_of]
    counts = np.array([_worth(it) for it in examples])
    centre = np.array([[prior[task].get(name, 0.0) for name in names] for task in tasks])
    # A large prior stands for a case that is rare and plain, which a few odd labels should not overturn.
    firmness = 1 + np.abs(centre).max(axis=0) * [name != "nobody" for name in names]

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(centre.shape)
        sums = (rows @ weights.T * of_task).sum(axis=1)
        odds = np.exp(sums - np.maximum.reduceat(sums, starts)[choice_of])
        chances = odds / np.add.reduceat(odds, starts)[choice_of]
        # A person may still be in several clusters, and then any of them is right.
        hit = np.add.reduceat(chances * right, starts)
        likelihood = (1 - _MISLABELLED) * hit + _MISLABELLED / sizes
        slope = chances * (hit[choice_of] - right) * (counts * (1 - _MISLABELLED) / likelihood)[choice_of]
        off = weights - centre
        own = off - off.sum(axis=0) * _OWN_PULL / (len(tasks) * _OWN_PULL + _SHARED_PULL)
        own *= firmness
        penalty = _OWN_PULL * (own * off).sum() / 2
        return penalty - counts @ np.log(likelihood), ((of_task.T * slope) @ rows + _OWN_PULL * own).ravel()

    signs = (np.sign(centre) * [name != "nobody" for name in names]).ravel()
    bounds = [(0 if sign > 0 else None, 0 if sign < 0 else None) for sign in signs]
    fitted = minimize(loss, centre.ravel(), jac=True, bounds=bounds, method="L-BFGS-B").x.reshape(centre.shape).round(2)
    return {
        task: {name: weight for name, weight in zip(names, its.tolist(), strict=True) if weight}
        for task, its in zip(tasks, fitted, strict=True)
    }
