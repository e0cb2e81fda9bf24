"""What the search finds for each training question, as arrays and tokens."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from iremember_cli.answer.search.fact import asked_about, candidates
from iremember_cli.answer.search.meaning import question_vector
from iremember_cli.answer.search.rerank import passages_of
from iremember_cli.models.ranker import pair_tokens
from iremember_cli.models.shared import shared_encoder
from iremember_cli.models.transformer import WIDTH, Floats
from iremember_cli.store import search, vectors
from models.training.answers.asking import Questioned

_FOR_THE_RANKER = 36


@dataclass(frozen=True)
class Search:
    vector: Floats  # of the question
    memory_ids: list[int]  # of the candidates, best first
    signals: Floats
    answering: NDArray[np.bool_]
    right: list[list[int]]  # the ranker's tokens
    wrong: list[list[int]]


@dataclass(frozen=True)
class Searches:
    vectors: Floats  # a row for each memory id
    searches: list[Search]


def searches_of(life: Questioned) -> Searches:
    encoder, searches = shared_encoder(), []

    for asked, query, answering in life.searches(held_out=False):
        found, _ = candidates(life.session, query, asked_about(life.session, query))
        read = [one for rank, one in enumerate(found) if rank < _FOR_THE_RANKER or one.place.id in answering]
        tokens = [pair_tokens(encoder.tokenize, asked.text, it) for it in passages_of(life.db, query.question, read)]
        pairs = list(zip(read, tokens, strict=True))
        ids = [one.place.id for one in found]
        searches.append(
            Search(
                question_vector(encoder, query.question),
                ids,
                np.array([one.signals for one in found], np.float32),
                np.isin(ids, list(answering)),
                [its for one, its in pairs if one.place.id in answering],
                [its for one, its in pairs if one.place.id not in answering],
            )
        )
    every = search.id_range(life.db)
    stored = vectors.by_ids(life.db, every)
    return Searches(np.array([stored.get(id_, np.zeros(WIDTH)) for id_ in range(every.stop)], np.float32), searches)
