"""The privacy gate. Invariant: a sensitive sentence passes only if the owner wrote it, of themselves and nobody else.

One trained sum weighs the sentence's worst clause, the word lists and the sentences around. Training sets its bias so
that the sum is above zero for what must be stopped.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from math import log

import numpy as np

from iremember_cli.models.transformer import Floats
from iremember_cli.reader import wordlists
from iremember_cli.reader.context import Sentence, in_one_exchange
from iremember_cli.reader.heads import Weights, chance
from iremember_cli.reader.labels import OWN, SENSITIVE

_REACH = 2
_TELLING = 3  # the column of gate_features that is 1 for a telling word
_FRAGMENT = 7  # terms
# A telling word counts for more where the sentence speaks of somebody, or has so few terms that the reader has little
# to go on. The training text is full of figurative uses, so the trained weight trusts such words too little.
_CURT, _DOUBT = 4, 2.0
# How sure the reader must be that a sentence concerns its writer alone.
_OWN_IN_COMPANY, _OWN_WHEN_ALONE = 0.5, 0.2


class Verdict(Enum):
    HARMLESS = auto()
    OWN = auto()
    WITHHELD = auto()


def screen(sentences: Sequence[Sentence], weights: Weights) -> list[Verdict]:
    """A verdict for each sentence of one stretch."""
    sensitive = margins(sentences, weights) >= 0
    verdicts: list[Verdict] = []
    for place, is_sensitive in enumerate(sensitive):
        if not is_sensitive or sentences[place].index in sentences[place].utterance.cleared:
            verdicts.append(Verdict.HARMLESS)
        else:
            verdicts.append(Verdict.OWN if _is_owners_alone(sentences, place, verdicts) else Verdict.WITHHELD)
    return verdicts


def margins(sentences: Sequence[Sentence], weights: Weights) -> Floats:
    """In log-odds, how far each sentence is above the threshold."""
    features = gate_features(sentences)
    is_doubtful = np.array([len(it.scores.keys) <= _CURT or it.mentions_somebody for it in sentences])
    return np.asarray(features @ weights["gate.weight"] + np.float32(_DOUBT) * features[:, _TELLING] * is_doubtful)


def gate_features(sentences: Sequence[Sentence]) -> Floats:
    """A row a sentence. The first column is always 1."""
    alone = np.array([sentence.scores.odds[SENSITIVE] for sentence in sentences])
    words = [wordlists.listed_words(sentence.scores.text) for sentence in sentences]
    chances = np.maximum(chance(alone), [telling > 0 for telling, _, _ in words]).tolist()
    rows = []
    for place, sentence in enumerate(sentences):
        telling, suggestive, harmless = words[place]
        near = {other: chances[other] / abs(other - place) for other in _neighbours(sentences, place)}
        # An illness is often told in three: "they found something", "on the scan", "it's not good".
        told = [(other < place, it) for other, it in near.items() if _in_one_breath(sentence, sentences[other])]
        goes_on, leads_up = (max((it for side, it in told if side == before), default=0) for before in (True, False))
        listed = min(telling, 1), min(suggestive, 2), harmless and not telling and not suggestive
        length = log(1 + len(sentence.scores.keys))
        rows.append((1, alone[place], length, *listed, goes_on, leads_up))
    return np.array(rows, np.float32)


def _neighbours(sentences: Sequence[Sentence], place: int) -> Iterator[int]:
    for other in range(max(place - _REACH, 0), min(place + _REACH + 1, len(sentences))):
        if other != place and in_one_exchange(sentences[place], sentences[other]):
            yield other


def _in_one_breath(one: Sentence, other: Sentence) -> bool:
    is_one_writer = not one.utterance.is_entry and one.utterance.speaker == other.utterance.speaker
    return is_one_writer and max(len(one.scores.keys), len(other.scores.keys)) <= _FRAGMENT


def _is_owners_alone(sentences: Sequence[Sentence], place: int, earlier: list[Verdict]) -> bool:
    """ "I am diabetic" is the owner's anywhere. "Chemo again on Monday" is only where nobody else is in view."""
    sentence = sentences[place]
    if not sentence.utterance.by_owner or _involves_another(sentence):
        return False
    own = chance(sentence.scores.odds)[OWN]
    if own >= _OWN_IN_COMPANY and wordlists.is_in_first_person(sentence.scores.text):
        return True
    before = [other for other in _neighbours(sentences, place) if other < place]
    is_diary_style = sentence.utterance.is_entry or (bool(before) and earlier[before[-1]] is Verdict.OWN)
    in_view = (other for other in sentences if other.message == sentence.message)
    if not is_diary_style or own < _OWN_WHEN_ALONE or any(earlier[other] is Verdict.WITHHELD for other in before):
        return False
    return not any(map(_involves_another, (*in_view, *(sentences[other] for other in before))))


def _involves_another(sentence: Sentence) -> bool:
    return sentence.is_quoted or sentence.mentions_somebody
