"""Convert a SmolLM2 chat model (Llama architecture, BF16 safetensors, byte-pair tokenizer) to an 8-bit GGUF."""

import json
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf.utility import SafetensorsLocal
from numpy.typing import NDArray

from iremember_cli.errors import ModelError
from iremember_cli.models.gguf_writing import add_dimensions, add_quantized, with_progress, writing


def convert(source: Path, target: Path) -> None:
    try:
        config, tokenizer, chat = (
            json.loads((source / name).read_bytes())
            for name in ("config.json", "tokenizer.json", "tokenizer_config.json")
        )
        # The safetensors package cannot hand BF16 to numpy.
        tensors = SafetensorsLocal(source / "model.safetensors").tensors
        mapped = {name: tensor.mmap_bytes() for name, tensor in tensors.items()}
    except ValueError as error:
        raise ModelError(f"The model files in {source} are damaged. Delete that folder and try again.") from error
    gguf_names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    rotated_heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    with writing(target, "llama") as writer:
        _add_shape(writer, config)
        _add_vocabulary(writer, tokenizer, config)
        writer.add_chat_template(chat["chat_template"])
        for name in with_progress(list(tensors), "Converting the judge (once)"):
            tensor = gguf.dequantize(mapped.pop(name), gguf.GGMLQuantizationType.BF16).reshape(tensors[name].shape)
            if heads := rotated_heads.get(name.split(".")[-2]):
                tensor = _interleave(tensor, heads)
            gguf_name = str(gguf_names.get_name(name, try_suffixes=(".weight",)))
            if tensor.ndim == 1:
                writer.add_tensor(gguf_name, tensor)
            else:
                add_quantized(writer, gguf_name, tensor)


def _interleave(matrix: NDArray[np.float32], heads: int) -> NDArray[np.float32]:
    """The checkpoint rotates the two halves of each head against each other; llama.cpp rotates neighbouring rows."""
    return matrix.reshape(heads, 2, -1, matrix.shape[1]).swapaxes(1, 2).reshape(matrix.shape)


def _add_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    add_dimensions(writer, config)
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def _add_vocabulary(writer: gguf.GGUFWriter, tokenizer: dict[str, Any], config: dict[str, Any]) -> None:
    ids = tokenizer["model"]["vocab"]
    pieces = sorted(ids, key=ids.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(pieces)
    writer.add_token_types([gguf.TokenType.CONTROL if piece in special else gguf.TokenType.NORMAL for piece in pieces])
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
