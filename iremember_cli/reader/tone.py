"""Tone with the surrounding exchange. Neighbours can tip which way a sentence leans, never make a neutral one count."""

import math
from collections.abc import Sequence

from iremember_cli.reader.exchange import Sentence, neighbours
from iremember_cli.reader.heads import chance

_REACH = 4
_AGREEMENT = 0.6  # the assumed correlation of two adjacent sentences that both bear on one relationship
_DECAY = 0.75  # for each sentence between them


def tones(sentences: Sequence[Sentence]) -> list[float]:
    """From -1 to 1 for each sentence. Give it only those that the gate kept."""
    return [
        chance(sentence.scores.bearing) * math.tanh((sentence.scores.polarity + _pull(sentences, place)) / 2)
        for place, sentence in enumerate(sentences)
    ]


def overall(parts: Sequence[float]) -> float:
    """The tone of a message: its logistics do not dilute its one warm or cold sentence."""
    weight = sum(map(abs, parts))
    return sum(tone * abs(tone) for tone in parts) / weight if weight else 0.0


def _pull(sentences: Sequence[Sentence], place: int) -> float:
    """What the neighbours add to the log-odds that the sentence is a good sign."""
    names = sentences[place].names
    pull = 0.0
    for other, distance in neighbours(sentences, place, _REACH):
        neighbour = sentences[other]
        if names and neighbour.names and names.isdisjoint(neighbour.names):
            continue
        lean = chance(neighbour.scores.bearing) * math.tanh(neighbour.scores.polarity / 2)
        pull += 2 * math.atanh(_AGREEMENT * _DECAY ** (distance - 1) * lean)
    return pull
