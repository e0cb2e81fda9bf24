"""Turn one sentence's token vectors into its readings. models/training/network.py is the same sum in PyTorch."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from iremember_cli.models.adapter import CORRECTION, HEADS
from iremember_cli.models.encoder import WIDTH, Encoded, Floats
from iremember_cli.reader.features import name_grams, place_words, sentence_grams
from iremember_cli.reader.reading import Span

_WEAKEST_SPAN = 0.05  # low, because a word's evidence is pooled over the whole store later
_CLAUSE_TOKENS = 48


@dataclass(frozen=True, slots=True)
class Scores:
    """One sentence read on its own. The four readings are log-odds."""

    text: str
    total: Floats  # the sum of its token vectors
    spans: tuple[Span, ...]
    bearing: float  # that it bears on a relationship
    polarity: float  # that it bears well, if it does
    sensitive: float
    promise: float


def chance(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2


def pool(tokens: Floats, cues: Floats) -> Floats:
    """What the sentence heads see. Only the correction uses the last part."""
    return np.concatenate([tokens.mean(axis=0), cues.max(axis=0), tokens.max(axis=0)])


class Heads:
    def __init__(self, *, corrected: bool = True) -> None:
        weights = self._weights = _load(HEADS)
        weights["readings.weight"] = np.pad(weights["readings.weight"], ((0, 0), (0, WIDTH)))
        if corrected:
            added = _load(CORRECTION)
            share = added["share"]
            weights["readings.weight"] = weights["readings.weight"] * share[:, None] + added["weight"]
            weights["readings.grams"] = weights["readings.grams"] * share + added["grams"] * added["gram_unit"]
            weights["readings.bias"] = weights["readings.bias"] * share + added["bias"]

    def cues(self, tokens: Floats) -> Floats:
        strengths = np.einsum("ti,ci->tc", tokens, self._weights["cues.weight"]) + self._weights["cues.bias"]
        return np.asarray(np.maximum(strengths, 0))

    def score(self, text: str, encoded: Encoded) -> Scores:
        tokens = encoded.vectors
        cues = self.cues(tokens)
        bearing, polarity, sensitive, promise = self._readings(text, tokens, cues)
        if len(tokens) > 2 * _CLAUSE_TOKENS:
            # A few telling words would drown in a long sentence, so the gate also gets its worst stretch.
            for start in range(0, len(tokens) - _CLAUSE_TOKENS // 2, _CLAUSE_TOKENS // 2):
                part = slice(start, start + _CLAUSE_TOKENS)
                words = text[encoded.ends[start - 1] if start else 0 : encoded.ends[part][-1]]
                sensitive = max(sensitive, self._readings(words, tokens[part], cues[part])[2])
        spans = self._spans(text, encoded.ends, np.hstack([tokens, cues]))
        return Scores(text, tokens.sum(axis=0), spans, bearing, polarity, sensitive, promise)

    def _readings(self, text: str, tokens: Floats, cues: Floats) -> list[float]:
        pooled = pool(tokens, cues)
        grams = sentence_grams(text)
        spelt = self._weights["readings.grams"][grams].sum(axis=0) / len(grams) ** 0.5
        return list(map(float, self._weights["readings.weight"] @ pooled + spelt + self._weights["readings.bias"]))

    def _spans(self, text: str, token_ends: list[int], tokens: Floats) -> tuple[Span, ...]:
        words = place_words(text, token_ends)
        as_first, as_last = np.einsum("ti,ci->ct", tokens, self._weights["names.weight"]).tolist()
        bias = float(self._weights["names.bias"][0])
        spans = []
        for word, grams in zip(words, name_grams(text, words), strict=True):
            spelt = float(self._weights["names.grams"][grams].sum()) / len(grams) ** 0.5
            score = chance(as_first[word.first_token] + as_last[word.last_token] + spelt + bias)
            if score >= _WEAKEST_SPAN:
                spans.append(Span(word.start, word.end, round(score, 3)))
        return tuple(spans)


def _load(file: Path) -> dict[str, Floats]:
    return {name: tensor.astype(np.float32) for name, tensor in load_file(file).items()}
