"""The small models of this package: logistic regressions, fitted by models/training/profiles."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

Floats = NDArray[np.floating]
WEIGHTS = Path(__file__).parent.parent / "models" / "weights" / "profiles.safetensors"


@cache
def weights() -> dict[str, NDArray[np.float32]]:
    return load_file(WEIGHTS)


def softmax(scores: Floats) -> Floats:
    """Chances along the last axis."""
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))
