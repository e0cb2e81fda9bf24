"""The lines that best show whether two records are one person: those nearest each other in date and meaning.

"Ma sœur a eu son permis" in the journal and "bravo pour le permis !" written to Inès that day say more than any
other lines of either.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from iremember_cli.store import vectors
from iremember_cli.store.cipher import Connection
from iremember_cli.store.evidence import Appearance

_COMPARED = 150  # lines of each side
_SAME_DAY = 0.3  # added to the cosine, and halved with every...
_HALVING_DAYS = 3
# A line shows more of someone if it names them, and the longer it is, up to a point.
_NAMED = 0.1
_LONG, _LONG_CHARACTERS = 0.15, 80


def nearest_lines(
    db: Connection, ours: Sequence[Appearance], theirs: Sequence[Appearance]
) -> tuple[list[Appearance], list[Appearance]]:
    """Each side's lines, the nearest to the other side first. A line that both have is the first side's."""
    ours = ours[:: len(ours) // _COMPARED + 1]
    shared = {line.memory_id for line in ours}
    theirs = [line for line in theirs if line.memory_id not in shared]
    if not ours or not theirs:
        return list(ours), theirs
    by_date = np.argsort(-_closeness_in_time(ours, theirs).max(axis=0) - _telling(theirs), kind="stable")
    theirs = [theirs[index] for index in by_date[:_COMPARED]]
    nearness = _vectors(db, ours) @ _vectors(db, theirs).T + _closeness_in_time(ours, theirs)
    nearness += _telling(ours)[:, None] + _telling(theirs)
    return (
        [ours[index] for index in np.argsort(-nearness.max(axis=1), kind="stable")],
        [theirs[index] for index in np.argsort(-nearness.max(axis=0), kind="stable")],
    )


def _closeness_in_time(ours: Sequence[Appearance], theirs: Sequence[Appearance]) -> NDArray[np.float64]:
    """An undated line is close to none."""
    first, second = (np.array([line.day for line in side], dtype=float) for side in (ours, theirs))
    days_apart: NDArray[np.float64] = abs(first[:, None] - second)
    return np.nan_to_num(_SAME_DAY * np.exp2(-days_apart / _HALVING_DAYS))


def _telling(lines: Sequence[Appearance]) -> NDArray[np.float64]:
    return np.array([_NAMED * it.is_named + _LONG * min(it.length / _LONG_CHARACTERS, 1) for it in lines], dtype=float)


def _vectors(db: Connection, lines: Sequence[Appearance]) -> NDArray[np.float32]:
    """A filler such as "ok" has no vector, and is like nothing."""
    found = vectors.by_ids(db, (line.memory_id for line in lines))
    return np.array([found.get(line.memory_id, np.zeros(vectors.DIMENSIONS, np.float32)) for line in lines])
