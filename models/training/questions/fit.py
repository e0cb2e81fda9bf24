"""Logistic regression over named features, for labels that may be given only as a family."""

from collections import Counter
from collections.abc import Sequence
from random import Random

import numpy as np

from iremember_cli.answer.question.model import SCALE, parts_of

Row = tuple[list[str], str]  # features, and a label or the start of some labels
_RATE = 0.2
_LEAST_USES = 3
_PAGE = 50  # features
_NEGLIGIBLE = 0.02  # an error below this changes nothing, which saves most of the time


def fit(rows: Sequence[Row], *, epochs: int, smallest: float, dropout: float) -> dict[str, object]:
    """The arguments of a Classifier, without the weights below `smallest`. Seeded AdaGrad."""
    given = sorted({label for _, label in rows})
    labels = [label for label in given if not any(other.startswith(f"{label}.") for other in given)]
    parts = sorted({part for label in labels for part in parts_of(label)})
    summed = np.array([[part in parts_of(label) for part in parts] for label in labels], dtype=np.float32)
    allowed = {it: np.array([it in parts_of(label) for label in labels]) for it in given}
    uses = Counter(feature for features, _ in rows for feature in features)
    index = {feature: place for place, feature in enumerate(sorted(it for it in uses if uses[it] >= _LEAST_USES))}
    coded = [(np.array([index[it] for it in features if it in index]), allowed[label]) for features, label in rows]
    weights = np.zeros((len(index), len(parts)), dtype=np.float32)
    squares = np.full((len(index), 1), 0.3, dtype=np.float32)
    order, noise = Random(0), np.random.default_rng(0)
    is_kept, average = np.ones_like(weights), np.zeros_like(weights)
    for epoch in range(2 * epochs):
        if epoch == epochs:  # the small weights go, and the others make up for them in as many epochs again
            is_kept = (abs(weights) >= smallest).astype(np.float32)
            weights *= is_kept
        order.shuffle(coded)
        for features, right in coded:
            # Leaving features out at random spreads the weight over all that bear on the label.
            used = features[noise.random(len(features)) >= dropout]
            scores = summed @ weights[used].sum(axis=0) / (1 - dropout)
            odds = np.exp(scores - scores.max()) + 1e-12
            chances = odds / odds.sum()
            if (share := chances[right].sum()) < 1 - _NEGLIGIBLE:
                gradient = (chances - chances * right / share) @ summed
                squares[used] += gradient @ gradient
                weights[used] -= _RATE * gradient * is_kept[used] / np.sqrt(squares[used])
        average += weights * (epoch >= epochs) / epochs
    whole = np.rint(average * SCALE).astype(int)
    written = {
        it: " ".join(f"{part}:{row[part]}" for part in row.nonzero()[0]) for it, row in zip(index, whole, strict=True)
    }
    return {"labels": labels, "parts": parts, **paged({feature: row for feature, row in written.items() if row})}


def paged(rows: dict[str, str]) -> dict[str, list[str]]:
    features = sorted(rows)
    pages = (features[start : start + _PAGE] for start in range(0, len(features), _PAGE))
    return {"pages": ["".join(f"\n{it}\t{rows[it]}" for it in page) for page in pages], "firsts": features[::_PAGE]}
