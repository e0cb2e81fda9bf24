"""The multilingual encoder. Invariant: every token of a text is read, however long the text."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from safetensors.numpy import load_file

from iremember_cli.models.adapter import HEADS, ensure_encoder
from iremember_cli.models.tokens import Tokenizer
from iremember_cli.models.transformer import WIDTH, Floats, Transformer

WINDOW_TOKENS = 96  # the longest text the adapter was trained on; a longer one is read in equal windows


@dataclass(frozen=True, slots=True)
class Encoded:
    vectors: Floats  # one row a token
    ends: list[int]  # where each token stops in the text

    @property
    def mean(self) -> Floats:
        return np.asarray(self.vectors.mean(axis=0))


class Encoder:
    def __init__(self) -> None:
        self._transformer = Transformer(ensure_encoder())
        self.tokenize = Tokenizer(self._transformer.model)
        self._projection = load_file(HEADS)["search.weight"].astype(np.float32)

    def embed(self, texts: Sequence[str]) -> Floats:
        """One search vector of unit length a text."""
        means = [encoded.mean for encoded in self.encode(texts)]
        return self.search_vectors(np.array(means, np.float32).reshape(-1, WIDTH))

    def search_vectors(self, means: Floats) -> Floats:
        """Mean token vectors, mapped back to the space the encoder had before it was adapted."""
        vectors = means @ self._projection.T
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))

    def encode(self, texts: Sequence[str]) -> list[Encoded]:
        return self.begin(texts)()

    def begin(self, texts: Sequence[str]) -> Callable[[], list[Encoded]]:
        """Start encoding on the other threads. The function returned waits for the result."""
        tokenized = [self.tokenize(text) for text in texts]
        windows = [list(self._windows(tokens.ids)) for tokens in tokenized]
        wait = self._transformer.begin([window for text in windows for window in text])

        def finish() -> list[Encoded]:
            outputs = iter(wait())
            encoded = []
            for tokens, parts in zip(tokenized, windows, strict=True):
                rows = [next(outputs) for _ in parts]
                # The two marker tokens count only for a text that has no other.
                vectors = np.concatenate([row[1:-1] for row in rows]) if tokens.ids else rows[0]
                encoded.append(Encoded(vectors, tokens.ends))
            return encoded

        return finish

    def _windows(self, ids: list[int]) -> Iterator[list[int]]:
        count = -(-len(ids) // WINDOW_TOKENS) or 1
        for index in range(count):
            part = ids[len(ids) * index // count : len(ids) * (index + 1) // count]
            yield [self.tokenize.first, *part, self.tokenize.last]
