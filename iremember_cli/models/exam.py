"""The exam of an unmeasured judge. Invariant: its "same" counts only above its most confident wrong answer."""

import hashlib
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from statistics import fmean, variance

from iremember_cli.models.calibration import Calibration, probability
from iremember_cli.models.judge import Case, Line, Witnessed, preamble, prompt

EXAM_FILE = Path(__file__).with_name("exam.toml")
# By luck alone, a judge puts this many of the 16 true pairs above all 24 false ones less than once in a hundred.
PASS_MARK = 5
_EASIER = 2  # the exam's pairs are clearer than real ones, so an answer counts half of what it would there


@dataclass(frozen=True, slots=True)
class Result:
    threshold: float
    same: int
    same_above: int  # true pairs it would have merged
    different: int
    different_called_same: int  # false pairs it would have merged with no threshold
    ranking: float  # how often a true pair outscores a false one; 0.5 is chance
    calibration: Calibration = field(default_factory=Calibration)

    @property
    def passed(self) -> bool:
        return self.same_above >= PASS_MARK


def read_pairs() -> list[tuple[Case, bool]]:
    """Each side is a name followed by its lines."""
    pairs = tomllib.loads(EXAM_FILE.read_text(encoding="utf-8"))["pairs"]
    return [(Case(_side(*pair["a"]), _side(*pair["b"])), pair["same"]) for pair in pairs]


def _side(name: str, *lines: str) -> Witnessed:
    return Witnessed(name, [Line(text) for text in lines])


@cache
def edition() -> str:
    """Changes with the prompt or the pairs, which voids earlier results."""
    asked = [preamble(), *(f"{prompt(case)}{same}" for case, same in read_pairs())]
    return hashlib.sha256("\n".join(asked).encode()).hexdigest()[:12]


def sit(answer: Callable[[Case], float], progress: Callable[[int, int], None]) -> Result:
    pairs = read_pairs()
    answers: dict[bool, list[float]] = {True: [], False: []}
    for done, (case, same) in enumerate(pairs):
        progress(done, len(pairs))
        answers[same].append(answer(case))
    result = mark(*([probability(it) for it in answers[same]] for same in (True, False)))
    return replace(result, calibration=_calibrate(answers[True], answers[False]))


def _calibrate(same: Sequence[float], different: Sequence[float]) -> Calibration:
    """The log-likelihood ratio of two bell curves of one width. A judge no better than chance counts for nothing."""
    spread = (variance(same) + variance(different)) / 2
    weight = max(fmean(same) - fmean(different), 0) / spread / _EASIER if spread else 0.0
    return Calibration(answer_weight=weight, bias=-weight * (fmean(same) + fmean(different)) / 2)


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
