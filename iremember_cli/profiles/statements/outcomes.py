"""Whether a memory reads as news of something done, or of something not done."""

from typing import Literal, NamedTuple

from iremember_cli.lang.phrases import Hit
from iremember_cli.profiles.statements.remark import Remark

_TELLING = ("done", "honoured", "failed", "reminder")
_RECALLING = ("honoured", "reminder", "reported", "i_promised")
_NEGATION_REACH = {"de": 6}  # words before the verb
_USUAL_REACH = 3
_OBJECT_REACH = 5
_CLEAR_TONE = 0.25


class Outcome(NamedTuple):
    status: Literal["kept", "broken"]
    in_words: bool  # a verb says so, not the tone alone
    recalls_a_promise: bool  # "as promised", "you said you would"


def may_tell_outcome(remark: Remark) -> bool:
    return bool(_real(remark, _TELLING))


def outcome_in(remark: Remark, tone: float) -> Outcome | None:
    """None where the words and the tone disagree, or say nothing."""
    hits = _real(remark, _TELLING)
    concepts = {hit.concept for hit in hits}
    recalls = bool(_real(remark, _RECALLING))
    if says_not_done(remark):
        return Outcome("broken", True, recalls) if tone < _CLEAR_TONE else None
    if "honoured" in concepts:
        return Outcome("kept", True, True)
    if tone <= -_CLEAR_TONE:
        denies = bool(_real(remark, ("never",)))
        return Outcome("broken", denies, recalls) if denies or recalls else None
    foretold = {remark.clause(hit.first) for hit in _real(remark, ("will",))}
    if any(hit.concept == "done" and remark.clause(hit.first) not in foretold for hit in hits):
        return Outcome("kept", True, recalls)
    return Outcome("kept", False, recalls) if tone >= _CLEAR_TONE and not foretold else None


def words_around_outcome(remark: Remark) -> str:
    """What was done or not done: the words next to each verb that tells it."""
    spans = (
        (max(sentence.start, hit.first - _OBJECT_REACH), min(sentence.stop, hit.stop + _OBJECT_REACH))
        for hit in _real(remark, _TELLING)
        for sentence in [remark.sentence(hit.first)]
    )
    return " ".join(remark.written(*span) for span in spans)


def says_not_done(remark: Remark) -> bool:
    hits = _real(remark, ("done", "honoured", "failed"))
    return any((hit.concept == "failed") != _is_denied(remark, hit) for hit in hits)


def _real(remark: Remark, concepts: tuple[str, ...]) -> list[Hit]:
    """Those that are not asked about or supposed."""
    hits = (hit for hit in remark.find("commitments") if hit.concept in concepts)
    return [hit for hit in hits if not remark.is_unreal(hit.first, hit.language)]


def _is_denied(remark: Remark, verb: Hit) -> bool:
    """A negation inside the phrase denies "pas fait", but is what makes "didn't come" a failure."""
    start = max(remark.clause(verb.first).start, verb.first - _NEGATION_REACH.get(verb.language, _USUAL_REACH))
    if "not" in remark.kinds_in(range(verb.first, verb.stop), verb.language):
        return verb.concept != "failed"
    return "not" in remark.kinds_in(range(start, verb.first), verb.language)
