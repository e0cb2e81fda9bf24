"""Whether one memory makes a promise, and between whom."""

from collections.abc import Callable
from math import log

from iremember_cli.lang.phrases import Hit
from iremember_cli.profiles.statements.outcomes import says_not_done
from iremember_cli.profiles.statements.remark import Remark

LEAST_PROMISE = 0.05  # the reader's probability below which no wording makes a promise
# Evidence adds up as log-odds.
_THRESHOLD = 1.5
_WORDING = {"will": 0.7, "hedge": -2.5, "plan": -1.5, "forecast": -4.0, "reminder": -5.0, "honoured": -8.0}
_PLEDGES = ("vow", "reported", "i_promised")
_PLEDGE = 3.5
_DEADLINE = 1.2
_JOURNAL_PLAN = -2.0  # a journal is full of what will happen
_SUBJECT_REACH = 3  # words into a clause
_SUREST = 0.99


def promise_in(remark: Remark, probability: float, has_deadline: Callable[[], object]) -> tuple[str, str | None] | None:
    """Who promises and to whom, if it is a promise. `probability` is the reader's, and at least LEAST_PROMISE."""
    hits = remark.find("commitments")
    concepts = {hit.concept for hit in hits}
    if remark.is_journal:
        concepts.discard("forecast")
    pledged = not concepts.isdisjoint(_PLEDGES)
    chance = min(probability, _SUREST)
    odds = log(chance / (1 - chance)) + _PLEDGE * pledged + sum(_WORDING.get(concept, 0) for concept in concepts)
    odds += _JOURNAL_PLAN * (remark.is_journal and not pledged)
    if not remark.tokens or odds + _DEADLINE < _THRESHOLD or (odds < _THRESHOLD and not has_deadline()):
        return None
    only_asks = remark.is_question(0) and remark.is_question(len(remark.tokens) - 1)
    # "Sorry, I forgot, I'll do it tonight" is a new promise.
    if only_asks or (says_not_done(remark) and not concepts & {"will", "vow"}):
        return None
    # A "promised" that is a clause of its own is the writer's vow.
    reports = [hit for hit in hits if hit.concept == "reported" and len(remark.clause(hit.first)) > 1]
    for verb in reports:
        if (maker := _maker(remark, verb)) and maker != remark.speaker:
            return maker, _recipient(remark, verb, maker)
    if remark.is_journal:
        return _in_journal(remark, hits, reports)
    addressed = [it.person_id for it in remark.mentions if it.how == "address" and it.person_id != remark.speaker]
    named = remark.people_in(range(len(remark.tokens)))
    return remark.speaker, remark.listener or next(iter(addressed or (named if len(named) == 1 else [])), None)


def _in_journal(remark: Remark, hits: list[Hit], reports: list[Hit]) -> tuple[str, str | None] | None:
    """None when it is only the writer's plan, or a promise by someone who cannot be told."""
    named = remark.people_in(range(len(remark.tokens)))
    own = any(hit.concept in ("vow", "i_promised") for hit in hits)
    if own or any(_maker(remark, verb) == remark.speaker for verb in reports):
        return remark.speaker, named[0] if named else None
    if reports:
        return (remark.about, remark.speaker) if remark.about and not named else None
    subjects = (remark.subject_before(hit.first, hit.language) for hit in hits if hit.concept == "will")
    opening = remark.mention_at[0].person_id if 0 in remark.mention_at else remark.speaker
    maker = next((subject.person_id for subject in subjects if subject), opening)
    if maker != remark.speaker:
        return maker, remark.speaker
    return (maker, named[0]) if named else None


def _maker(remark: Remark, verb: Hit) -> str | None:
    if subject := remark.subject_before(verb.first, verb.language):
        return subject.person_id
    clause = remark.clause(verb.first)
    is_diary_style = verb.first == remark.sentence(verb.first).start and verb.language in ("en", "fr")
    lead = range(clause.start, verb.first)
    is_own = "i" in remark.kinds_in(lead[:_SUBJECT_REACH], verb.language)
    if is_diary_style or (is_own and "and" not in remark.kinds_in(lead[1:], verb.language)):
        return remark.speaker
    # The verb comes first, or last: "وعدني كريم", "Jan hat mir das Geld versprochen".
    return next(iter(remark.people_in(clause)), None)


def _recipient(remark: Remark, verb: Hit, maker: str) -> str:
    """Whoever is named right after the verb, or else the writer."""
    after = remark.mention_at.get(verb.stop)
    if not after and "preposition" in remark.kinds(verb.stop, verb.language):
        after = remark.mention_at.get(verb.stop + 1)
    return after.person_id if after and after.how != "pronoun" and after.person_id != maker else remark.speaker
