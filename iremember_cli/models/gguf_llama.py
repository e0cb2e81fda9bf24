"""Convert a SmolLM chat model (Llama layers, BF16 safetensors, byte-pair tokenizer) to a quantized GGUF."""

import json
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf.utility import LocalTensor, SafetensorsLocal
from numpy.typing import NDArray

from iremember_cli.errors import ModelError
from iremember_cli.models.gguf_writing import add_dimensions, with_progress, writing

_PRE_TOKENIZERS = {"llama": "smollm", "smollm3": "llama-bpe"}  # by architecture
_ROWS_AT_ONCE = 4096  # the embeddings alone would take 1 GB as 32-bit floats


def convert(source: Path, target: Path, weight_type: str) -> None:
    """Only the quantized weights are held in memory. The embeddings, which also give the reply, keep 8 bits."""
    try:
        config, tokenizer = (json.loads((source / name).read_bytes()) for name in ("config.json", "tokenizer.json"))
        template = _chat_template(source)
        shards = (SafetensorsLocal(shard) for shard in sorted(source.glob("*.safetensors")))
        tensors = {name: tensor for shard in shards for name, tensor in shard.tensors.items()}
        gguf_names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
        rotated_heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
        with writing(target, config["model_type"]) as writer:
            _add_shape(writer, config)
            _add_vocabulary(writer, tokenizer, config)
            writer.add_chat_template(template)
            for name in with_progress(list(tensors), "Converting the judge (once)"):
                layer = name.split(".")[-2]
                wanted = "F32" if layer.endswith("norm") else "Q8_0" if layer == "embed_tokens" else weight_type
                kind = gguf.GGMLQuantizationType[wanted]
                weights = _quantized(tensors[name], kind)
                if heads := rotated_heads.get(layer):
                    weights = _interleave(weights, heads)
                writer.add_tensor(str(gguf_names.get_name(name, try_suffixes=(".weight",))), weights, raw_dtype=kind)
    except ValueError as error:
        raise ModelError(f"The model files in {source} are damaged. Delete that folder and try again.") from error


def _chat_template(source: Path) -> str:
    if (source / "chat_template.jinja").is_file():
        return (source / "chat_template.jinja").read_text(encoding="utf-8")
    return str(json.loads((source / "tokenizer_config.json").read_bytes())["chat_template"])


def _quantized(tensor: LocalTensor, kind: gguf.GGMLQuantizationType) -> NDArray[Any]:
    # The safetensors package cannot hand BF16 to numpy.
    stored = tensor.mmap_bytes().reshape(*tensor.shape[:-1], -1)
    blocks = np.split(stored, range(_ROWS_AT_ONCE, len(stored), _ROWS_AT_ONCE))
    floats = (gguf.dequantize(block, gguf.GGMLQuantizationType.BF16) for block in blocks)
    return np.concatenate([gguf.quantize(block, kind) for block in floats])


def _interleave(matrix: NDArray[Any], heads: int) -> NDArray[Any]:
    """The checkpoint rotates the two halves of each head against each other; llama.cpp rotates neighbouring rows."""
    return matrix.reshape(heads, 2, -1, matrix.shape[1]).swapaxes(1, 2).reshape(matrix.shape)


def _add_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    add_dimensions(writer, config)
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def _add_vocabulary(writer: gguf.GGUFWriter, tokenizer: dict[str, Any], config: dict[str, Any]) -> None:
    special = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    ids = tokenizer["model"]["vocab"] | special
    pieces = sorted(ids, key=ids.get)
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(_PRE_TOKENIZERS[config["model_type"]])
    writer.add_token_list(pieces)
    writer.add_token_types([gguf.TokenType.CONTROL if piece in special else gguf.TokenType.NORMAL for piece in pieces])
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
