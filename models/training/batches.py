"""Rows as tensors, grouped by length so that almost nothing computed is padding."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

import torch
from tokenizers import Tokenizer

from iremember_cli.reader.features import READINGS, Word, place_words
from models.training.corpus import CATEGORIES, Row

BATCH_TOKENS = 560
UNLABELLED = -1.0


@dataclass(frozen=True)
class Example:
    row: Row
    ids: list[int]  # with the two marker tokens
    words: list[Word]

    @property
    def is_name(self) -> list[float]:
        places = self.row.names or ()
        return [float(any(start < word.end and word.start < end for start, end in places)) for word in self.words]


class Examples:
    def __init__(self, base: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(base / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()

    def __call__(self, rows: list[Row]) -> list[Example]:
        encodings = self._tokenizer.encode_batch([row.text for row in rows])
        return [
            Example(row, encoding.ids, place_words(row.text, [end for _, end in encoding.offsets[1:-1]]))
            for row, encoding in zip(rows, encodings, strict=True)
        ]


class Batch:
    def __init__(self, examples: list[Example]) -> None:
        self.examples = examples
        lengths = torch.tensor([len(example.ids) for example in examples])
        self.ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(example.ids) for example in examples], True)
        positions = torch.arange(self.ids.shape[1])
        self.present = positions < lengths[:, None]
        self.inner = (positions > 0) & (positions < lengths[:, None] - 1)
        self.labels = labels_of(examples)
        self.categories = torch.tensor([[float(e.row.flag == name) for name in CATEGORIES] for e in examples])
        named = [(index, example) for index, example in enumerate(examples) if example.row.names is not None]
        places = [(index, word.first_token + 1, word.last_token + 1) for index, e in named for word in e.words]
        self.word_rows, self.first_tokens, self.last_tokens = torch.tensor(places, dtype=torch.long).reshape(-1, 3).T
        self.is_name = torch.tensor([label for _, example in named for label in example.is_name])


def labels_of(examples: list[Example]) -> torch.Tensor:
    return torch.tensor([[float(e.row.labels.get(name, UNLABELLED)) for name in READINGS] for e in examples])


def by_length(examples: list[Example], random: Random) -> list[list[Example]]:
    groups: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda example: (len(example.ids), random.random())):
        if (len(groups[-1]) + 1) * len(example.ids) > BATCH_TOKENS:
            groups.append([])
        groups[-1].append(example)
    random.shuffle(groups)
    return groups
