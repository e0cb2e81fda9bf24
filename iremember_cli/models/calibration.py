"""How much a judge's answer counts: a logistic regression on the scorer's probability and the answer."""

from dataclasses import dataclass
from math import log, tanh

_SURE = 0.99


@dataclass(frozen=True, slots=True)
class Calibration:
    """By default the answer counts for nothing."""

    prior_weight: float = 1.0
    answer_weight: float = 0.0
    bias: float = 0.0

    def chance(self, likelihood: float, answer: float) -> float:
        """`likelihood` is the scorer's probability, and `answer` the judge's log-odds."""
        return probability(self.prior_weight * log_odds(likelihood) + self.answer_weight * answer + self.bias)


def probability(log_odds: float) -> float:
    return (1 + tanh(log_odds / 2)) / 2


def log_odds(probability: float) -> float:
    bounded = min(max(probability, 1 - _SURE), _SURE)
    return log(bounded / (1 - bounded))
