"""The exam every judge sits. Invariant: its "same" counts only above the score of its most confident wrong answer."""

import hashlib
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from iremember_cli.models.judge import PREAMBLE, Case, Witnessed, prompt

EXAM_FILE = Path(__file__).with_name("exam.toml")
# By luck alone, a judge puts this many of the 16 true pairs above all 24 false ones less than once in a hundred.
PASS_MARK = 5


@dataclass(frozen=True, slots=True)
class Result:
    threshold: float
    same: int
    same_above: int  # true pairs it would have merged
    different: int
    different_called_same: int  # false pairs it would have merged with no threshold
    ranking: float  # how often a true pair outscores a false one; 0.5 is chance

    @property
    def passed(self) -> bool:
        return self.same_above >= PASS_MARK


def read_pairs(path: Path) -> list[tuple[Case, bool]]:
    """Each side is a name followed by its memories."""
    return [
        (Case(_side(*pair["a"]), _side(*pair["b"]), pair["evidence"]), pair["same"])
        for pair in tomllib.loads(path.read_text(encoding="utf-8"))["pairs"]
    ]


def _side(name: str, *memories: str) -> Witnessed:
    return Witnessed(name, memories)


@cache
def edition() -> str:
    """Changes with the prompt or the pairs, which voids earlier results."""
    asked = [PREAMBLE, *(f"{prompt(case)}{same}" for case, same in read_pairs(EXAM_FILE))]
    return hashlib.sha256("\n".join(asked).encode()).hexdigest()[:12]


def sit(score: Callable[[Case], float], progress: Callable[[int, int], None], path: Path = EXAM_FILE) -> Result:
    pairs = read_pairs(path)
    scores: dict[bool, list[float]] = {True: [], False: []}
    for done, (case, same) in enumerate(pairs):
        progress(done, len(pairs))
        scores[same].append(score(case))
    return mark(scores[True], scores[False])


def mark(same: Sequence[float], different: Sequence[float]) -> Result:
    threshold = max(0.5, *different)
    wins = sum((true > false) + (true == false) / 2 for true in same for false in different)
    return Result(
        threshold=threshold,
        same=len(same),
        same_above=sum(score > threshold for score in same),
        different=len(different),
        different_called_same=sum(score > 0.5 for score in different),
        ranking=round(wins / (len(same) * len(different)), 3),
    )
