"""The encoder's lower layers with a low-rank adapter, and the heads. reader/heads.py mirrors the heads."""

from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from iremember_cli.models.adapter import LAYERS
from iremember_cli.models.encoder import WIDTH
from iremember_cli.reader.labels import READINGS, WORD_LABELS
from models.training.batches import Batch
from models.training.life_format import CATEGORIES

ORIGINAL_LAYERS, ATTENTION_HEADS = 12, 12
FROZEN_LAYERS = 1  # no gradient flows through these, which saves time
RANK = 48
CUES = 384  # detectors applied to each token; a sentence or a clause keeps the strongest response of each
# Training runs three times as fast in bfloat16 on a CPU that has it.
_NUMBERS = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32
_ATTENTION = ("query", "key", "value")
_ADAPTED = ("attention.self", "attention.output.dense", "intermediate.dense", "output.dense")


@dataclass(frozen=True)
class Output:
    means: Tensor
    readings: Tensor  # READINGS, then CATEGORIES, which only aid training: the product never learns what it dropped
    words: Tensor


class Network(nn.Module):
    def __init__(self, base: Path) -> None:
        super().__init__()
        self.base = {name: tensor.to(_NUMBERS) for name, tensor in load_file(base / "model.safetensors").items()}
        for layer in range(ORIGINAL_LAYERS):  # one product gives the queries, the keys and the values
            prefix = f"encoder.layer.{layer}.attention.self"
            for half in ("weight", "bias"):
                self.base[f"{prefix}.{half}"] = torch.cat([self.base[f"{prefix}.{part}.{half}"] for part in _ATTENTION])
        adapted = [f"encoder.layer.{layer}.{part}" for layer in range(FROZEN_LAYERS, LAYERS) for part in _ADAPTED]
        self.slots = {name: slot for slot, name in enumerate(adapted)}
        shapes = [self.base[f"{name}.weight"].shape for name in adapted]
        self.downs = nn.ParameterList(torch.randn(RANK, inputs) / inputs**0.5 for _, inputs in shapes)
        self.ups = nn.ParameterList(torch.zeros(outputs, RANK) for outputs, _ in shapes)
        self.cues = nn.Linear(WIDTH, CUES)
        self.readings = nn.Linear(WIDTH + CUES, len(READINGS) + len(CATEGORIES))
        self.words = nn.Linear(WIDTH + CUES, 2 * len(WORD_LABELS))  # from a word's first token, and from its last
        self.search = nn.Parameter(torch.eye(WIDTH))

    def forward(self, batch: Batch) -> Output:
        tokens = self.encode(batch)
        cues = functional.linear(tokens, self.cues.weight.to(_NUMBERS), self.cues.bias.to(_NUMBERS)).relu().float()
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

    def encode(self, batch: Batch, *, original: bool = False) -> Tensor:
        """`original`: all the layers, and no adapter."""
        rows, length = batch.ids.shape
        hidden = self.base["embeddings.word_embeddings.weight"][batch.ids].float()
        hidden += self.base["embeddings.position_embeddings.weight"][:length]
        hidden += self.base["embeddings.token_type_embeddings.weight"][0]
        hidden = self._norm("embeddings", hidden.to(_NUMBERS)).flatten(0, 1)
        hidden = functional.dropout(hidden, 0.1, self.training and not original)
        padding = torch.where(batch.present, 0.0, -1e4).repeat_interleave(ATTENTION_HEADS, 0)[:, None]
        slots = {} if original else self.slots

        def linear(name: str, inputs: Tensor) -> Tensor:
            outputs = functional.linear(inputs, self.base[f"{name}.weight"], self.base[f"{name}.bias"])
            if (slot := slots.get(name)) is None:
                return outputs
            return outputs.addmm_(inputs @ self.downs[slot].to(_NUMBERS).T, self.ups[slot].to(_NUMBERS).T)

        for layer in range(ORIGINAL_LAYERS if original else LAYERS):
            prefix = f"encoder.layer.{layer}"
            heads = linear(f"{prefix}.attention.self", hidden).view(rows, length, 3, ATTENTION_HEADS, -1)
            query, key, value = heads.permute(2, 0, 3, 1, 4).flatten(1, 2).float()
            attention = torch.baddbmm(padding, query, key.mT, alpha=query.shape[-1] ** -0.5).softmax(-1)
            mixed = (attention @ value).to(_NUMBERS).view(rows, ATTENTION_HEADS, length, -1).transpose(1, 2)
            mixed = linear(f"{prefix}.attention.output.dense", mixed.reshape(-1, WIDTH))
            hidden = self._norm(f"{prefix}.attention.output", hidden + mixed)
            widened = functional.gelu(linear(f"{prefix}.intermediate.dense", hidden))
            hidden = self._norm(f"{prefix}.output", hidden + linear(f"{prefix}.output.dense", widened))
        return hidden.view(rows, length, WIDTH)

    def adapter(self) -> dict[str, Tensor]:
        """Under the names of the encoder's own matrices."""
        tensors = {}
        for name, slot in self.slots.items():
            names = [f"{name}.{part}" for part in _ATTENTION] if name.endswith("self") else [name]
            for matrix, up in zip(names, self.ups[slot].chunk(len(names)), strict=True):
                tensors |= {f"{matrix}.weight.up": up, f"{matrix}.weight.down": self.downs[slot]}
        return tensors

    def _read(self, means: Tensor, cues: Tensor) -> Tensor:
        return self.readings(functional.dropout(torch.cat([means, cues], -1), 0.1, self.training))

    def _norm(self, name: str, inputs: Tensor) -> Tensor:
        weight, bias = self.base[f"{name}.LayerNorm.weight"], self.base[f"{name}.LayerNorm.bias"]
        return functional.layer_norm(inputs, (WIDTH,), weight, bias, 1e-12)


def _pooled(rows: Tensor, groups: Tensor, count: int, how: str) -> Tensor:
    index = groups[:, None].expand_as(rows)
    return rows.new_zeros(count, rows.shape[1]).scatter_reduce(0, index, rows, how, include_self=False)
