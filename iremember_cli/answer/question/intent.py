"""What a question asks for.

A question goes to the graph when the graph's vocabulary accounts for its words. "What is Léa's relationship status?"
leaves one over, so it is a search. When a few are left over in a question about the owner and one person, as with an
idiom, the encoder decides.
"""

from typing import Literal, NamedTuple

from iremember_cli.answer.question.parse import Question
from iremember_cli.answer.session import Session

Ranking = Literal["worse", "better", "warm", "tense", "silent", "most"]
# Why things changed, what two people argue about, how they made up, and their worst and best time.
Why = Literal["causes", "disputes", "making_up", "worst_time", "best_time"]
Intent = Literal["trend", "who", "brief", "recap", "agenda", "commitments", "contact", "fact"] | Why | Ranking

_MOVES = ("better", "worse", "change")
_MOODS = ("warm", "tense")
_SPARE_WORDS = 3  # unknown words that a question about a relationship may hold
_SHORTEST_TREND_DAYS = 14
# With such words, how relational the question must sound: less with each other sign, more after "what" or "where".
_LEANING_NEEDED, _PER_SIGN, _FOR_LOOK_UP = -0.05, 0.08, 0.3


class _Frame(NamedTuple):
    involved: bool  # the owner is a party
    over_time: bool
    look_up: bool  # it asks what, where or when


def intent_of(session: Session, question: Question, *, person_given: bool) -> Intent:
    """`person_given`: the person comes from an option or from the question before."""
    has = question.has
    spare = len([index for index in question.content if index not in question.event])
    meant = {tuple(reference.people) for reference in question.others if reference.span.start not in question.event}
    people = len(meant) or int(person_given)
    if session.options.intent:
        return session.options.intent
    if session.options.search:
        return "fact"
    if any(reference.by_verb for reference in question.references):
        return "who"
    if has("promise") and not question.content and people <= 1:
        return "commitments"
    if not people:
        return (not spare and _ranking(question)) or "fact"
    if people > 1:
        return "fact"
    if has("last", "heard") and has("contact") and not question.content and not has("bond", "who", *_MOVES):
        return "fact" if has("detail") and not has("when") else "contact"
    if _is_trend(session, question, spare):
        return "trend"
    if question.content:
        return "fact"
    if has("wed"):
        return "who" if asks_who(question) else "fact"
    by_address = any(_is_an_address(question.words(reference.span)) for reference in question.others)
    if asks_who(question) and by_address and _only(question, "who", "naming", "contact", "us", "mine"):
        return "who"
    if asks_who(question) or has("naming"):
        return "who" if _only(question, "who", "naming", "detail", "how") and not has("with") else "fact"
    if has("profile") or (_only(question, "how") and not has("when") and not has("detail")):
        return "brief"
    return "fact"


def asks_who(question: Question) -> bool:
    return question.has("who") or any(cue.concept == "who_first" and cue.first == 0 for cue in question.cues)


def _is_an_address(words: str) -> bool:
    return "@" in words or not any(map(str.isalpha, words))


def _only(question: Question, *concepts: str) -> bool:
    """Nothing but these cues, function words and hedges."""
    allowed = {*concepts, "stop", "mine", "who_first", "pronoun", "soft", "article"}
    covered = {i for cue in question.cues if cue.concept in allowed for i in range(cue.first, cue.stop)}
    return all(covered.issuperset(range(cue.first, cue.stop)) for cue in question.cues)


def _is_trend(session: Session, question: Question, spare: int) -> bool:
    has = question.has
    if asks_who(question):
        return not spare and has("rhythm")
    frame = _Frame(
        involved=has("us")
        or _with_the_person(question)
        or (has("mine") and has("bond", "degree", *_MOVES, *_MOODS))
        or (not spare and any(reference.is_owner for reference in question.references)),
        over_time=bool(question.when and question.when.period.days >= _SHORTEST_TREND_DAYS),
        look_up=(has("detail", "when") and not has("how")) or (has("why") and spare > 0),
    )
    return _sounds_like_a_trend(session, question, frame, spare) if spare else _reads_as_a_trend(question, frame)


def _reads_as_a_trend(question: Question, frame: _Frame) -> bool:
    """Every word is a known one."""
    has = question.has
    plain = not frame.look_up and not has("profile")
    if has("bond", "rhythm") or (has("better", "worse") and (frame.involved or plain)):
        return True
    if has("how") or (has("change", *_MOODS) and (frame.involved or plain)):
        return frame.involved or frame.over_time
    if has("contact"):
        return frame.involved and has("degree") and not frame.look_up
    if question.event:
        return False
    if frame.involved:
        return frame.over_time or has("degree") or (has("soft") and plain)
    return frame.over_time and has("mine") and plain


def _sounds_like_a_trend(session: Session, question: Question, frame: _Frame, spare: int) -> bool:
    has = question.has
    signs = has("bond") + has(*_MOVES, *_MOODS, "degree") + frame.over_time
    if spare > _SPARE_WORDS or not (frame.involved or (frame.over_time and not frame.look_up)):
        return False
    if frame.involved and spare < signs and not frame.look_up:
        return True
    if has("why") and spare > 1:
        return False
    if ((frame.look_up or has("how")) and not signs) or _of_their_things(question):
        return False
    if not (encoder := session.encoder()):
        return False
    from iremember_cli.answer.question.nearest_intent import leaning

    needed = _LEANING_NEEDED - _PER_SIGN * (signs + frame.involved) + _FOR_LOOK_UP * frame.look_up
    with session.step("compare with example questions"):
        return leaning(encoder, question) >= needed


def _of_their_things(question: Question) -> bool:
    """Whether it is about "Léa's tomatoes" and not about Léa."""
    stops = [reference.span.stop for reference in question.others]
    return any(stop + 1 in question.content and question.tokens[stop].key == "s" for stop in stops)


def _with_the_person(question: Question) -> bool:
    """A "with Karim" is said of the owner, unless it hangs on a noun, as in "the trip with Karim"."""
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
