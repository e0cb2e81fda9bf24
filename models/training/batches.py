"""Rows as tensors, grouped by length so that almost nothing computed is padding."""

from bisect import bisect_right
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from tokenizers import Tokenizer

from iremember_cli.lang.vocabulary import titles
from iremember_cli.models.encoder import WINDOW_TOKENS
from iremember_cli.reader.features import Term, clause_starts, clause_tokens, place_terms
from iremember_cli.reader.labels import MENTION_KINDS, READINGS, RELATIONS, WORD_LABELS
from models.training.corpus import Row
from models.training.life_format import CATEGORIES

BATCH_TOKENS = 768
UNLABELLED = -1.0
_COLUMN = {label: column for column, label in enumerate(WORD_LABELS)}


@dataclass(frozen=True)
class Example:
    row: Row
    ids: list[int]  # with the two marker tokens
    token_ends: list[int]
    terms: list[Term]

    def word_labels(self) -> NDArray[np.float32]:
        """A row a term, a column for each of WORD_LABELS."""
        labels = np.full((len(self.terms), len(WORD_LABELS)), UNLABELLED, np.float32)
        labels[:, [_COLUMN[kind] for kind in self.row.marked]] = 0
        for span in self.row.spans:
            inside = [index for index, term in enumerate(self.terms) if span.start < term.end and term.start < span.end]
            while span.kind == "name" and len(inside) > 1 and self.terms[inside[0]].key in titles():
                inside.pop(0)
            labels[inside, _COLUMN[span.kind]] = 1
            if span.kind in MENTION_KINDS and span.person in self.row.genders:
                labels[inside, _COLUMN["female"]] = self.row.genders[span.person] == "f"
            if span.relation:
                labels[inside, _COLUMN["anothers"]] = span.relative_to is not None
                labels[inside, -len(RELATIONS) :] = [relation == span.relation for relation in RELATIONS]
        return labels


class Examples:
    def __init__(self, base: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(base / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()

    def __call__(self, rows: list[Row], longest: int = WINDOW_TOKENS + 2) -> list[Example]:
        encodings = self._tokenizer.encode_batch([row.text for row in rows])
        return [
            Example(row, encoding.ids, ends, place_terms(row.text, ends))
            for row, encoding in zip(rows, encodings, strict=True)
            for ends in [[end for _, end in encoding.offsets[1:-1]]]
            if 2 < len(encoding.ids) <= longest
        ]


class Batch:
    def __init__(self, examples: list[Example]) -> None:
        self.examples = examples
        lengths = torch.tensor([len(example.ids) for example in examples])
        self.ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(example.ids) for example in examples], True)
        positions = torch.arange(self.ids.shape[1])
        self.present = positions < lengths[:, None]
        self.inner = (positions > 0) & (positions < lengths[:, None] - 1)
        self.labels = labels_of(examples, (*READINGS, *CATEGORIES))
        clauses: list[int] = []  # of each inner token, numbered through the batch
        owners: list[int] = []  # the example of each clause
        for index, example in enumerate(examples):
            starts = clause_tokens(example.terms, clause_starts(example.row.text, example.terms))
            clauses += (len(owners) + bisect_right(starts, token) - 1 for token in range(len(example.ids) - 2))
            owners += [index] * len(starts)
        self.clause_of_token, self.example_of_clause = torch.tensor(clauses), torch.tensor(owners)
        places = [
            (row, term.first_token + 1, term.last_token + 1) for row, e in enumerate(examples) for term in e.terms
        ]
        self.word_rows, self.first_tokens, self.last_tokens = torch.tensor(places, dtype=torch.long).reshape(-1, 3).T
        self.word_labels = torch.from_numpy(np.concatenate([example.word_labels() for example in examples]))


def labels_of(examples: list[Example], names: tuple[str, ...] = READINGS) -> torch.Tensor:
    return torch.tensor([[float(e.row.labels.get(name, UNLABELLED)) for name in names] for e in examples])


def by_length(examples: list[Example], random: Random) -> list[list[Example]]:
    groups: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda example: (len(example.ids), random.random())):
        if (len(groups[-1]) + 1) * len(example.ids) > BATCH_TOKENS:
            groups.append([])
        groups[-1].append(example)
    random.shuffle(groups)
    return groups
