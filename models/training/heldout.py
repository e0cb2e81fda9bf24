"""Text that the adapter never saw, laid out as the reader meets it, and encoded."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from random import Random

import torch

from iremember_cli.lang.sentences import is_filler
from iremember_cli.models.encoder import Encoded
from iremember_cli.reader.context import Sentence
from iremember_cli.reader.heads import Heads, Weights
from iremember_cli.reader.reader import sentences_of
from iremember_cli.reader.reading import Utterance
from models.training.batches import Batch, Example, Examples, by_length
from models.training.corpus import Row, life_row
from models.training.curriculum import Curriculum
from models.training.network import Network

_NOON = datetime(2000, 1, 1, 12)


@dataclass(frozen=True)
class Exchange:
    """A journal entry, a sitting of a chat, or one sentence alone."""

    rows: list[Row]
    writers: list[str]

    def utterances(self) -> list[Utterance]:
        if self.rows[0].in_journal:
            return [Utterance(tuple(row.text for row in self.rows), "me", True, _NOON, True)]
        said = zip(self.rows, self.writers, strict=True)
        return [Utterance((row.text,), writer, writer == "me", _NOON, False) for row, writer in said]


class HeldOut:
    def __init__(self, curriculum: Curriculum, network: Network, examples: Examples) -> None:
        exchanges = _exchanges(curriculum)
        self.examples = examples([row for it in exchanges for row in it.rows if not is_filler(row.text)])
        self._encoded = _encoded(network, self.examples)
        self._exchanges = exchanges

    def heads_inputs(self) -> tuple[list[str], list[Encoded]]:
        texts = [example.row.text for example in self.examples]
        return texts, [self._encoded[text] for text in texts]

    def read(self, weights: Weights) -> list[list[tuple[Row, Sentence]]]:
        texts, encoded = self.heads_inputs()
        scores = dict(zip(texts, Heads(weights).score(texts, encoded), strict=True))
        read = []
        for exchange in self._exchanges:
            rows = [row for row in exchange.rows if row.text.strip() in scores]
            if sentences := sentences_of(exchange.utterances(), scores, frozenset()):
                read.append(list(zip(rows, sentences, strict=True)))
        return read


def _exchanges(curriculum: Curriculum) -> list[Exchange]:
    exchanges = [Exchange([row], ["me"]) for row in curriculum.tuning_sentences + curriculum.tuning_public]
    for rows in curriculum.tuning_years:
        for _, run in groupby(rows, lambda row: row.in_journal):
            exchanges.append(Exchange(lines := list(run), ["me"] * len(lines)))
    for life in curriculum.lives:
        for _, sitting in groupby(life.lines if life.is_held_out else (), lambda line: line.sitting):
            lines = list(sitting)
            exchanges.append(Exchange([life_row(life, line) for line in lines], [line.writer for line in lines]))
    return exchanges


@torch.no_grad()
def _encoded(network: Network, examples: list[Example]) -> dict[str, Encoded]:
    network.eval()
    return {
        example.row.text: Encoded(vectors[1 : len(example.ids) - 1].float().numpy(), example.token_ends)
        for group in by_length(examples, Random(0))
        for example, vectors in zip(group, network.encode(Batch(group)), strict=True)
    }
