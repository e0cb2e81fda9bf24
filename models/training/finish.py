"""Blend the heads of the network with the n-gram models, and report on the tuning split."""

from random import Random

import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity

from iremember_cli.reader.features import NAME_BUCKETS, READINGS, SENTENCE_BUCKETS, name_grams, sentence_grams
from models.training.batches import UNLABELLED, Batch, Example, by_length, labels_of
from models.training.grams import as_matrix, blend, regress
from models.training.network import Network

PUBLIC_IMPORTANCE = 0.1  # of a public row, against one of the project's sentences


@torch.no_grad()
def heads(
    network: Network, train: list[Example], tune: list[Example], originals: dict[str, Tensor]
) -> dict[str, Tensor]:
    network.eval()
    groups = by_length(tune, Random(0))
    tune = [example for group in groups for example in group]
    outputs = [network(Batch(group)) for group in groups]

    labelled = [example for example in train if example.row.labels]
    importance = torch.tensor([1.0 if example.row.source == "own" else PUBLIC_IMPORTANCE for example in labelled])
    reading_grams = regress(_sentence_matrix(labelled), labels_of(labelled), importance, penalty=0.1)
    from_network = torch.cat([output.readings for output in outputs])
    columns = zip(READINGS, from_network.T, (_sentence_matrix(tune) @ reading_grams).T, labels_of(tune).T, strict=True)
    shares = torch.stack([_blended(*column) for column in columns])

    matrix, is_name = _name_matrix(train)
    word_grams = regress(matrix, is_name[:, None], torch.ones(len(is_name)), penalty=0.1)[:, 0]
    matrix, is_name = _name_matrix(tune)
    name_shares = _blended("names", torch.cat([output.names for output in outputs]), matrix @ word_grams, is_name)

    searched = torch.cat([output.means for output in outputs]) @ network.search.T
    cosines = [
        cosine_similarity(vector, originals[example.row.text], 0)
        for example, vector in zip(tune, searched, strict=True)
        if example.row.text in originals
    ]
    print(f"search: cosine {torch.stack(cosines).mean():.3f} to the original encoder")
    return {
        "search.weight": network.search,
        "cues.weight": network.cues.weight,
        "cues.bias": network.cues.bias,
        "readings.weight": network.readings.weight * shares[:, :1],
        "readings.grams": reading_grams * shares[:, 1],
        "readings.bias": network.readings.bias * shares[:, 0] + shares[:, 2],
        "names.weight": network.names.weight * name_shares[0],
        "names.grams": word_grams * name_shares[1],
        "names.bias": network.names.bias.sum(0, keepdim=True) * name_shares[0] + name_shares[2],
    }


def _sentence_matrix(examples: list[Example]) -> Tensor:
    return as_matrix([sentence_grams(example.row.text) for example in examples], SENTENCE_BUCKETS)


def _name_matrix(examples: list[Example]) -> tuple[Tensor, Tensor]:
    named = [example for example in examples if example.row.names is not None]
    grams = [row for example in named for row in name_grams(example.row.text, example.words)]
    return as_matrix(grams, NAME_BUCKETS), torch.tensor([label for example in named for label in example.is_name])


def _blended(name: str, from_network: Tensor, from_grams: Tensor, labels: Tensor) -> Tensor:
    shares = blend(from_network, from_grams, labels)
    candidates = {
        "network": from_network,
        "n-grams": from_grams,
        "both": shares[0] * from_network + shares[1] * from_grams,
    }
    known = labels != UNLABELLED
    scores = ", ".join(
        f"{model} {_r_precision(logits[known], labels[known]):.3f}" for model, logits in candidates.items()
    )
    print(f"{name}: R-precision on the tuning split: {scores}", flush=True)
    return shares


def _r_precision(logits: Tensor, labels: Tensor) -> float:
    return float(labels[logits.topk(int(labels.sum())).indices].mean())
