"""The encoder's lower layers with a low-rank adapter, and the heads. reader/heads.py mirrors the heads."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from iremember_cli.models.adapter import ADAPTED_ENCODER
from iremember_cli.models.transformer import WIDTH
from iremember_cli.reader.labels import READINGS, WORD_LABELS
from models.training.batches import Batch
from models.training.layers import NUMBERS, Layers
from models.training.life_format import CATEGORIES

RANK = 48
CUES = 384  # detectors applied to each token; a sentence or a clause keeps the strongest response of each


@dataclass(frozen=True)
class Output:
    means: Tensor
    readings: Tensor  # READINGS, then CATEGORIES, which only aid training: the product never learns what it dropped
    words: Tensor


class Network(Layers):
    def __init__(self) -> None:
        super().__init__(ADAPTED_ENCODER, RANK, frozen=1)
        self.cues = nn.Linear(WIDTH, CUES)
        self.readings = nn.Linear(WIDTH + CUES, len(READINGS) + len(CATEGORIES))
        self.words = nn.Linear(WIDTH + CUES, 2 * len(WORD_LABELS))  # from a word's first token, and from its last
        self.search = nn.Parameter(torch.eye(WIDTH))

    def forward(self, batch: Batch) -> Output:
        tokens = self.encode(batch.ids, batch.present)
        cues = functional.linear(tokens, self.cues.weight.to(NUMBERS), self.cues.bias.to(NUMBERS)).relu().float()
        tokens = tokens.float()
        inner = batch.inner[..., None]
        means = (tokens * inner).sum(1) / inner.sum(1)
        readings = self._read(means, (cues * inner).amax(1))
        # The gate's reading is that of the worst clause.
        count = len(batch.example_of_clause)
        by_clause = self._read(
            _pooled(tokens[batch.inner], batch.clause_of_token, count, "mean"),
            _pooled(cues[batch.inner], batch.clause_of_token, count, "amax"),
        )
        sensitive = _pooled(by_clause[:, :1], batch.example_of_clause, len(means), "amax")
        as_first, as_last = self.words(torch.cat([tokens, cues], -1)).chunk(2, -1)
        words = as_first[batch.word_rows, batch.first_tokens] + as_last[batch.word_rows, batch.last_tokens]
        return Output(means, torch.cat([sensitive, readings[:, 1:]], 1), words)

    def _read(self, means: Tensor, cues: Tensor) -> Tensor:
        return self.readings(functional.dropout(torch.cat([means, cues], -1), 0.1, self.training))


def _pooled(rows: Tensor, groups: Tensor, count: int, how: str) -> Tensor:
    index = groups[:, None].expand_as(rows)
    return rows.new_zeros(count, rows.shape[1]).scatter_reduce(0, index, rows, how, include_self=False)
