"""A small BERT under llama.cpp, run on many sequences of tokens at once.

Short sequences are packed into one batch, and each core runs its own single-threaded context: the matrices are too
small for threads that wait on each other to pay.
"""

import weakref
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from queue import SimpleQueue
from threading import Lock

import llama_cpp
import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from iremember_cli.errors import ModelError
from iremember_cli.models import runtime

Floats = NDArray[np.float32]

WIDTH = 384
BATCH_TOKENS = 128  # larger batches are no faster, since attention spans the whole batch
_BATCH_SEQUENCES = 32


class Transformer:
    def __init__(self, path: Path) -> None:
        threadpool_limits(1, "blas")  # its threads would spin beside ours
        on_gpu = runtime.uses_gpu(by_default=False)
        self._pool = ThreadPoolExecutor(1 if on_gpu else runtime.thread_count())
        self.model = runtime.load_model(path, gpu_by_default=False)
        self._idle: SimpleQueue[_Context] = SimpleQueue()
        self._lock = Lock()
        # Freeing the vocabulary takes a fifth of a second, which only a GPU's driver needs before an exit.
        weakref.finalize(self, _release, self._idle, self.model).atexit = on_gpu

    def begin(self, sequences: Sequence[list[int]]) -> Callable[[], list[Floats]]:
        """Start on the other threads. The function returned waits for each sequence's output, a row a token."""
        batches = _pack([len(sequence) for sequence in sequences])
        results = self._pool.map(self._run_batch, ([sequences[index] for index in batch] for batch in batches))

        def finish() -> list[Floats]:
            by_index = dict(zip(chain.from_iterable(batches), chain.from_iterable(results), strict=True))
            return [by_index[index] for index in range(len(sequences))]

        return finish

    def _run_batch(self, sequences: list[list[int]]) -> list[Floats]:
        with self._lock:
            context = _Context(self.model) if self._idle.empty() else self._idle.get()
        try:
            return context.run(sequences)
        finally:
            self._idle.put(context)


def _pack(lengths: list[int]) -> list[list[int]]:
    """Fill each batch with the longest sequences left, then top it up with the shortest."""
    waiting = deque(sorted(range(len(lengths)), key=lengths.__getitem__))
    batches = []
    while waiting:
        batch: list[int] = []
        room = BATCH_TOKENS
        for end, take in ((-1, waiting.pop), (0, waiting.popleft)):
            while waiting and lengths[waiting[end]] <= room and len(batch) < _BATCH_SEQUENCES:
                batch.append(take())
                room -= lengths[batch[-1]]
        batches.append(batch)
    return batches


class _Context:
    def __init__(self, model: llama_cpp.llama_model_p) -> None:
        settings = llama_cpp.llama_context_default_params()
        settings.n_ctx = settings.n_batch = settings.n_ubatch = BATCH_TOKENS
        settings.n_seq_max = _BATCH_SEQUENCES
        settings.n_threads = settings.n_threads_batch = 1
        settings.embeddings = settings.kv_unified = True
        settings.pooling_type = llama_cpp.LLAMA_POOLING_TYPE_NONE
        settings.flash_attn_type = llama_cpp.LLAMA_FLASH_ATTN_TYPE_ENABLED
        context = llama_cpp.llama_init_from_model(model, settings)
        if not context:
            raise ModelError("llama.cpp cannot start the encoder. Free some memory, or set IREM_THREADS=1.")
        self._context = context
        self._batch = llama_cpp.llama_batch_init(BATCH_TOKENS, 0, 1)

    def run(self, sequences: list[list[int]]) -> list[Floats]:
        batch = self._batch
        tokens, positions, counts, owners, wanted = batch.token, batch.pos, batch.n_seq_id, batch.seq_id, batch.logits
        row = 0
        stops = []
        for number, sequence in enumerate(sequences):
            for position, token in enumerate(sequence):
                tokens[row], positions[row], counts[row], owners[row][0], wanted[row] = token, position, 1, number, 1
                row += 1
            stops.append(row)
        batch.n_tokens = row
        if status := llama_cpp.llama_encode(self._context, batch):
            raise ModelError(f"llama.cpp failed to run the encoder (status {status}). Free some memory and try again.")
        output = np.ctypeslib.as_array(llama_cpp.llama_get_embeddings(self._context), (row, WIDTH))
        return np.split(output.copy(), stops[:-1])

    def release(self) -> None:
        llama_cpp.llama_batch_free(self._batch)
        llama_cpp.llama_free(self._context)


def _release(contexts: SimpleQueue[_Context], model: llama_cpp.llama_model_p) -> None:
    while not contexts.empty():
        contexts.get().release()
    llama_cpp.llama_model_free(model)
