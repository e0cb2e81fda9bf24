"""The privacy gate. Invariant: a sensitive sentence passes only if the owner wrote it, of themselves and nobody else.

Three kinds of evidence add up as log-odds: the trained head, the word lists, and the sentences around.
"""

from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from enum import Enum, auto

from iremember_cli.reader import wordlists
from iremember_cli.reader.exchange import Sentence, neighbours, within
from iremember_cli.reader.heads import Scores, chance

THRESHOLD = -1.75  # models/training/correct.py prints what each value catches and loses
_TELLING_WORD = 2.0
_SUGGESTIVE_WORD = 0.6
_HARMLESS_PHRASE = 2.5  # the head too is misled by "visa card"
_NEIGHBOUR = 1.5  # added after a sentence that is surely sensitive; less further off
_SAME_BREATH = 3.0
_REACH = 2
_BURST_PAUSE = timedelta(minutes=5)
_BURST_MESSAGES = 3
_FRAGMENT_WORDS = 7
_SUSPECT = -3.75
_SURE = 1.0


class Verdict(Enum):
    HARMLESS = auto()
    OWN = auto()
    WITHHELD = auto()


def evidence(scores: Scores) -> float:
    """The log-odds that the sentence, read alone, is sensitive."""
    telling, suggestive = wordlists.sensitivity(scores.text)
    if not telling and not suggestive and wordlists.has_harmless_phrase(scores.text):
        return scores.sensitive - _HARMLESS_PHRASE
    return scores.sensitive + _TELLING_WORD * min(telling, 2) + _SUGGESTIVE_WORD * min(suggestive, 2)


def screen(sentences: Sequence[Sentence], read: Callable[[list[str]], list[Scores]]) -> list[Verdict]:
    """A verdict for each sentence of one stretch. `read` scores the fragments of a burst once they are joined."""
    alone = [evidence(sentence.scores) for sentence in sentences]
    sensitive = [alone[place] + _nearby(sentences, alone, place) >= THRESHOLD for place in range(len(sentences))]
    doubtful = [
        burst
        for burst in _bursts(sentences)
        if any(alone[place] >= _SUSPECT for place in burst) and not any(sensitive[place] for place in burst)
    ]
    joined = read([" ".join(sentences[place].scores.text for place in burst) for burst in doubtful])
    for burst, scores in zip(doubtful, joined, strict=True):
        if evidence(scores) >= _SURE:
            for place in burst:
                sensitive[place] = True
    verdicts: list[Verdict] = []
    for place, is_sensitive in enumerate(sensitive):
        if not is_sensitive:
            verdicts.append(Verdict.HARMLESS)
        else:
            verdicts.append(Verdict.OWN if _is_owners_alone(sentences, place, verdicts) else Verdict.WITHHELD)
    return verdicts


def _nearby(sentences: Sequence[Sentence], alone: list[float], place: int) -> float:
    def weight(other: int) -> float:
        if _in_one_breath(sentences[place], sentences[other]):
            return _SAME_BREATH
        # What carries a secret on leans on the sentence before it, and needs no name of its own.
        return _NEIGHBOUR if other < place and not sentences[place].names else 0.0

    around = neighbours(sentences, place, _REACH)
    return max((weight(other) * chance(alone[other] - _SURE) / distance for other, distance in around), default=0.0)


def _in_one_breath(one: Sentence, other: Sentence) -> bool:
    """Short messages that one person typed together: "they found something", "on the scan", "it's not good"."""
    return (
        not one.utterance.is_entry
        and one.utterance.speaker == other.utterance.speaker
        and within(one, other, _BURST_PAUSE)
        and all(len(sentence.scores.text.split()) <= _FRAGMENT_WORDS for sentence in (one, other))
    )


def _bursts(sentences: Sequence[Sentence]) -> Iterator[range]:
    start = 0
    for place in range(1, len(sentences)):
        if _in_one_breath(sentences[place - 1], sentences[place]):
            yield range(max(start, place + 1 - _BURST_MESSAGES), place + 1)
        else:
            start = place


def _is_owners_alone(sentences: Sequence[Sentence], place: int, earlier: list[Verdict]) -> bool:
    sentence = sentences[place]
    text = sentence.scores.text
    if not sentence.utterance.by_owner or _mentions_somebody(sentence):
        return False
    before = [other for other, _ in neighbours(sentences, place, _REACH) if other < place]
    if wordlists.speaks_of_self(text):
        return True
    # With no subject it is the owner's only where nobody else is in view.
    if any(_mentions_somebody(sentences[other]) or earlier[other] is Verdict.WITHHELD for other in before):
        return False
    in_first_person = sentence.utterance.is_entry or (bool(before) and earlier[before[-1]] is Verdict.OWN)
    return in_first_person and wordlists.has_no_subject(text) and not text.endswith(("?", "؟"))


def _mentions_somebody(sentence: Sentence) -> bool:
    is_quoted = sentence.index in sentence.utterance.quoted
    return is_quoted or bool(sentence.names) or wordlists.refers_to_others(sentence.scores.text)
