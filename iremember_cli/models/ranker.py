"""The ranker reads a question and a memory together, which tells far better than two vectors whether one answers."""

from collections.abc import Sequence

import numpy as np
from safetensors import safe_open

from iremember_cli.models.adapter import ADAPTED_RANKER
from iremember_cli.models.tokens import Tokenizer
from iremember_cli.models.transformer import Transformer

HEAD = ("classifier.dense.weight", "classifier.dense.bias", "classifier.out_proj.weight", "classifier.out_proj.bias")
_QUESTION_TOKENS, _MEMORY_TOKENS = 32, 88
_WITH_CONTEXT = 36  # the line before is read too, until the two have this many tokens

Passage = tuple[str, str]  # a memory, and the line before it


def pair_tokens(tokenize: Tokenizer, question: str, passage: Passage) -> list[int]:
    asked, text, before = (tokenize(it).ids for it in (question, *passage))
    first, last, context = tokenize.first, tokenize.last, before[: max(_WITH_CONTEXT - len(text), 0)]
    ending = [*context, last] if context else []
    return [first, *asked[:_QUESTION_TOKENS], last, last, *text[:_MEMORY_TOKENS], last, *ending]


class Ranker:
    def __init__(self, tokenize: Tokenizer) -> None:
        """The encoder's tokenizer, since the two models share a vocabulary."""
        self._tokenize = tokenize
        self._transformer = Transformer(ADAPTED_RANKER.ensure())
        with safe_open(ADAPTED_RANKER.adapter, "np") as file:
            self._head = [file.get_tensor(name).astype(np.float32) for name in HEAD]

    def read(self, question: str, passages: Sequence[Passage]) -> list[float]:
        """For each, the log-odds that it answers the question."""
        outputs = self._transformer.begin([pair_tokens(self._tokenize, question, it) for it in passages])()
        hidden, hidden_bias, last, last_bias = self._head
        return [float(last[0] @ np.tanh(hidden @ output[0] + hidden_bias) + last_bias[0]) for output in outputs]
