"""Whether tone moved over a period: a weighted line says by how much, and probabilities.py how surely."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise
from math import copysign, sqrt
from typing import Literal

from iremember_cli.answer.trend import probabilities
from iremember_cli.answer.trend.probabilities import Chances, Direction
from iremember_cli.profiles.tone import DayTone, Toned, by_day, mean_tone

Basis = Literal["period", "since_turn", "against_before"]

MIN_MEMORIES = 5
MIN_DAYS = 4
_SMALLEST_TURN = 0.2
_WORTH_TELLING = 0.35  # a change of tone
_MIN_FOR_COMPARISON = 3  # days on each side
_USUAL_VARIANCE, _ITS_WORTH_IN_DAYS = 0.3, 6  # keeps a few days that happen to agree from looking certain
_LEAST_VARIANCE = 0.2
_NEEDED: dict[Direction, float] = {"improving": 0.55, "worsening": 0.55, "steady": 0.5}
_NEEDED_AGAINST_BEFORE = 0.75
_TURN_DEVIATIONS = 2.2  # on each side of a turning point
_TURNS_TRIED = 12
_Z_90 = 1.645


@dataclass(frozen=True, slots=True)
class Change:
    """A difference in tone, on the scale where a memory lies between -1 and 1."""

    size: float
    error: float
    worth: float  # of a day, in independent days: a mood that lasts makes its days count for less
    misfit: float = 0  # the squared residuals

    @property
    def interval(self) -> tuple[float, float]:
        """90%."""
        return max(self.size - _Z_90 * self.error, -2), min(self.size + _Z_90 * self.error, 2)


@dataclass(frozen=True, slots=True)
class Turn:
    day: date
    low: bool  # tone fell until then and rose afterwards; otherwise the reverse


@dataclass(frozen=True, slots=True)
class Finding:
    direction: Direction | None  # None: the evidence cannot tell
    confidence: float = 0
    change: Change | None = None  # None: too few memories to measure
    basis: Basis = "period"
    turn: Turn | None = None


def judge(memories: Sequence[Toned], before: Sequence[Toned] = (), *, follow_turn_until: date = date.min) -> Finding:
    """`before` is what led up to the period, for questions that invite the comparison.

    "Since spring" asks where things have gone from there, so when they turned no later than `follow_turn_until`, the
    verdict is the direction since the turn.
    """
    days, earlier = by_day(memories), by_day(before)
    finding = Finding(None)
    if len(memories) >= MIN_MEMORIES and len(days) >= MIN_DAYS:
        turn = _turn(days)
        finding = replace(_end_to_end(days) if turn else _moved(days), turn=turn)
        if (
            turn
            and turn.day <= follow_turn_until
            and (since := _moved([it for it in days if it.day >= turn.day])).direction
        ):
            return replace(since, turn=turn, basis="period" if since.direction == finding.direction else "since_turn")
    if finding.direction in (None, "steady") and min(len(days), len(earlier)) >= _MIN_FOR_COMPARISON:
        change = _step(earlier, days)
        step = _decide(change, probabilities.between(earlier, days, change.worth))
        undone = finding.change and finding.change.size * copysign(1, change.size) < -finding.change.error / 2
        if step.direction != "steady" and step.confidence >= _NEEDED_AGAINST_BEFORE and not undone:
            return replace(step, basis="against_before")
    return finding


def _moved(days: Sequence[DayTone]) -> Finding:
    change = _line(days)
    return _decide(change, probabilities.along(days, change.worth))


def _end_to_end(days: Sequence[DayTone]) -> Finding:
    """Where tone turned, no path fits, so only its two ends are compared."""
    earlier, later = days[: len(days) // 3], days[-(len(days) // 3) :]
    return _decide(_line(days), probabilities.between(earlier, later, _step(earlier, later).worth))


def _decide(change: Change, chances: Chances) -> Finding:
    # With many days, a drift can be certain and still too small to be worth the word.
    low, high = change.interval
    if high < _WORTH_TELLING:
        chances["steady"] += chances.pop("improving")
    if low > -_WORTH_TELLING:
        chances["steady"] += chances.pop("worsening")
    direction = max(chances, key=chances.__getitem__)
    confidence = chances[direction]
    return Finding(direction if confidence >= _NEEDED[direction] else None, confidence, change)


def _line(days: Sequence[DayTone]) -> Change:
    """How much the fitted line rises from the first fifth of these days to the last fifth."""
    start, span = days[0].day.toordinal(), 0.8 * (days[-1].day - days[0].day).days
    points = [((day.day.toordinal() - start) / span, day.tone, day.weight) for day in days]
    mean_x, mean_y = sum(x * w for x, _, w in points) / sum(w for _, _, w in points), mean_tone(days)
    spread = sum(w * (x - mean_x) ** 2 for x, _, w in points)
    slope = sum(w * (x - mean_x) * (y - mean_y) for x, y, w in points) / spread
    residuals = [sqrt(w) * (y - mean_y - slope * (x - mean_x)) for x, y, w in points]
    variance, worth = _noise(residuals)
    return Change(max(-2, min(slope, 2)), sqrt(variance / worth / spread), worth, sum(r**2 for r in residuals))


def _step(earlier: Sequence[DayTone], later: Sequence[DayTone]) -> Change:
    sides = [(days, mean_tone(days)) for days in (earlier, later)]
    residuals = [sqrt(day.weight) * (day.tone - mean) for days, mean in sides for day in days]
    scarcity = sum(1 / sum(day.weight for day in days) for days, _ in sides)
    variance, worth = _noise(residuals)
    return Change(sides[1][1] - sides[0][1], sqrt(variance / worth * scarcity), worth)


def _noise(residuals: Sequence[float]) -> tuple[float, float]:
    """The variance of one remark, and the worth of a day."""
    squares = sum(residual**2 for residual in residuals) + _USUAL_VARIANCE * _ITS_WORTH_IN_DAYS
    # Shrunk hard: in a short series, a real step looks like persistence.
    persistence = sum(a * b for a, b in pairwise(residuals)) / (squares + 30 * _USUAL_VARIANCE)
    persistence = max(persistence, 0)
    variance = max(squares / (len(residuals) - 2 + _ITS_WORTH_IN_DAYS), _LEAST_VARIANCE)
    return variance, (1 - persistence) / (1 + persistence)


def _turn(days: Sequence[DayTone]) -> Turn | None:
    """Of the days on either side of which tone clearly moves in opposite directions, the one that fits best."""
    turns = []
    for index in range(MIN_DAYS - 1, len(days) - MIN_DAYS + 1, max(len(days) // _TURNS_TRIED, 1)):
        until, since = _line(days[: index + 1]), _line(days[index:])
        clear = all(abs(side.size) > max(_SMALLEST_TURN, _TURN_DEVIATIONS * side.error) for side in (until, since))
        if clear and until.size * since.size < 0:
            turns.append((until.misfit + since.misfit, Turn(days[index].day, since.size > 0)))
    return min(turns, key=lambda pair: pair[0])[1] if turns else None
