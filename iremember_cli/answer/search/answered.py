"""Whether the best memories of a search answer the question, or are merely the least far from it."""

from collections.abc import Sequence
from math import exp

from iremember_cli.answer import fitted
from iremember_cli.answer.search.hybrid import Found

LIKELY_ANSWERED = 0.5
_WORTH_SHOWING, _WORTH_SHOWING_ON_MEANING_ALONE = 0.12, 0.25
LOOKED_AT = 5
_COMPARED = 20
_WORDS_ALONE = 0.6  # the share of the question's words that must be found, when the budget allowed no model


def shares(found: Sequence[Found]) -> list[float]:
    """For each of the best memories, its chance of being the one that answers, if one does."""
    odds = [exp(one.score - found[0].score) for one in found[:_COMPARED]]
    return [it / sum(odds) for it in odds]


def signs_of(found: Sequence[Found], about_someone: bool) -> dict[str, float]:
    """Each is the highest among the best memories."""
    rows = []
    for one, share in zip(found[:LOOKED_AT], shares(found), strict=False):
        signals, read = one.signals, one.reading or 0
        meaning = signals.meaning - 0.3 * signals.blandness
        concerns = not about_someone or signals.by_person or signals.about_person or signals.in_their_chat
        rows.append(
            {
                "constant": 1,
                "about_someone": about_someone,
                "meaning": meaning,
                "words": signals.share_of_words + one.share_nearby,
                "own_words": signals.share_of_words,
                "together": (meaning + 0.3 * signals.share_of_words) * bool(concerns),
                "share": share,
                "read": read,
                "read_and_concerns": read - 3 * bool(one.reading and not concerns),
            }
        )
    return {name: max(row[name] for row in rows) for name in rows[0]}


def model_for(name: str, found: Sequence[Found]) -> str:
    """Each judgement has one set of weights for memories that the ranker read, and one for when it is not there."""
    return f"{name}_unread" if found[0].reading is None else name


def chance_answered(found: Sequence[Found], about_someone: bool, *, by_meaning: bool) -> float:
    if not found:
        return 0
    signs = signs_of(found, about_someone)
    if not by_meaning:
        return 1 if signs["own_words"] >= _WORDS_ALONE else signs["own_words"] / 2
    return fitted.chance(model_for("answered", found), signs)


def worth_showing(found: Sequence[Found], about_someone: bool, chance: float) -> bool:
    """With no person and no word of the question to go by, some memory is always somewhat near in meaning."""
    is_anchored = about_someone or any(one.signals.words for one in found[:LOOKED_AT])
    return chance >= (_WORTH_SHOWING if is_anchored else _WORTH_SHOWING_ON_MEANING_ALONE)
