"""The encoder with a low-rank adapter on its upper layers, and the heads. reader/heads.py mirrors the heads."""

from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from iremember_cli.reader.features import READINGS
from models.training.batches import Batch
from models.training.corpus import CATEGORIES

WIDTH, LAYERS, ATTENTION_HEADS = 384, 12, 12
FROZEN_LAYERS = 2  # no gradient flows through these, which saves time
RANK = 24
CUES = 192  # detectors applied to each token; a sentence keeps the strongest response of each
# Products of matrices, which are most of the time, run three times as fast in bfloat16 on a CPU that has it.
_PRODUCTS = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32
_ADAPTED = (
    "attention.self.query",
    "attention.self.key",
    "attention.self.value",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)


@dataclass(frozen=True)
class Output:
    means: Tensor
    readings: Tensor
    categories: Tensor  # only a training aid: the product never learns which kind of secret it dropped
    names: Tensor


class Network(nn.Module):
    def __init__(self, base: Path) -> None:
        super().__init__()
        self.base = {
            name: tensor.to(_PRODUCTS) if name.rpartition(".")[0].endswith(_ADAPTED) else tensor
            for name, tensor in load_file(base / "model.safetensors").items()
        }
        adapted = [f"encoder.layer.{layer}.{part}" for layer in range(FROZEN_LAYERS, LAYERS) for part in _ADAPTED]
        self.slots = {name: slot for slot, name in enumerate(adapted)}
        shapes = [self.base[f"{name}.weight"].shape for name in adapted]
        self.downs = nn.ParameterList(torch.randn(RANK, inputs) / inputs**0.5 for _, inputs in shapes)
        self.ups = nn.ParameterList(torch.zeros(outputs, RANK) for outputs, _ in shapes)
        self.cues = nn.Linear(WIDTH, CUES)
        self.readings = nn.Linear(WIDTH + CUES, len(READINGS))
        self.categories = nn.Linear(WIDTH + CUES, len(CATEGORIES))
        self.names = nn.Linear(WIDTH + CUES, 2)  # a word's first token, and its last
        self.search = nn.Parameter(torch.eye(WIDTH))

    def forward(self, batch: Batch) -> Output:
        tokens = self.encode(batch)
        inner = batch.inner[..., None]
        means = (tokens * inner).sum(1) / inner.sum(1).clamp(min=1)
        cues = self.cues(tokens).relu()
        pooled = functional.dropout(torch.cat([means, (cues * inner).amax(1)], -1), 0.1, self.training)
        names = self.names(torch.cat([tokens, cues], -1))
        words = names[batch.word_rows, batch.first_tokens, 0] + names[batch.word_rows, batch.last_tokens, 1]
        return Output(means, self.readings(pooled), self.categories(pooled), words)

    def encode(self, batch: Batch) -> Tensor:
        rows, length = batch.ids.shape
        hidden = self.base["embeddings.word_embeddings.weight"][batch.ids]
        hidden += self.base["embeddings.position_embeddings.weight"][:length]
        hidden += self.base["embeddings.token_type_embeddings.weight"][0]
        hidden = self._norm("embeddings", hidden).flatten(0, 1)
        hidden = functional.dropout(hidden, 0.1, self.training)
        for layer in range(LAYERS):
            prefix = f"encoder.layer.{layer}"
            query, key, value = (
                self._linear(f"{prefix}.attention.self.{part}", hidden).float().view(rows, length, ATTENTION_HEADS, -1)
                for part in ("query", "key", "value")
            )
            mixed = functional.scaled_dot_product_attention(
                query.transpose(1, 2), key.transpose(1, 2), value.transpose(1, 2), batch.present[:, None, None]
            )
            mixed = self._linear(f"{prefix}.attention.output.dense", mixed.transpose(1, 2).reshape(-1, WIDTH))
            hidden = self._norm(f"{prefix}.attention.output", hidden + mixed)
            widened = functional.gelu(self._linear(f"{prefix}.intermediate.dense", hidden))
            hidden = self._norm(f"{prefix}.output", hidden + self._linear(f"{prefix}.output.dense", widened))
        return hidden.view(rows, length, WIDTH)

    def adapter(self) -> dict[str, Tensor]:
        halves = {"up": self.ups, "down": self.downs}
        return {f"{name}.weight.{half}": halves[half][slot] for name, slot in self.slots.items() for half in halves}

    def _linear(self, name: str, inputs: Tensor) -> Tensor:
        inputs = inputs.to(_PRODUCTS)
        outputs = functional.linear(inputs, self.base[f"{name}.weight"], self.base[f"{name}.bias"])
        if (slot := self.slots.get(name)) is None:
            return outputs
        return outputs.addmm_(inputs @ self.downs[slot].to(_PRODUCTS).T, self.ups[slot].to(_PRODUCTS).T)

    def _norm(self, name: str, inputs: Tensor) -> Tensor:
        weight, bias = self.base[f"{name}.LayerNorm.weight"], self.base[f"{name}.LayerNorm.bias"]
        return functional.layer_norm(inputs, (WIDTH,), weight, bias, 1e-12)
