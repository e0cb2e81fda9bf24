"""Logistic regression on hashed n-grams. Trained apart from the adapter, it makes different mistakes."""

from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from models.training.batches import UNLABELLED

Array = NDArray[np.float32]
_PENALTY = 0.1


def as_matrix(rows: list[list[int]], buckets: int) -> sparse.csr_array:
    """One sparse row for each list of grams, weighed as reader/heads.py weighs them."""
    lengths = np.array([len(row) for row in rows])
    columns = np.fromiter(chain.from_iterable(rows), np.int64) % buckets
    values = np.repeat(lengths.clip(1) ** -0.5, lengths).astype(np.float32)
    return sparse.csr_array((values, columns, np.r_[0, lengths.cumsum()]), (len(rows), buckets))


def gram_weights(matrix: sparse.csr_array, labels: Array, importance: Array) -> Array:
    """A column of weights for each column of labels, with no intercept. Rare grams may weigh more than common ones."""
    rarity = np.log(matrix.shape[0] / (1 + np.bincount(matrix.indices, minlength=matrix.shape[1])))
    rarity = (rarity / rarity[matrix.indices].mean()).astype(np.float32)
    weights = np.zeros((matrix.shape[1], labels.shape[1]), np.float32)
    for column, wanted in enumerate(labels.T):
        known = np.flatnonzero(wanted != UNLABELLED)
        used = np.unique(matrix[known].indices)
        inputs = sparse.hstack([matrix[known][:, used] * rarity[used], np.ones((len(known), 1), np.float32)], "csr")
        weights[used, column] = regress(inputs, wanted[known], _PENALTY, importance[known], 40)[:-1] * rarity[used]
    return weights


def regress(inputs: Array | sparse.csr_array, labels: Array, penalty: float, importance=1.0, steps=300) -> Array:
    def loss(weights: Array) -> tuple[float, Array]:
        logits = inputs @ weights.astype(np.float32)
        misfit = np.sum(importance * (np.logaddexp(0, logits) - labels * logits), dtype=np.float64)
        errors = (importance * (special.expit(logits) - labels)).astype(np.float32)
        return misfit + penalty / 2 * weights @ weights, errors @ inputs + penalty * weights

    start = np.zeros(inputs.shape[1])
    return optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": steps}).x.astype(np.float32)
