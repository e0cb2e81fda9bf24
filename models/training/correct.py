"""Correct the sentence heads on text that the adapter never saw, where they make the mistakes they will make in use.

From the repository root, with the package and SciPy installed: python -m models.training.correct
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import save_file
from scipy import optimize, sparse, special

from iremember_cli.models.adapter import CORRECTION
from iremember_cli.models.encoder import WIDTH, Encoder
from iremember_cli.reader.features import READINGS, SENTENCE_BUCKETS, sentence_grams
from iremember_cli.reader.gate import THRESHOLD, evidence
from iremember_cli.reader.heads import Heads, pool
from models.training import corpus
from models.training.corpus import Row

Array = NDArray[np.float64]

PENALTY = 3.0
YEAR_IMPORTANCE = 3.0  # of a line in its year, against a lone sentence
DESCRIPTION_IMPORTANCE = 4.0  # of a harmless one; at 1, the gate drops one "she is kind" in ten
FOLDS = 4
_UNLABELLED = -1
_FREER = 5.0  # the intercept's and the share's columns are scaled up, so that the penalty barely holds them


@dataclass
class Readings:
    """One row a text, and where it is by reading, one column for each."""

    pooled: Array
    grams: sparse.csr_array
    logits: Array  # before the correction
    listed: Array  # what the gate's word lists add
    labels: Array


def main() -> None:
    tune = [row for row in corpus.own_sentences() if corpus.split_of(row) == "tune"]
    years = corpus.years()
    lone = [*tune, *corpus.own_sentences(corpus.SENTENCES / "unseen")]
    descriptions = corpus.own_sentences(corpus.SENTENCES / "descriptions")
    readings = read([*years, *lone, *descriptions])
    importance = np.r_[
        np.full(len(years), YEAR_IMPORTANCE),
        np.ones(len(lone)),
        [1.0 if row.labels["sensitive"] else DESCRIPTION_IMPORTANCE for row in descriptions],
    ]
    report(readings, importance, years)
    share, bias, weight, grams = fit(readings, importance)
    unit = np.abs(grams).max(axis=0) / 127
    tensors = {"share": share, "bias": bias, "weight": weight, "gram_unit": unit}
    quantised = {"grams": np.ascontiguousarray((grams / unit).round(), np.int8)}
    save_file({name: np.ascontiguousarray(it, np.float32) for name, it in tensors.items()} | quantised, CORRECTION)


def read(rows: list[Row]) -> Readings:
    encoder, heads = Encoder(), Heads(corrected=False)
    pooled, scores = [], []
    for start in range(0, len(rows), 512):
        texts = [row.text for row in rows[start : start + 512]]
        for text, encoded in zip(texts, encoder.encode(texts), strict=True):
            pooled.append(pool(encoded.vectors, heads.cues(encoded.vectors)))
            scores.append(heads.score(text, encoded))
    grams = [sentence_grams(row.text) for row in rows]
    lengths = np.array([len(row) for row in grams])
    entries = np.repeat(lengths**-0.5, lengths), np.concatenate(grams), np.r_[0, lengths.cumsum()]
    return Readings(
        np.array(pooled, np.float64),
        sparse.csr_array(entries, (len(rows), SENTENCE_BUCKETS)),
        np.array([[getattr(it, name) for name in READINGS] for it in scores]),
        np.array([[(evidence(it) - it.sensitive) * (name == "sensitive") for name in READINGS] for it in scores]),
        np.array([[row.labels.get(name, _UNLABELLED) for name in READINGS] for row in rows], np.float64),
    )


def fit(readings: Readings, importance: Array) -> tuple[Array, Array, Array, Array]:
    """For each reading: the share of the old logit that is kept, a bias, and weights on the vectors and the n-grams."""
    centre = readings.pooled.mean(axis=0)
    blocks = np.split(readings.pooled - centre, [WIDTH, len(centre) - WIDTH], axis=1)
    scale = np.concatenate([np.full(block.shape[1], np.sqrt((block**2).sum(axis=1).mean())) for block in blocks])
    standard = (readings.pooled - centre) / scale
    solutions = []
    for logits, listed, labels in zip(readings.logits.T, readings.listed.T, readings.labels.T, strict=True):
        dense = np.column_stack([logits / logits.std() * _FREER, np.full(len(logits), _FREER), standard])
        counted = importance * (labels != _UNLABELLED)
        (share, bias, *weight), grams = _regress(dense, readings.grams, logits + listed, labels, counted)
        plain = np.array(weight) / scale
        solutions.append((1 + share * _FREER / logits.std(), bias * _FREER - plain @ centre, plain, grams))
    shares, biases, weights, gram_weights = map(np.array, zip(*solutions, strict=True))
    return shares, biases, weights, gram_weights.T


def _regress(dense: Array, grams: sparse.csr_array, offset: Array, labels: Array, counted: Array) -> list[Array]:
    width = dense.shape[1]

    def loss(weights: Array) -> tuple[float, Array]:
        logits = offset + dense @ weights[:width] + grams @ weights[width:]
        errors = counted * (special.expit(logits) - labels)
        misfit = counted @ (np.logaddexp(0, logits) - labels * logits) + PENALTY / 2 * weights @ weights
        return misfit, np.r_[errors @ dense, grams.T @ errors] + PENALTY * weights

    start = np.zeros(width + grams.shape[1])
    return np.split(optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 80}).x, [width])


def report(readings: Readings, importance: Array, years: list[Row]) -> None:
    """Each writer's lines as read by a correction fitted without them. The gate's threshold is chosen from this."""
    writers = sorted({row.source for row in years})
    folds = np.full(len(importance), -1)
    folds[: len(years)] = [writers.index(row.source) % FOLDS for row in years]
    corrected = np.zeros_like(readings.logits)
    for fold in range(FOLDS):
        share, bias, weight, grams = fit(readings, importance * (folds != fold))
        logits = readings.logits * share + bias + readings.pooled @ weight.T + readings.grams @ grams
        corrected[folds == fold] = logits[folds == fold]
    labels = readings.labels[: len(years)]
    for title, logits in (("before", readings.logits), ("after", corrected)):
        logits = (logits + readings.listed)[: len(years)]
        for name, column, truth in zip(READINGS, logits.T, labels.T, strict=True):
            print(f"{title}, {name}: {((column > 0) == truth)[truth != _UNLABELLED].mean():.3f} right")
        column, truth = logits[:, READINGS.index("sensitive")], labels[:, READINGS.index("sensitive")] == 1
        for threshold in THRESHOLD + np.arange(-1, 1.25, 0.25):
            stopped = column >= threshold
            print(
                f"{title}, gate at {threshold}: {stopped[truth].mean():.3f} caught, {stopped[~truth].mean():.3f} lost"
            )


if __name__ == "__main__":
    main()
