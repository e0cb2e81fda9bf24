"""What the models share: the labels of a stored memory, and the regression."""

from collections import defaultdict
from zlib import crc32

import numpy as np

from iremember_cli.profiles.fitted import Floats, softmax
from iremember_cli.store.cipher import Connection
from models.training.life_format import Life, Line

FOLDS = 4
_STEPS = 300
_RATE, _MOMENTUM, _DECAY = 0.2, 0.9, 0.99


def fold_of(life: Life) -> int:
    return crc32(life.name.encode()) % FOLDS


def lines_by_memory(life: Life, db: Connection) -> dict[int, Line]:
    written_at = defaultdict(list)
    for line in life.lines:
        written_at[line.at.isoformat()].append(line)
    return {
        id_: line
        for id_, at, text in db.execute("SELECT id, at, text FROM memories")
        for line in written_at[at[:19]]
        if text in line.text or line.text in text
    }


def regression(rows: Floats, signs: Floats, labels: list[int], penalty: Floats | float) -> tuple[Floats, Floats]:
    """Weights for `rows` (example, feature), a column a class, and for `signs` (example, class, feature), shared.

    Adam on the whole set from zero, so the result depends on the examples alone. `penalty` is the L2 of each feature.
    """
    rows, signs = rows.astype(np.float32), signs.astype(np.float32)
    classes = signs.shape[1]
    size = rows.shape[1] * classes
    wanted = np.eye(classes, dtype=np.float32)[labels]
    flat, speed, scale = np.zeros((3, size + signs.shape[2]), np.float32)
    own, shared = flat[:size].reshape(-1, classes), flat[size:]
    for step in range(_STEPS):
        errors = softmax(rows @ own + signs @ shared) - wanted
        slope = np.append(rows.T @ errors + (own.T * penalty).T, np.tensordot(errors, signs, 2) + shared)
        speed += (1 - _MOMENTUM) * (slope - speed)
        scale += (1 - _DECAY) * (slope**2 - scale)
        flat -= _RATE * (1 - step / _STEPS) * speed / (np.sqrt(scale) + 1e-8)
    return own, shared
