"""A question as a vector, and how close memories lie to it.

The encoder puts a question near other questions on its subject. A learned map moves it towards what answers it.
"""

from collections.abc import Collection, Iterable
from functools import cache, cached_property

import numpy as np
from safetensors.numpy import load_file

from iremember_cli import lang
from iremember_cli.answer.question.parse import Question
from iremember_cli.models.adapter import WEIGHTS
from iremember_cli.models.encoder import Encoder
from iremember_cli.models.transformer import Floats
from iremember_cli.store import search, vectors
from iremember_cli.store.cipher import Connection

AIM = WEIGHTS / "search.safetensors"
_BARE_SHARE = 0.7  # of the question without its names, which would otherwise favour any line that has them
_TOPIC_SHARE = 1.6
_SAMPLE = 200  # memories from which the store's average is taken


def question_vector(encoder: Encoder, question: Question) -> Floats:
    examples = [example for topic in question.topics for example in lang.pooled("examples", topic)]
    whole, bare, *typical = encoder.embed([question.text, question.bare, *examples])
    vector = (1 - _BARE_SHARE) * whole + _BARE_SHARE * bare
    if typical:
        vector += _TOPIC_SHARE * np.mean(typical, axis=0)
    return np.asarray(vector / np.linalg.norm(vector))


@cache
def _aim() -> dict[str, Floats]:
    return {name: tensor.astype(np.float32) for name, tensor in load_file(AIM).items()}


class Meaning:
    def __init__(self, db: Connection, encoder: Encoder, question: Question) -> None:
        self._db = db
        vector, aim = question_vector(encoder, question), _aim()
        vector = vector + vector @ aim["down"] @ aim["up"] + aim["shift"]
        self._vector: Floats = vector / np.linalg.norm(vector)

    def nearest(self, count: int, among: Collection[int] | None = None) -> list[int]:
        if among is not None and len(among) <= count:
            return list(among)
        return search.nearest(self._db, vectors.pack(self._vector), count, among)

    def of(self, ids: Iterable[int]) -> dict[int, tuple[float, float]]:
        """Each memory's cosine with the question, and with the average memory: a bland one is close to everything."""
        found = vectors.by_ids(self._db, ids)
        return {id_: (float(vector @ self._vector), float(vector @ self._average)) for id_, vector in found.items()}

    @cached_property
    def _average(self) -> Floats:
        ids = search.id_range(self._db)
        sample = vectors.by_ids(self._db, ids[:: len(ids) // _SAMPLE + 1])
        total: Floats = np.sum([self._vector, *sample.values()], axis=0)
        return total / np.linalg.norm(total)
