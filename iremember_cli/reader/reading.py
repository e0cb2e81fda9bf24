"""What one encoder pass says of a piece of text, and what the gate lets through."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Kind = Literal["relation", "fact", "commitment", "other"]


@dataclass(frozen=True, slots=True)
class NameWord:
    """One word that may be part of a person's name."""

    start: int
    end: int
    score: float


class Phrase(NamedTuple):
    """Words that stand for a person other than by name, or that say something of one. Scores run from 0 to 1."""

    start: int
    end: int
    kind: str  # one of labels.PHRASE_KINDS
    score: float
    female: float | None  # of a role, a pronoun or a form of address
    relation: str | None  # the rest are a role's: the likeliest of labels.RELATIONS
    relation_score: float | None
    anothers: float | None  # that it is relative to somebody other than the writer, as "her husband" is


@dataclass(frozen=True, slots=True)
class Utterance:
    """A message or journal entry about to be read."""

    sentences: tuple[str, ...]  # from split_sentences, secrets already masked
    speaker: str
    by_owner: bool
    at: datetime | None
    is_entry: bool  # a journal entry: each sentence is a memory of its own
    quoted: frozenset[int] = frozenset()  # indexes of the sentences that hold somebody else's words
    cleared: frozenset[int] = frozenset()  # and of those that the user said are no secret


@dataclass(frozen=True, slots=True)
class Reading:
    """One memory: a journal sentence, or a run of consecutive sentences of a chat message."""

    sentences: range  # indexes into Utterance.sentences
    text: str  # those sentences, word for word
    vector: NDArray[np.float32] | None  # unit length; None for a filler
    spans: tuple[NameWord, ...]
    phrases: tuple[Phrase, ...]
    tags: dict[str, float]  # those of labels.TAGS that are at all likely, with their chance
    tone: float | None  # -1..1, the surrounding exchange taken into account
    promise: float  # 0..1
    kind: Kind
    own_sensitive: bool  # sensitive, but said by the owner of themselves alone
    cleared: tuple[str, ...] = ()  # its sentences that are here on the user's word


@dataclass(frozen=True, slots=True)
class Screened:
    """The outcome for one utterance. Nothing in it derives from a withheld sentence."""

    readings: tuple[Reading, ...]
    withheld: tuple[int, ...]  # indexes into Utterance.sentences
