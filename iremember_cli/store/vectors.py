"""Memory vectors, kept as int8: a quarter of the size, and cosine barely moves."""

import json
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from iremember_cli.store.cipher import Connection

DIMENSIONS = 384


def pack(vector: NDArray[np.float32]) -> bytes:
    return bytes(np.rint(vector * (127 / np.abs(vector).max())).astype(np.int8))


def unpack(packed: bytes) -> NDArray[np.float32]:
    """A row of unit length for each of the vectors, which are packed end to end."""
    rows = np.frombuffer(packed, dtype=np.int8).reshape(-1, DIMENSIONS).astype(np.float32)
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True))


def by_ids(db: Connection, memory_ids: Iterable[int]) -> dict[int, NDArray[np.float32]]:
    """Unit vectors by memory id. Fillers have none."""
    rows = db.execute(
        "SELECT v.rowid, v.vector FROM json_each(?) j CROSS JOIN memory_vectors v ON v.rowid = j.value",
        (json.dumps(sorted(memory_ids)),),
    ).fetchall()
    return dict(zip((id_ for id_, _ in rows), unpack(b"".join(packed for _, packed in rows)), strict=True))
