"""Regressions over named features."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logsumexp, softmax

Features = Mapping[str, float]
_PULL = 0.3  # towards 0


def logistic(
    rows: Sequence[Features], labels: Sequence[bool], worth: Sequence[float] | None = None
) -> dict[str, float]:
    """`worth` is what each row counts for."""
    matrix, wanted = np.array([list(row.values()) for row in rows], float), np.array(labels)
    counts, pull = np.array(worth or [1] * len(rows)), _PULL * np.array([name != "constant" for name in rows[0]])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        sums = matrix @ weights
        total = counts @ (np.logaddexp(0, sums) - wanted * sums) + pull @ weights**2 / 2
        return total, matrix.T @ (counts * (expit(sums) - wanted)) + pull * weights

    return dict(zip(rows[0], minimize(loss, np.zeros(len(pull)), jac=True).x.tolist(), strict=True))


def choice(options: Sequence[Sequence[Features]], right: Sequence[Sequence[bool]]) -> dict[str, float]:
    """A softmax over each list of options, of which any that is right will do."""
    matrices = [np.array([list(row.values()) for row in rows], float) for rows in options]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        sides = [
            (sign, it) for rows, its in zip(matrices, right, strict=True) for sign, it in ((1, rows), (-1, rows[its]))
        ]
        total = sum(sign * logsumexp(rows @ weights) for sign, rows in sides)
        return total, sum(sign * softmax(rows @ weights) @ rows for sign, rows in sides)

    return dict(zip(options[0][0], minimize(loss, np.zeros(matrices[0].shape[1]), jac=True).x.tolist(), strict=True))
