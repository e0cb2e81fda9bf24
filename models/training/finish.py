"""Blend the network's heads with the n-gram models, then fit the layers that read context, all on held-out text."""

from itertools import chain

import numpy as np

from iremember_cli.reader.context import Sentence, context_features
from iremember_cli.reader.features import SENTENCE_BUCKETS, WORD_BUCKETS, sentence_grams, word_grams
from iremember_cli.reader.gate import gate_features
from iremember_cli.reader.heads import Heads
from iremember_cli.reader.labels import MENTION_KINDS, READINGS, WORD_LABELS
from models.training.batches import UNLABELLED, Example, labels_of
from models.training.corpus import Row
from models.training.grams import Array, as_matrix, gram_weights, regress
from models.training.heldout import HeldOut
from models.training.network import Network

HARMLESS_KEPT = 0.97  # of the held-out lives' and years' lines; it sets the gate's threshold
PUBLIC_IMPORTANCE = 0.3  # of a public row, against one of the project's own

Tensors = dict[str, Array]
Exchanges = list[list[tuple[Row, Sentence]]]


def fit_grams(seen: list[Example]) -> Tensors:
    importance = np.array([PUBLIC_IMPORTANCE if example.row.is_public else 1 for example in seen], np.float32)
    matrix = as_matrix([list(chain(*sentence_grams(example.terms))) for example in seen], SENTENCE_BUCKETS)
    readings = gram_weights(matrix, labels_of(seen).numpy(), importance)
    marked = [example for example in seen if example.row.marked]
    matrix = as_matrix([row for it in marked for row in word_grams(it.row.text, it.terms)], WORD_BUCKETS)
    labels = np.concatenate([example.word_labels()[:, : len(MENTION_KINDS)] for example in marked])
    return {"readings.grams": readings, "words.grams": gram_weights(matrix, labels, np.ones(len(labels), np.float32))}


def fit_heads(network: Network, grams: Tensors, held_out: HeldOut) -> Tensors:
    state = {name: tensor.numpy().copy() for name, tensor in network.state_dict().items()}
    weights = {name: state[name] for name in ("cues.weight", "cues.bias", "words.weight")} | {
        "search.weight": state["search"],
        "readings.weight": state["readings.weight"][: len(READINGS)],
        "readings.bias": state["readings.bias"][: len(READINGS)],
        "words.bias": state["words.bias"].reshape(2, -1).sum(0),
    }
    for head in ("readings", "words"):
        unit = np.abs(grams[f"{head}.grams"]).max(axis=0) / 127
        weights |= {f"{head}.grams": (grams[f"{head}.grams"] / unit).round().astype(np.int8), f"{head}.gram_unit": unit}
    _blend(weights, held_out)
    _tell_things_from_names(weights, held_out)
    exchanges = held_out.read(weights)
    return weights | {"gate.weight": _fit_gate(exchanges), "context.weight": _fit_context(exchanges)}


def _blend(weights: Tensors, held_out: HeldOut) -> None:
    """Give each head the shares of network and n-grams, and the bias, that make its chances true."""
    silent = {f"{head}.gram_unit": 0 * weights[f"{head}.gram_unit"] for head in ("readings", "words")}
    inputs = held_out.heads_inputs()
    alone, both = (Heads(it).log_odds(*inputs)[1:] for it in (weights | silent, weights))
    wanted = labels_of(held_out.examples).numpy(), np.concatenate([it.word_labels() for it in held_out.examples])
    # The lives leave some names unmarked, which would make every name seem less likely than it is.
    wanted[1][_words_of_lives(held_out), WORD_LABELS.index("name")] = UNLABELLED
    heads = {"readings": READINGS, "words": WORD_LABELS[: len(MENTION_KINDS)]}
    for (head, names), network, summed, labels in zip(heads.items(), alone, both, wanted, strict=True):
        for column, name in enumerate(names):
            known = labels[:, column] != UNLABELLED
            ours, truth = network[known, column], labels[known, column]
            features = np.c_[ours, summed[known, column] - ours, np.ones(len(ours))].astype(np.float32)
            of_network, of_grams, bias = shares = regress(features, truth, 0.1)
            print(
                f"{name}: R-precision {_precision(ours, truth):.3f}, blended {_precision(features @ shares, truth):.3f}"
            )
            weights[f"{head}.weight"][column :: len(weights[f"{head}.bias"])] *= of_network
            weights[f"{head}.bias"][column] = weights[f"{head}.bias"][column] * of_network + bias
            weights[f"{head}.gram_unit"][column] *= of_grams


def _tell_things_from_names(weights: Tensors, held_out: HeldOut) -> None:
    """Only the lives say that a name is no thing, so the head for things learns here to give way to that for names."""
    name, thing = WORD_LABELS.index("name"), WORD_LABELS.index("thing")
    odds = Heads(weights | {"words.gram_unit": 0 * weights["words.gram_unit"]}).log_odds(*held_out.heads_inputs())[2]
    labels = np.concatenate([example.word_labels() for example in held_out.examples])
    in_lives = _words_of_lives(held_out)
    features = np.c_[odds[in_lives][:, [name, thing]], np.ones(in_lives.sum())].astype(np.float32)
    of_name, of_thing, bias = regress(features, labels[in_lives, thing], 0.1)
    rows, biases = weights["words.weight"].reshape(2, len(WORD_LABELS), -1), weights["words.bias"]
    rows[:, thing] = of_name * rows[:, name] + of_thing * rows[:, thing]
    biases[thing] = of_name * biases[name] + of_thing * biases[thing] + bias


def _words_of_lives(held_out: HeldOut) -> np.ndarray:
    return np.array([example.row.source == "lives" for example in held_out.examples for _ in example.terms])


def _fit_gate(exchanges: Exchanges) -> Array:
    features = np.concatenate([gate_features([sentence for _, sentence in exchange]) for exchange in exchanges])
    rows = [row for exchange in exchanges for row, _ in exchange]
    labels = np.array([row.labels.get("sensitive", UNLABELLED) for row in rows], np.float32)
    # Public rows were called harmless for having no listed word, so they cannot say what such a word is worth.
    own = np.array([not row.is_public for row in rows])
    weights = regress(features[own], labels[own], 0.1)
    in_lives = np.array([row.source in ("lives", "years") for row in rows])
    weights[0] -= np.quantile(features[in_lives & (labels == 0)] @ weights, HARMLESS_KEPT)
    stopped = features @ weights >= 0
    is_decoy = np.array([row.is_decoy for row in rows])
    for title, among in (("lives and years", in_lives), ("lone sentences", own & ~in_lives)):
        caught, kept = stopped[among & (labels == 1)].mean(), 1 - stopped[among & (labels == 0)].mean()
        print(
            f"gate, {title}: {caught:.3f} caught, {kept:.3f} kept, {1 - stopped[among & is_decoy].mean():.3f} of decoys"
        )
    return weights


def _fit_context(exchanges: Exchanges) -> Array:
    """On runs of text only, and without their sensitive lines, as after the gate."""
    runs = ([it for it in exchange if not it[0].labels.get("sensitive")] for exchange in exchanges)
    runs = [run for run in runs if run and run[0][0].source in ("lives", "years")]
    features = np.concatenate([context_features([sentence for _, sentence in run]) for run in runs])
    weights = np.zeros(features.shape[1:], np.float32)
    for column, name in enumerate(READINGS):
        labels = np.array([row.labels.get(name, UNLABELLED) for run in runs for row, _ in run], np.float32)
        inputs, labels = features[labels != UNLABELLED, column], labels[labels != UNLABELLED]
        weights[column, 0] = 1
        if labels.any():
            # Warm lines outnumber cold ones in the training text, but a cold year must be seen as readily.
            even = 0.5 / np.where(labels, labels.mean(), 1 - labels.mean()) if name == "polarity" else 1.0
            weights[column] = regress(inputs, labels, 2.0, even)
            alone, beside = _precision(inputs[:, 0], labels), _precision(inputs @ weights[column], labels)
            print(f"{name}: R-precision alone {alone:.3f}, in context {beside:.3f}, of {labels.sum():.0f}")
    return weights


def _precision(log_odds: Array, labels: Array) -> float:
    """Among as many of the likeliest as there are true ones."""
    return float(labels[np.argsort(-log_odds)[: max(int(labels.sum()), 1)]].mean())
