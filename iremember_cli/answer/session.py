"""What answering one question needs: the store, the options, the clock, and a model only if it comes to that."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from math import inf
from threading import Thread
from typing import TYPE_CHECKING

from iremember_cli.answer.options import Options
from iremember_cli.answer.result import Step
from iremember_cli.errors import IremError
from iremember_cli.models.shared import shared_encoder, shared_ranker
from iremember_cli.profiles.contact import Coverage
from iremember_cli.store import memories, search
from iremember_cli.store.cipher import Connection

if TYPE_CHECKING:
    from iremember_cli.models.encoder import Encoder
    from iremember_cli.models.ranker import Ranker

_SECONDS_TO_LOAD_MODEL, _SECONDS_TO_RANK = 1.5, 0.6


def _load_quietly() -> None:
    """A failure is reported by the next call, in the thread that asked."""
    with suppress(IremError, OSError):
        shared_encoder()


class Session:
    def __init__(self, db: Connection, options: Options) -> None:
        self.db, self.options = db, options
        self.steps: list[Step] = []
        self._deadline = time.monotonic() + (options.budget or inf)

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        started = time.monotonic()
        yield
        self.steps.append(Step(name, time.monotonic() - started))

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def encoder(self) -> "Encoder | None":
        """None when the budget leaves no time to load it."""
        if shared_encoder.cache_info().currsize:
            return shared_encoder()
        if self.seconds_left < _SECONDS_TO_LOAD_MODEL:
            return None
        with self.step("load the model"):
            # Meanwhile the vectors are decrypted into the page cache, on the other core.
            loading = Thread(target=_load_quietly, daemon=True)
            loading.start()
            search.read_vectors(self.db)
            loading.join()
            return shared_encoder()

    def ranker(self) -> "Ranker | None":
        """None when the budget leaves no time for it, or it was not downloaded: a question never waits for that."""
        from iremember_cli.models.adapter import ADAPTED_RANKER

        return shared_ranker() if self.seconds_left >= _SECONDS_TO_RANK and ADAPTED_RANKER.is_at_hand else None

    @cached_property
    def coverage(self) -> Coverage:
        return Coverage(self.db)

    def cite(self, ids: Iterable[int], limit: int | None = None) -> list[memories.Memory]:
        return memories.by_ids(self.db, list(dict.fromkeys(ids))[: limit or self.options.limit])
