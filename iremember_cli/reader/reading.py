"""What one encoder pass says of a piece of text, and what the gate lets through."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Kind = Literal["relation", "fact", "commitment", "other"]


@dataclass(frozen=True, slots=True)
class Span:
    """One word that may be part of a person's name."""

    start: int
    end: int
    score: float


@dataclass(frozen=True, slots=True)
class Utterance:
    """A message or journal entry about to be read."""

    sentences: tuple[str, ...]  # from split_sentences, secrets already masked
    speaker: str
    by_owner: bool
    at: datetime | None
    is_entry: bool  # a journal entry: each sentence is a memory of its own
    quoted: frozenset[int] = frozenset()  # indexes of the sentences that hold somebody else's words


@dataclass(frozen=True, slots=True)
class Reading:
    """One memory: a journal sentence, or a run of consecutive sentences of a chat message."""

    sentences: range  # indexes into Utterance.sentences
    text: str  # those sentences, word for word
    vector: NDArray[np.float32] | None  # unit length; None for a filler
    spans: tuple[Span, ...]
    tone: float | None  # -1..1, the surrounding exchange taken into account
    promise: float  # 0..1
    kind: Kind
    own_sensitive: bool  # sensitive, but said by the owner of themselves alone


@dataclass(frozen=True, slots=True)
class Screened:
    """The outcome for one utterance. Nothing in it derives from a withheld sentence."""

    readings: tuple[Reading, ...]
    withheld: tuple[int, ...]  # indexes into Utterance.sentences
