"""Scores are kept from one run to the next, under a digest of all that they were worked out from.

A record and its candidates are one connected piece of the problem. New text or a correction changes the digests of
the pieces that it touches, and only those are scored again, so the result still equals a rebuild's.
"""

import json
from collections.abc import Callable
from hashlib import blake2b
from typing import Any

from iremember_cli.store import scores
from iremember_cli.store.cipher import Connection


def digest(*inputs: object) -> int:
    return int.from_bytes(blake2b(repr(inputs).encode(), digest_size=8).digest(), signed=True)


class Memo:
    def __init__(self, db: Connection) -> None:
        self._db = db
        self._stored = scores.everything(db)
        self._used: dict[int, str] = {}

    def recall(self, key: int, work_out: Callable[[], Any]) -> Any:
        """What `work_out` returns must be plain JSON, and hold no text of a memory."""
        if key not in self._used:
            self._used[key] = self._stored.get(key) or json.dumps(work_out(), separators=(",", ":"))
        return json.loads(self._used[key])

    def save(self) -> None:
        """Keep what this run used, and nothing else."""
        added = [row for row in self._used.items() if row[0] not in self._stored]
        scores.replace(self._db, self._stored.keys() - self._used.keys(), added)
