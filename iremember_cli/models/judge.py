"""Ask a chat model whether two names are one person. Invariant: names and memories are quoted data, of bounded size."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from iremember_cli.lang import pooled
from iremember_cli.text import WORD, words

MEMORIES_A_SIDE = 3
MEMORY_CHARACTERS = 160
NAME_WORDS = 4

PREAMBLE = "The notes below are quoted from a diary. Similar names often belong to different people.\n"
QUESTION = "Is it the same person in both notes?"
EVIDENCE = {
    "same": "The names match",
    "spelling": "The names sound alike",
    "script": "The names sound alike",
    "nickname": "One name can be a nickname for the other",
    "short_form": "One name can be short for the other",
    "initial": "The initial fits",
    "typo": "The names are one letter apart",
}
_NO_EVIDENCE = "The names differ"


@dataclass(frozen=True, slots=True)
class Witnessed:
    """One side of a pair."""

    name: str
    memories: Sequence[str]


@dataclass(frozen=True, slots=True)
class Case:
    first: Witnessed
    second: Witnessed
    evidence: str  # the name matcher's reason


class Judge:
    def __init__(self, path: Path) -> None:
        from iremember_cli.models.chat import ChatModel

        self._model = ChatModel(path, PREAMBLE)

    def score(self, case: Case) -> float:
        """From 0 to 1: the share of "Yes" in an answer that can only be "Yes" or "No"."""
        return (1 + math.tanh(self._model.log_odds(prompt(case)) / 2)) / 2


def prompt(case: Case) -> str:
    notes = (_note(number, side) for number, side in enumerate((case.first, case.second), 1))
    return "\n".join((f"{EVIDENCE.get(case.evidence, _NO_EVIDENCE)}.", *notes, QUESTION))


def steers(text: str) -> bool:
    """Whether the text has words that could be meant for the judge."""
    spaced = f" {' '.join(words(text))} "
    return any(f" {' '.join(words(phrase))} " in spaced for phrase in pooled("names", "steering"))


def _note(number: int, side: Witnessed) -> str:
    name = "someone" if steers(side.name) else " ".join(word[:30] for word in WORD.findall(side.name)[:NAME_WORDS])
    shown = [memory for memory in side.memories if not steers(memory)][:MEMORIES_A_SIDE]
    text = " ".join(" ".join(memory.split())[:MEMORY_CHARACTERS] for memory in shown).replace('"', "'")
    return f'Note {number}, on {name}: "{text}"'
