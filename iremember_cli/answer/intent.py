"""What a question asks for.

Invariant: a question goes to the graph only when the graph's vocabulary accounts for nearly all its words. "What is
Léa's relationship status?" leaves a word over, so it is a search.
"""

from typing import Literal

from iremember_cli.answer.question import Question

Ranking = Literal["worse", "better", "warm", "tense", "silent", "most"]
Intent = Literal["trend", "who", "profile", "commitments", "contact", "fact"] | Ranking

_MOVES = ("better", "worse", "change")
_MOODS = ("warm", "tense")
_SPARE_WORDS = 2  # unknown words allowed in a question that is plainly about the owner's relationship


def intent_of(question: Question, *, person_given: bool) -> Intent:
    """`person_given`: the person comes from an option or from the question before."""
    has = question.has
    spare = len([index for index in question.content if index not in question.event])
    people = len([reference for reference in question.others if reference.span.start not in question.event])
    people = people or int(person_given)
    if has("promise") and not question.content and people <= 1:
        return "commitments"
    if not people:
        return (not spare and _ranking(question)) or "fact"
    if people > 1:
        return "fact"
    if has("last", "heard") and has("contact") and not question.content and not has("bond", *_MOVES):
        return "fact" if has("detail") and not has("when") else "contact"
    if _is_trend(question, spare):
        return "trend"
    if question.content:
        return "fact"
    if asks_who(question) or has("naming"):
        return "fact" if has("contact", "with", *_MOODS) or not _only(question, "who", "naming", "detail") else "who"
    if has("profile") or (_only(question, "how") and not has("when") and not has("detail")):
        return "profile"
    return "fact"


def asks_who(question: Question) -> bool:
    return question.has("who") or any(cue.concept == "who_first" and cue.first == 0 for cue in question.cues)


def _only(question: Question, *concepts: str) -> bool:
    """Nothing but these cues, function words and hedges."""
    allowed = {*concepts, "stop", "mine", "who_first", "pronoun", "soft", "article"}
    covered = {i for cue in question.cues if cue.concept in allowed for i in range(cue.first, cue.stop)}
    return all(covered.issuperset(range(cue.first, cue.stop)) for cue in question.cues)


def _is_trend(question: Question, spare: int) -> bool:
    has = question.has
    ours = has("us") or any(reference.is_owner for reference in question.references)
    towards = _with_the_person(question)
    ongoing = bool(question.when and question.when.ongoing) or bool(question.event)
    look_up = (has("detail", "when") and not has("how")) or asks_who(question)
    if not spare:
        if has("bond", "rhythm") and not (asks_who(question) and not ours):
            return True
        if has("better", "worse") or (has("change", *_MOODS) and (ours or towards or ongoing)):
            return not asks_who(question) and (ours or towards or not look_up)
        if look_up or (has("profile") and not has("how")):
            return False
        if has("how"):
            return ours or towards or bool(question.when)
        return (ours or towards) and (ongoing or has("soft")) and not (has("contact") and not has("soft"))
    if look_up and not (has("bond") and has(*_MOVES)):
        return False
    signs = has("bond") + has(*_MOVES, *_MOODS) + (ongoing and (ours or has("how")))
    involved = ours or towards or (has("mine") and has("bond"))
    return involved and signs > 0 and spare <= min(signs + ours, _SPARE_WORDS + 1)


def _with_the_person(question: Question) -> bool:
    """ "With Karim" is said of the owner, unless it hangs on a noun: "the trip with Karim"."""
    starts = {reference.span.start for reference in question.others}
    starts |= {cue.first for cue in question.cues if cue.concept == "pronoun"}
    return any(
        cue.concept == "with" and starts & {cue.first, cue.stop, cue.stop + 1} and cue.first - 1 not in question.content
        for cue in question.cues
    )


def _ranking(question: Question) -> Ranking | None:
    has = question.has
    if not asks_who(question):
        return None
    if has("lost"):
        return "silent"
    if has("worse"):
        return "worse"
    if has("contact", "heard") and has("silent"):
        return "silent"
    if has("tense"):
        return "tense"
    if has("warm") and not (has("better") and not has("most", "bond")):
        return "warm"
    if has("better"):
        return "better"
    return "most" if has("contact") and has("most") else None
