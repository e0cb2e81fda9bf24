"""Loading a GGUF under llama.cpp: silently, and on the processor that the user chose."""

import ctypes
import os
from functools import cache
from pathlib import Path

import llama_cpp

from iremember_cli.errors import ModelError, UsageError

_MOST_THREADS = 8
_ALL_LAYERS = 999
_NO_DEVICES = (ctypes.c_void_p * 1)()  # a list that ends at once


@llama_cpp.llama_log_callback  # type: ignore[untyped-decorator]
def _discard_log(level: int, text: bytes, data: ctypes.c_void_p) -> None:
    """llama.cpp's log can quote its input, so none of it is shown."""


@cache
def start() -> None:
    llama_cpp.llama_log_set(_discard_log, ctypes.c_void_p(0))
    llama_cpp.llama_backend_init()


def thread_count() -> int:
    chosen = os.environ.get("IREM_THREADS", "").strip()
    if not chosen:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return min(cores or 1, _MOST_THREADS)
    if not chosen.isdecimal() or not 1 <= int(chosen) <= 256:
        raise UsageError(f"IREM_THREADS must be a whole number from 1 to 256, not {chosen!r}.")
    return int(chosen)


def uses_gpu(*, by_default: bool) -> bool:
    """Every Mac's build has Metal, so having a GPU does not show that the user wants it."""
    chosen = os.environ.get("IREM_GPU", "").strip()
    if chosen not in ("", "0", "1"):
        raise UsageError(f"IREM_GPU must be 0 or 1, not {chosen!r}.")
    start()
    return (chosen == "1" if chosen else by_default) and bool(llama_cpp.llama_supports_gpu_offload())


def has_bfloat16() -> bool:
    """Whether the encoder multiplies in bfloat16 on this CPU, which then beats 8-bit weights."""
    return not uses_gpu(by_default=False) and b"AVX512_BF16 = 1" in llama_cpp.llama_print_system_info()


def load_model(path: Path, *, gpu_by_default: bool = True) -> llama_cpp.llama_model_p:
    settings = llama_cpp.llama_model_default_params()
    if uses_gpu(by_default=gpu_by_default):
        settings.n_gpu_layers = _ALL_LAYERS
    else:
        # With no layers on it, llama.cpp would still start a GPU and send it large batches.
        settings.n_gpu_layers, settings.devices = 0, ctypes.cast(_NO_DEVICES, ctypes.c_void_p)
    model: llama_cpp.llama_model_p | None = llama_cpp.llama_model_load_from_file(os.fsencode(path), settings)
    if not model:
        raise ModelError(f"llama.cpp cannot load {path}. If the file is damaged, delete it and try again.")
    return model
