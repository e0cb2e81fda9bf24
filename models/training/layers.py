"""A downloaded BERT's layers in PyTorch, with a low-rank adapter to train."""

import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.numpy import save_file
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from iremember_cli.models.adapter import Adapted
from iremember_cli.models.download import fetch
from iremember_cli.models.gguf_bert import PREFIX, first_position
from iremember_cli.models.transformer import WIDTH

# Training runs three times as fast in bfloat16 on a CPU that has it.
NUMBERS = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32
_ATTENTION = ("query", "key", "value")
_ADAPTED = ("attention.self", "attention.output.dense", "intermediate.dense", "output.dense")


class Layers(nn.Module):
    def __init__(self, model: Adapted, rank: int, frozen: int) -> None:
        """No gradient flows through the lowest `frozen` layers, which saves time."""
        super().__init__()
        folder, self.kept = fetch(model.base), model.layers
        self.config = json.loads((folder / "config.json").read_bytes())
        stored = load_file(folder / "model.safetensors")
        self.base = {name.removeprefix(PREFIX): tensor.to(NUMBERS) for name, tensor in stored.items()}
        for layer in range(self.config["num_hidden_layers"]):  # one product gives the queries, the keys and the values
            prefix = f"encoder.layer.{layer}.attention.self"
            for half in ("weight", "bias"):
                self.base[f"{prefix}.{half}"] = torch.cat([self.base[f"{prefix}.{part}.{half}"] for part in _ATTENTION])
        adapted = [f"encoder.layer.{layer}.{part}" for layer in range(frozen, self.kept) for part in _ADAPTED]
        self.slots = {name: slot for slot, name in enumerate(adapted)}
        shapes = [self.base[f"{name}.weight"].shape for name in adapted]
        self.downs = nn.ParameterList(torch.randn(rank, inputs) / inputs**0.5 for _, inputs in shapes)
        self.ups = nn.ParameterList(torch.zeros(outputs, rank) for outputs, _ in shapes)

    def encode(self, ids: Tensor, present: Tensor, *, original: bool = False) -> Tensor:
        """`original`: all the layers, and no adapter."""
        (rows, length), count = ids.shape, self.config["num_attention_heads"]
        hidden = self.base["embeddings.word_embeddings.weight"][ids].float()
        hidden += self.base["embeddings.position_embeddings.weight"][first_position(self.config) :][:length]
        hidden += self.base["embeddings.token_type_embeddings.weight"][0]
        hidden = self._norm("embeddings", hidden.to(NUMBERS)).flatten(0, 1)
        hidden = functional.dropout(hidden, 0.1, self.training and not original)
        padding = torch.where(present, 0.0, -1e4).repeat_interleave(count, 0)[:, None]
        slots = {} if original else self.slots

        def linear(name: str, inputs: Tensor) -> Tensor:
            outputs = functional.linear(inputs, self.base[f"{name}.weight"], self.base[f"{name}.bias"])
            if (slot := slots.get(name)) is None:
                return outputs
            return outputs.addmm_(inputs @ self.downs[slot].to(NUMBERS).T, self.ups[slot].to(NUMBERS).T)

        for layer in range(self.config["num_hidden_layers"] if original else self.kept):
            prefix = f"encoder.layer.{layer}"
            heads = linear(f"{prefix}.attention.self", hidden).view(rows, length, 3, count, -1)
            query, key, value = heads.permute(2, 0, 3, 1, 4).flatten(1, 2).float()
            attention = torch.baddbmm(padding, query, key.mT, alpha=query.shape[-1] ** -0.5).softmax(-1)
            mixed = (attention @ value).to(NUMBERS).view(rows, count, length, -1).transpose(1, 2)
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

    def _norm(self, name: str, inputs: Tensor) -> Tensor:
        weight, bias = self.base[f"{name}.LayerNorm.weight"], self.base[f"{name}.LayerNorm.bias"]
        return functional.layer_norm(inputs, (WIDTH,), weight, bias, self.config["layer_norm_eps"])


def save(tensors: Mapping[str, Tensor | NDArray[np.generic]], file: Path) -> None:
    """In half precision, but for what is already in bytes."""
    arrays = {name: it.detach().numpy() if isinstance(it, Tensor) else it for name, it in tensors.items()}
    save_file({name: np.array(it, "i1" if it.dtype == "i1" else "f2", order="C") for name, it in arrays.items()}, file)
