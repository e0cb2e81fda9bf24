"""Text to token ids, with the place of each token in the text, which llama.cpp does not give."""

import ctypes
import re
from dataclasses import dataclass
from functools import lru_cache

import llama_cpp

_CHUNK = re.compile(r"\S{1,200}")


@dataclass(frozen=True, slots=True)
class Tokens:
    ids: list[int]
    ends: list[int]  # the code-point offset at which each token stops; never decreases


class Tokenizer:
    """No token crosses a space, so the text is tokenised, and cached, one run of non-spaces at a time."""

    def __init__(self, model: llama_cpp.llama_model_p) -> None:
        vocabulary = llama_cpp.llama_model_get_vocab(model)
        assert vocabulary is not None
        self._vocabulary = vocabulary
        self.first: int = llama_cpp.llama_vocab_bos(vocabulary)
        self.last: int = llama_cpp.llama_vocab_eos(vocabulary)
        self._cached = lru_cache(maxsize=50_000)(self._split_chunk)

    def __call__(self, text: str) -> Tokens:
        tokens = Tokens([], [])
        for chunk in _CHUNK.finditer(text):
            for token, end in self._cached(chunk[0]):
                tokens.ids.append(token)
                tokens.ends.append(chunk.start() + end)
        return tokens

    def _split_chunk(self, chunk: str) -> tuple[tuple[int, int], ...]:
        data = chunk.encode("utf-8", "replace")
        room = 8 * len(data) + 1  # normalising can turn one ligature into a phrase
        ids = (ctypes.c_int32 * room)()
        count = llama_cpp.llama_tokenize(self._vocabulary, data, len(data), ids, room, False, False)
        placed = []
        end = 0
        for token in ids[:count]:
            piece = llama_cpp.llama_vocab_get_text(self._vocabulary, token).decode().lstrip("▁")
            start = chunk.find(piece, end)
            # An unknown or normalised piece is not in the text as such: count its length instead.
            end = start + len(piece) if start >= 0 else min(end + (1 if piece == "<unk>" else len(piece)), len(chunk))
            placed.append((token, end))
        return tuple(placed)
