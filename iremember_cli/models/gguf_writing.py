"""What every safetensors-to-GGUF conversion shares."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray
from rich.console import Console
from rich.progress import track


@contextmanager
def writing(target: Path, architecture: str) -> Iterator[gguf.GGUFWriter]:
    """A writer to give metadata and tensors to; the file is written when the block ends."""
    with closing(gguf.GGUFWriter(target, architecture)) as writer:
        yield writer
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()


def add_dimensions(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])


def add_quantized(writer: gguf.GGUFWriter, name: str, matrix: NDArray[np.float32], weight_type: str = "Q8_0") -> None:
    kind = gguf.GGMLQuantizationType[weight_type]
    writer.add_tensor(name, gguf.quantize(matrix, kind), raw_dtype=kind)


def with_progress(names: Sequence[str], description: str) -> Iterator[str]:
    console = Console(stderr=True)
    yield from track(names, description, console=console, transient=True, disable=not console.is_terminal)
