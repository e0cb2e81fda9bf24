"""Whether one memory makes a promise and between whom, or tells how one ended."""

from math import log

from iremember_cli.extract.remark import Remark
from iremember_cli.lang.phrases import Hit

LEAST_PROMISE = 0.05  # the reader's probability below which no wording makes a promise
# Evidence adds up as log-odds.
_THRESHOLD = 1.0
_WORDING = {"vow": 2.0, "reported": 2.0, "will": 0.7, "hedge": -2.0, "reminder": -4.0, "plan": -1.0}
_DEADLINE = 0.7
_SUREST = 0.995
_NEGATION_REACH = 3  # words before a verb; after it, as in French and German, to the end of the clause


def promise_in(remark: Remark, probability: float, *, has_deadline: bool) -> tuple[str, str | None] | None:
    """Who promises and to whom, if it is a promise. `probability` is the reader's, and at least LEAST_PROMISE."""
    hits = [hit for hit in remark.find("commitments") if hit.concept in _WORDING]
    chance = min(probability, _SUREST)
    odds = log(chance / (1 - chance)) + sum(_WORDING[concept] for concept in {hit.concept for hit in hits})
    only_asks = remark.tokens and all(map(remark.is_question, (0, len(remark.tokens) - 1)))
    if only_asks or odds + _DEADLINE * has_deadline < _THRESHOLD or outcome_told(remark) == "broken":
        return None
    return _parties(remark, hits)


def outcome_told(remark: Remark) -> str | None:
    """'kept' if it tells of something done, 'broken' if of something not done; None if it asks or foretells."""
    hits = [hit for hit in remark.find("commitments") if not remark.is_unreal(hit.first, hit.language)]
    done = [hit for hit in hits if hit.concept in ("done", "honoured")]
    if any(hit.concept == "failed" for hit in hits) or any(_is_denied(remark, hit) for hit in done):
        return "broken"
    foretells = {clause for hit in hits if hit.concept == "will" for clause in [remark.clause(hit.first)]}
    return "kept" if any(remark.clause(hit.first) not in foretells for hit in done) else None


def _is_denied(remark: Remark, verb: Hit) -> bool:
    clause = remark.clause(verb.first)
    reach = _NEGATION_REACH * 2 if verb.language == "de" else _NEGATION_REACH
    return "not" in remark.kinds_in(range(max(clause.start, verb.first - reach), verb.first), verb.language)


def _parties(remark: Remark, hits: list[Hit]) -> tuple[str, str | None] | None:
    named = remark.people_in(range(len(remark.tokens)))
    for hit in hits:
        if hit.concept == "reported" and (maker := _maker(remark, hit)) and maker != remark.speaker:
            after = remark.mention_at.get(hit.stop) or remark.mention_at.get(hit.stop + 1)
            is_recipient = after and after.how != "pronoun" and after.person_id != maker
            return maker, after.person_id if after and is_recipient else remark.speaker
    in_words = any(hit.concept in ("vow", "reported") for hit in hits)
    if remark.is_journal:
        if named and not in_words and (maker := _foreteller(remark, hits)):
            return maker, remark.speaker
        return (remark.speaker, named[0] if named else None) if named or in_words else None
    addressed = (it.person_id for it in remark.mentions if it.how == "address" and it.person_id != remark.speaker)
    return remark.speaker, remark.listener or next(addressed, None)


def _maker(remark: Remark, verb: Hit) -> str | None:
    if subject := remark.subject_before(verb.first, verb.language):
        return subject.person_id
    clause = remark.clause(verb.first)
    if remark.kinds_in(range(clause.start, verb.stop + 1), verb.language) & {"i"}:
        return remark.speaker
    # The verb comes first, or last: "وعدني كريم", "Jan hat mir das Geld versprochen".
    people = remark.people_in(clause)
    is_diary_style = verb.first == remark.sentence(verb.first).start and verb.language in ("en", "fr")
    return people[0] if people and not is_diary_style else None


def _foreteller(remark: Remark, hits: list[Hit]) -> str | None:
    """Whoever else a journal says will do something."""
    subjects = (remark.subject_before(hit.first, hit.language) for hit in hits if hit.concept == "will")
    first = remark.mention_at.get(0)
    maker = next((subject.person_id for subject in subjects if subject), first.person_id if first else None)
    return maker if maker != remark.speaker else None
