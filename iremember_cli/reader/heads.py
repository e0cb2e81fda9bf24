"""Turn each sentence's token vectors into its readings. models/training/network.py is the same sum in PyTorch."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain

import numpy as np
from safetensors.numpy import load_file

from iremember_cli.models.adapter import HEADS
from iremember_cli.models.encoder import Encoded
from iremember_cli.models.transformer import Floats
from iremember_cli.reader import features
from iremember_cli.reader.features import Term
from iremember_cli.reader.labels import MENTION_KINDS, SENSITIVE
from iremember_cli.reader.reading import NameWord, Phrase
from iremember_cli.reader.tagger import tag_words

Weights = Mapping[str, Floats]


@dataclass(frozen=True, slots=True)
class Scores:
    """One sentence read on its own."""

    text: str
    keys: list[str]  # its terms, folded
    total: Floats  # the sum of its token vectors
    odds: Floats  # the log-odds of each of READINGS
    name_words: tuple[NameWord, ...]
    phrases: tuple[Phrase, ...]


def chance(log_odds: Floats) -> Floats:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)


def shipped_weights() -> Weights:
    """The n-gram tables stay 8-bit, with a unit for each column."""
    return {name: it if it.dtype == np.int8 else it.astype(np.float32) for name, it in load_file(HEADS).items()}


class Heads:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights

    def score(self, texts: Sequence[str], encoded: Sequence[Encoded]) -> list[Scores]:
        terms, odds, word_odds = self.log_odds(texts, encoded)
        words = np.split(chance(word_odds), list(accumulate(map(len, terms)))[:-1])
        return [
            Scores(
                text, [term.key for term in its_terms], its.vectors.sum(0), its_odds, *tag_words(text, its_terms, it)
            )
            for text, its_terms, its, its_odds, it in zip(texts, terms, encoded, odds, words, strict=True)
        ]

    def log_odds(self, texts: Sequence[str], encoded: Sequence[Encoded]) -> tuple[list[list[Term]], Floats, Floats]:
        """The texts' terms, READINGS for each text, and WORD_LABELS for each term. One product serves all the texts."""
        terms = [features.place_terms(text, its.ends) for text, its in zip(texts, encoded, strict=True)]
        tokens = np.concatenate([its.vectors for its in encoded])
        cues = np.maximum(tokens @ self._weights["cues.weight"].T + self._weights["cues.bias"], 0)
        offsets = [0, *accumulate(len(its.vectors) for its in encoded)][:-1]
        words = self._words(texts, terms, np.hstack([tokens, cues]), offsets)
        return terms, self._readings(texts, terms, tokens, cues, offsets), words

    def _readings(
        self, texts: Sequence[str], terms: list[list[Term]], tokens: Floats, cues: Floats, offsets: list[int]
    ) -> Floats:
        """A few telling words would drown in a long sentence, so its sensitivity is that of its worst clause."""
        clauses = [features.clause_starts(text, its) for text, its in zip(texts, terms, strict=True)]
        clause_tokens = [features.clause_tokens(its, starts) for its, starts in zip(terms, clauses, strict=True)]
        odds = self._pooled(tokens, cues, offsets)
        firsts = [offset + token for offset, its in zip(offsets, clause_tokens, strict=True) for token in its]
        odds[:, SENSITIVE] = _worst(self._pooled(tokens, cues, firsts)[:, SENSITIVE], clause_tokens)

        grams = [row for its in terms for row in features.sentence_grams(its) or [[0]]]
        sums, counts = self._gram_sums("readings", grams), np.array(list(map(len, grams)), np.float32)
        first_terms = [0, *accumulate(len(its) or 1 for its in terms)][:-1]

        def spelt(starts: list[int]) -> Floats:
            return np.asarray(np.add.reduceat(sums, starts) / np.sqrt(np.add.reduceat(counts, starts))[:, None])

        from_grams = spelt(first_terms)
        firsts = [first + start for first, starts in zip(first_terms, clauses, strict=True) for start in starts]
        from_grams[:, SENSITIVE] = _worst(spelt(firsts)[:, SENSITIVE], clauses)
        return np.asarray(odds + from_grams + self._weights["readings.bias"])

    def _pooled(self, tokens: Floats, cues: Floats, starts: list[int]) -> Floats:
        of_tokens, of_cues = np.split(self._weights["readings.weight"], [tokens.shape[1]], axis=1)
        means = np.add.reduceat(tokens @ of_tokens.T, starts) / np.diff([*starts, len(tokens)])[:, None]
        return np.asarray(means + np.maximum.reduceat(cues, starts) @ of_cues.T, np.float32)

    def _words(self, texts: Sequence[str], terms: list[list[Term]], tokens: Floats, offsets: list[int]) -> Floats:
        as_first, as_last = np.split(tokens @ self._weights["words.weight"].T, 2, axis=1)
        placed = [(offset, term) for offset, its in zip(offsets, terms, strict=True) for term in its]
        odds = as_first[[offset + term.first_token for offset, term in placed]] + self._weights["words.bias"]
        odds += as_last[[offset + term.last_token for offset, term in placed]]
        if grams := [row for text, its in zip(texts, terms, strict=True) for row in features.word_grams(text, its)]:
            odds[:, : len(MENTION_KINDS)] += self._gram_sums("words", grams) / np.sqrt(list(map(len, grams)))[:, None]
        return np.asarray(odds)

    def _gram_sums(self, head: str, grams: list[list[int]]) -> Floats:
        table = self._weights[f"{head}.grams"]
        rows = table[np.fromiter(chain.from_iterable(grams), np.int64) % len(table)]
        sums = np.add.reduceat(rows, [0, *accumulate(map(len, grams))][:-1], dtype=np.float32)
        return np.asarray(sums * self._weights[f"{head}.gram_unit"])


def _worst(by_clause: Floats, clauses: list[list[int]]) -> Floats:
    return np.asarray(np.maximum.reduceat(by_clause, [0, *accumulate(map(len, clauses))][:-1]))
