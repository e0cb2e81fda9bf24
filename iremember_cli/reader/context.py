"""Each sentence read again beside its neighbours: "me more" is warm after "love you", and cold after "leave me alone".

A small trained layer takes a sentence's own log-odds and what its neighbours were read as. The gate has a layer of its
own and sees every sentence. All the other readings see only the sentences that it kept.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

import numpy as np

from iremember_cli.models.transformer import Floats
from iremember_cli.reader.heads import Scores, Weights, chance
from iremember_cli.reader.labels import BEARING, POLARITY
from iremember_cli.reader.reading import Utterance

_SAME_EXCHANGE = timedelta(hours=2)
_REACH = 6
_DECAY = 0.75  # for each sentence further off
_SHORT = 4  # terms


@dataclass(frozen=True, slots=True)
class Sentence:
    utterance: Utterance
    message: int  # the utterance's place in the stretch
    index: int  # the sentence's place in the utterance
    scores: Scores
    names: frozenset[str]  # folded words that probably name somebody

    @property
    def is_quoted(self) -> bool:
        return self.index in self.utterance.quoted

    @property
    def mentions_somebody(self) -> bool:
        return bool(self.names) or any(phrase.kind in ("role", "pronoun") for phrase in self.scores.phrases)


def in_one_exchange(one: Sentence, other: Sentence) -> bool:
    """In one journal entry or message, or in messages close enough in time to explain each other."""
    if one.message == other.message:
        return True
    first, second = one.utterance, other.utterance
    if first.is_entry or first.at is None or second.at is None:
        return False
    return abs(first.at.replace(tzinfo=None) - second.at.replace(tzinfo=None)) <= _SAME_EXCHANGE


def in_context(sentences: Sequence[Sentence], weights: Weights) -> Floats:
    """A row a sentence, with the log-odds of each of READINGS."""
    return np.asarray((context_features(sentences) * weights["context.weight"]).sum(axis=2))


def context_features(sentences: Sequence[Sentence]) -> Floats:
    """By sentence, reading and feature."""
    odds = np.array([sentence.scores.odds for sentence in sentences])
    signals = chance(odds)
    signals[:, POLARITY] = signals[:, BEARING] * np.tanh(odds[:, POLARITY] / 2)  # only what bears on a tie leans
    same_writer, other_writer, following, around = np.zeros((4, *odds.shape), np.float32)
    for distance in range(1, min(_REACH + 1, len(sentences))):
        pairs = list(zip(sentences, sentences[distance:], strict=False))
        related = np.array([[_may_explain(*pair)] for pair in pairs], np.float32)
        earlier, later = related * signals[:-distance], related * signals[distance:]
        around[distance:] += earlier * _DECAY**distance
        around[:-distance] += later * _DECAY**distance
        if distance == 1:
            is_same = np.array([[one.utterance.speaker == other.utterance.speaker] for one, other in pairs])
            same_writer[1:], other_writer[1:], following[:-1] = earlier * is_same, earlier * ~is_same, later
    around = np.tanh(around)
    is_short = np.array([[len(sentence.scores.keys) <= _SHORT] for sentence in sentences])
    in_journal = np.array([[sentence.utterance.is_entry] for sentence in sentences])
    of_nobody = in_journal & np.array([[not sentence.mentions_somebody] for sentence in sentences])
    own = (odds, odds * is_short, 1, in_journal, is_short, of_nobody, signals[:, [BEARING]], signals[:, [POLARITY]])
    nearby = (same_writer, other_writer, following, around, around * is_short, around * in_journal, around * of_nobody)
    mood = (around[:, [BEARING]], around[:, [POLARITY]], np.abs(around[:, [POLARITY]]))
    return np.stack(np.broadcast_arrays(*own, *nearby, *mood), axis=2, dtype=np.float32)


def _may_explain(one: Sentence, other: Sentence) -> bool:
    return in_one_exchange(one, other) and not (one.names and other.names and one.names.isdisjoint(other.names))
