"""How likely it is that a relationship warmed, cooled or stayed, given remarks that may each be misread.

A relationship has a level from -1 (every remark is cold) to 1 (every remark is warm), and moves from one level to
another along one of a few paths. A tone is the reader's expectation of a remark's sign, so at level m its likelihood is
1 + m * tone. One cold remark among ten warm ones is then what a warm relationship looks like, whereas it would tilt a
fitted line. The constants are calibrated by benchmarks/trend_calibration.py.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from math import exp, log
from typing import Literal

from iremember_cli.profiles.tone import DayTone

Direction = Literal["improving", "worsening", "steady"]
Chances = dict[Direction, float]
_Path = tuple[int, ...]  # for each part of the time, how many fifths of the change have happened

_LEVELS = range(-5, 6)  # in fifths
_SMALLEST_CHANGE = 3  # levels: three remarks in ten change sign
_TRUST = 0.85  # in a tone; the reader is surer than it should be
_STEADY_SHARE = 0.45
_PATHS: dict[_Path, float] = {
    (0, 1, 2, 3, 4, 5): 0.3,
    (0, 5, 5, 5, 5, 5): 0.08,
    (0, 0, 5, 5, 5, 5): 0.18,
    (0, 0, 0, 5, 5, 5): 0.2,
    (0, 0, 0, 0, 5, 5): 0.18,
    (0, 0, 0, 0, 0, 5): 0.06,
}
_PARTS = 6


def _direction(first: int, last: int) -> Direction:
    return "steady" if abs(last - first) < _SMALLEST_CHANGE else "improving" if last > first else "worsening"


def _priors() -> dict[tuple[int, int], float]:
    """Lasting relationships are mostly warm, and a change that someone asks about is mostly a large one."""
    weights = {
        (first, last): abs(last - first) ** 3
        if _direction(first, last) != "steady"
        else (1 + (first + last >= 8)) * 0.3 ** abs(last - first)
        for first, last in product(_LEVELS, _LEVELS)
    }
    totals = {
        kind: sum(w for ends, w in weights.items() if _direction(*ends) == kind) for kind in ("steady", "improving")
    }
    steady, moving = _STEADY_SHARE / totals["steady"], (1 - _STEADY_SHARE) / 2 / totals["improving"]
    return {ends: weight * (steady if _direction(*ends) == "steady" else moving) for ends, weight in weights.items()}


_PRIORS = _priors()


def along(days: Sequence[DayTone], worth: float) -> Chances:
    """The probability of each direction over these days. `worth`: a day's, in independent days."""
    span = (days[-1].day - days[0].day).days + 1
    parts: list[list[DayTone]] = [[] for _ in range(_PARTS)]
    for day in days:
        parts[(day.day - days[0].day).days * _PARTS // span].append(day)
    return _chances(parts, _PATHS, worth)


def between(earlier: Sequence[DayTone], later: Sequence[DayTone], worth: float) -> Chances:
    return _chances([earlier, later], {(0, 5): 1}, worth)


def _chances(parts: Sequence[Sequence[DayTone]], paths: Mapping[_Path, float], worth: float) -> Chances:
    fits = [_fit(part) for part in parts]
    scores = [
        (
            _direction(first, last),
            prior * share,
            worth * sum(fit[5 * first + (last - first) * done] for fit, done in zip(fits, path, strict=True)),
        )
        for (first, last), prior in _PRIORS.items()
        for path, share in paths.items()
    ]
    best = max(score for _, _, score in scores)
    chances: Chances = {"improving": 0, "worsening": 0, "steady": 0}
    for direction, prior, score in scores:
        chances[direction] += prior * exp(score - best)
    return {direction: chance / sum(chances.values()) for direction, chance in chances.items()}


def _fit(days: Iterable[DayTone]) -> dict[int, float]:
    """The log-likelihood of each level, in twenty-fifths."""
    weights: dict[float, float] = {}
    for day in days:
        tone = round(day.tone, 1)
        weights[tone] = weights.get(tone, 0) + day.weight
    return {
        level: sum(weight * log(1 + _TRUST * level / 25 * tone) for tone, weight in weights.items())
        for level in range(-25, 26)
    }
