"""Whether the best memories of a search answer the question, or are merely the least far from it."""

from collections.abc import Sequence
from math import exp
from typing import NamedTuple

from iremember_cli.answer.search.hybrid import Found

LIKELY_ANSWERED = 0.45
_WORTH_SHOWING, _WORTH_SHOWING_ON_MEANING_ALONE = 0.1, 0.2
_LOOKED_AT = 5
_WORDS_ALONE = 0.6  # the share of the question's words that must be found, when the budget allowed no model


class Signs(NamedTuple):
    """Each is the highest among the best memories."""

    meaning: float  # closeness to the question, less a part of that to any memory
    words: float  # the share of the question's words, by rarity, in the memory or next to it
    own_words: float  # the same, in the memory itself
    together: float  # meaning and words in one memory that concerns the person asked about
    constant: float = 1


# A logistic regression, fitted on the questions of benchmarks/lives and of long chats against unanswerable ones.
WEIGHTS = Signs(4, 2.9, -1.3, 5.1, -4.1)


def signs_of(found: Sequence[Found], about_someone: bool) -> Signs:
    rows = []
    for one in found[:_LOOKED_AT]:
        signals = one.signals
        meaning = signals.meaning - 0.3 * signals.blandness
        concerns = not about_someone or signals.by_person or signals.about_person or signals.in_their_chat
        share = signals.share_of_words
        rows.append((meaning, share + one.share_nearby, share, (meaning + 0.3 * share) * bool(concerns)))
    return Signs(*map(max, zip(*rows, strict=True)))


def chance_answered(found: Sequence[Found], about_someone: bool, *, by_meaning: bool) -> float:
    if not found:
        return 0
    signs = signs_of(found, about_someone)
    if not by_meaning:
        return 1 if signs.own_words >= _WORDS_ALONE else signs.own_words / 2
    return 1 / (1 + exp(-sum(sign * weight for sign, weight in zip(signs, WEIGHTS, strict=True))))


def worth_showing(found: Sequence[Found], about_someone: bool, chance: float) -> bool:
    """With no person and no word of the question to go by, some memory is always somewhat near in meaning."""
    is_anchored = about_someone or any(one.signals.words for one in found[:_LOOKED_AT])
    return chance >= (_WORTH_SHOWING if is_anchored else _WORTH_SHOWING_ON_MEANING_ALONE)
