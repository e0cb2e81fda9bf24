"""Convert a BERT encoder with a Unigram tokenizer from safetensors to GGUF, merging a low-rank adapter."""

import base64
import json
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file

from iremember_cli.errors import ModelError
from iremember_cli.models.adapter import Adapted
from iremember_cli.models.gguf_writing import add_dimensions, add_quantized, with_progress, writing

_BLOCK = 4096
PREFIX = "roberta."  # of the names of some models' tensors
_TOKENIZER = "tokenizer.json"
_UNUSED = ("pooler.", "classifier.", "embeddings.position_ids")
_ADDED_NOT_MULTIPLIED = ("position_embd.weight", "token_types.weight")  # llama.cpp needs these as float32


def convert(source: Path, adapted: Adapted, target: Path, weight_type: str) -> None:
    """A model that comes with no tokenizer is given the encoder's tokens, and so loads in no time."""
    try:
        config = json.loads((source / "config.json").read_bytes())
        tokenizer = json.loads((source / _TOKENIZER).read_bytes()) if _TOKENIZER in adapted.base.files else None
        base: Any = safe_open(source / "model.safetensors", "np")
    except (ValueError, SafetensorError) as error:
        raise ModelError(f"The model files in {source} are damaged. Delete that folder and try again.") from error
    updates = load_file(adapted.adapter)
    upper = (f"encoder.layer.{layer}." for layer in range(adapted.layers, config["num_hidden_layers"]))
    unused, skipped = (*_UNUSED, *upper), first_position(config)
    config["num_hidden_layers"] = adapted.layers
    config["max_position_embeddings"] -= skipped
    gguf_names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.BERT, adapted.layers)
    stored = {name.removeprefix(PREFIX): name for name in base.keys()}  # noqa: SIM118 (not iterable)
    names = [name for name in stored if not name.startswith(unused)]
    with writing(target, "bert") as writer:
        _add_shape(writer, config)
        _add_vocabulary(writer, tokenizer, config["vocab_size"])
        for name in with_progress(names, f"Converting the {adapted.base.name} (once)"):
            gguf_name = str(gguf_names.get_name(name, try_suffixes=(".weight", ".bias")))
            if gguf_name == "token_embd.weight":
                _add_in_blocks(writer, gguf_name, base.get_slice(stored[name]))
                continue
            tensor = base.get_tensor(stored[name])[skipped if gguf_name == "position_embd.weight" else 0 :]
            if f"{name}.up" in updates:
                tensor = tensor + updates[f"{name}.up"].astype("f4") @ updates[f"{name}.down"].astype("f4")
            if tensor.ndim == 1 or gguf_name in _ADDED_NOT_MULTIPLIED:
                writer.add_tensor(gguf_name, tensor)
            else:
                add_quantized(writer, gguf_name, tensor, weight_type)


def first_position(config: dict[str, Any]) -> int:
    """RoBERTa counts positions on from its padding token's number."""
    return config["pad_token_id"] + 1 if config["model_type"] == "xlm-roberta" else 0


def _add_in_blocks(writer: gguf.GGUFWriter, name: str, matrix: Any) -> None:
    """The vocabulary's matrix is four fifths of the model: quantising it whole would double the memory needed."""
    rows = matrix.get_shape()[0]
    kind = gguf.GGMLQuantizationType.Q8_0
    blocks = [gguf.quantize(matrix[start : min(start + _BLOCK, rows)], kind) for start in range(0, rows, _BLOCK)]
    writer.add_tensor(name, np.concatenate(blocks), raw_dtype=kind)


def _add_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    add_dimensions(writer, config)
    writer.add_layer_norm_eps(config["layer_norm_eps"])
    writer.add_token_type_count(config["type_vocab_size"])
    writer.add_causal_attention(False)


def _add_vocabulary(writer: gguf.GGUFWriter, tokenizer: dict[str, Any] | None, size: int) -> None:
    if not tokenizer:
        writer.add_tokenizer_model("none")
        writer.add_vocab_size(size)
        return
    pieces, scores = map(list, zip(*tokenizer["model"]["vocab"], strict=True))
    special = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    kinds = [gguf.TokenType.CONTROL if piece in special else gguf.TokenType.NORMAL for piece in pieces]
    kinds[special["<unk>"]] = gguf.TokenType.UNKNOWN
    padding = range(len(pieces), size)  # the embedding matrix has more rows than the vocabulary
    writer.add_tokenizer_model("t5")
    writer.add_token_list(pieces + [f"[PAD{index}]" for index in padding])
    writer.add_token_scores(scores + [-1e4] * len(padding))
    writer.add_token_types(kinds + [gguf.TokenType.UNUSED] * len(padding))
    writer.add_precompiled_charsmap(base64.b64decode(tokenizer["normalizer"]["precompiled_charsmap"]))
    writer.add_add_space_prefix(True)
    writer.add_remove_extra_whitespaces(True)
    writer.add_bos_token_id(special["<s>"])
    writer.add_eos_token_id(special["</s>"])
    writer.add_unk_token_id(special["<unk>"])
    writer.add_pad_token_id(special["<pad>"])
