"""A stretch of a thread as one list of sentences, and which of them are close enough to explain each other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from iremember_cli.reader.heads import Scores
from iremember_cli.reader.reading import Utterance

_SAME_EXCHANGE = timedelta(hours=2)


@dataclass(frozen=True, slots=True)
class Sentence:
    utterance: Utterance
    message: int  # the utterance's place in the stretch
    index: int  # the sentence's place in the utterance
    scores: Scores
    names: frozenset[str]  # folded words that probably name somebody


def neighbours(sentences: Sequence[Sentence], place: int, reach: int) -> Iterator[tuple[int, int]]:
    """The place and distance of each sentence within reach in the same journal entry or exchange of messages."""
    for other in range(max(place - reach, 0), min(place + reach + 1, len(sentences))):
        if other != place and within(sentences[place], sentences[other], _SAME_EXCHANGE):
            yield other, abs(other - place)


def within(one: Sentence, other: Sentence, pause: timedelta) -> bool:
    if one.message == other.message:
        return True
    first, second = one.utterance, other.utterance
    if first.is_entry or first.at is None or second.at is None:
        return False
    return abs(first.at.replace(tzinfo=None) - second.at.replace(tzinfo=None)) <= pause
