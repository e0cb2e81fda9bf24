"""Where one memory says that someone lives, works or studies, and the ties it says are over.

Invariant: a value that the privacy lists know is never a fact.
"""

from collections.abc import Iterator
from itertools import groupby

from iremember_cli.lang.phrases import Hit, phrasebook
from iremember_cli.lang.vocabulary import anywhere
from iremember_cli.profiles.statements.remark import Remark, Subject
from iremember_cli.reader import wordlists
from iremember_cli.store.claims import ROLE, Claim
from iremember_cli.text import fold

_LONGEST_VALUE = 4  # words
_LONGEST_JOB = 3
_LONGEST_NEWS = 30  # words
_NEAR = 4
_ROLES_ENDED_BY = {"leaves_work": ("manager", "colleague"), "leaves_home": ("housemate", "neighbour")}
_ENDS_A_VALUE = {"and", "as", "that", "who", "preposition", "adverb", "habit", "is", "auxiliary", "not", "i", "you"}


def may_state_fact(remark: Remark) -> bool:
    found = {(*hit.concept.partition(".")[::2], hit.language) for hit in remark.find("facts")}
    return any(
        topic in ("break_up", *_ROLES_ENDED_BY)
        or (part not in ("link", "place") and (topic, "link", language) in found)
        for topic, part, language in found
    )


def facts_in(remark: Remark) -> Iterator[Claim]:
    for _, in_clause in groupby(remark.find("facts"), lambda hit: remark.clause(hit.first)):
        yield from _in_clause(remark, list(in_clause))


def _in_clause(remark: Remark, hits: list[Hit]) -> Iterator[Claim]:
    for hit in hits:
        topic, _, part = hit.concept.partition(".")
        if part in ("link", "place") or remark.is_unreal(hit.first, hit.language):
            continue
        if topic == "break_up":
            yield from _break_up(remark, hit, sure=part == "sure")
        elif topic in _ROLES_ENDED_BY:
            yield from _leaving(remark, hit)
        elif claim := _fact(remark, hit, hits):
            yield claim


def _fact(remark: Remark, verb: Hit, hits: list[Hit]) -> Claim | None:
    topic, _, part = verb.concept.partition(".")
    language, clause = verb.language, remark.clause(verb.first)
    links = [hit for hit in hits if hit.concept == f"{topic}.link" and hit.language == language]
    if part == "last":  # ist nach Berlin gezogen
        link = next((hit for hit in reversed(links) if hit.stop < verb.first), None)
    else:
        link = next((hit for hit in links if hit.first >= verb.stop and _only_small(remark, verb, hit)), None)
    if not link:
        return None
    subject = _subject(remark, verb, min(verb.first, link.first))
    value = _value(remark, link.stop, language, topic, hits, verb.first if part == "last" else clause.stop)
    if not subject or not value or any(wordlists.sensitivity(value)):
        return None
    denied = "not" in subject.between | remark.kinds_in(range(verb.stop, link.first), language)
    return Claim(subject.person_id, topic, fold(value), value, ended=denied, firm=not denied)


def _only_small(remark: Remark, verb: Hit, link: Hit) -> bool:
    """Whether nothing but a subject, adverbs and a short "with her family" stands between them."""
    for index in range(verb.stop, link.first):
        kinds = remark.kinds(index, verb.language)
        if "with" in kinds:
            return link.first - index <= _NEAR
        if index not in remark.mention_at and not kinds & {"adverb", "habit", "not", "i", "you"}:
            return False
    return True


def _subject(remark: Remark, verb: Hit, index: int) -> Subject | None:
    before = remark.subject_before(index, verb.language)
    if before and "understood" in before.between:
        return None
    if before and "carried" not in before.between:
        return before
    after = remark.subject_after(verb.stop, verb.language)
    denied = remark.kinds(index - 1, verb.language) & {"not"}
    if after and "pause" not in after.between:
        return after._replace(between=after.between | denied)
    if verb.concept.endswith(".mine"):
        return Subject(remark.speaker, denied, index)
    return before


def _value(remark: Remark, first: int, language: str, topic: str, hits: list[Hit], limit: int) -> str | None:
    """A proper name, a listed kind of place, or a job."""
    start = first
    while "article" in remark.kinds(start, language):
        start += 1
    stop = start
    while stop < min(limit, start + _LONGEST_VALUE) and stop not in remark.mention_at:
        hyphenated = remark.text[remark.tokens[stop].start - 1] == "-"
        if not hyphenated and (remark.kinds(stop, language) & _ENDS_A_VALUE or _is_time(remark, stop, language)):
            break
        stop += 1
    if stop == start:
        return None
    if topic == "works_as":
        return remark.written(start, stop) if stop - start <= _LONGEST_JOB else None
    words = [remark.written(index, index + 1) for index in range(start, stop)]
    is_place = any(hit.concept == f"{topic}.place" and start <= hit.first < stop for hit in hits)
    if is_place:
        return remark.written(first, stop)
    if words[0].islower() and start == first and fold(words[0]) in anywhere("places_and_brands"):
        return words[0]
    if words[0].islower() or words[0].isdigit() or (language == "de" and start > first):
        return None
    if words[0][0].isupper():
        stop = start + max(place for place, word in enumerate(words, 1) if not word.islower() and _joins(words[:place]))
    return remark.written(start, stop)


def _joins(words: list[str]) -> bool:
    """Only particles may stand inside a name: Aix-en-Provence, Bank of Cyprus."""
    return all(not word.islower() or len(word) <= 3 for word in words)


def _is_time(remark: Remark, index: int, language: str) -> bool:
    hits = phrasebook("periods").find(remark.tokens[index : index + 1], (language,))
    return any(hit.concept not in ("glue", "from", "to", "during", "weak") for hit in hits)


def _leaving(remark: Remark, hit: Hit) -> Iterator[Claim]:
    subject = _subject(remark, hit, hit.first)
    topic = hit.concept.partition(".")[0]
    if not subject or "not" in subject.between:
        return
    if topic == "leaves_work":
        yield Claim(subject.person_id, "works_at", "", ended=True, firm=False)
    if subject.person_id != remark.speaker:
        for role in _ROLES_ENDED_BY[topic]:
            yield Claim(subject.person_id, ROLE, role, of_person_id=remark.speaker, ended=True, firm=False)


def _break_up(remark: Remark, verb: Hit, *, sure: bool) -> Iterator[Claim]:
    """Only "Sam and I broke up" shows that two people were partners; vaguer words end a tie that is known."""
    language, clause = verb.language, remark.clause(verb.first)
    around = remark.kinds_in(range(max(clause.start, verb.first - _NEAR), verb.stop + 1), language)
    if "not" in remark.kinds_in(range(max(clause.start, verb.first - _NEAR), verb.first), language):
        return
    # In the middle of a long account, what breaks up is a meeting.
    after = 0 if "and" in remark.kinds(verb.stop, language) else 2
    beside = remark.people_in(range(max(clause.start, verb.first - 2 * _NEAR), verb.stop + after))
    sure = sure and bool(beside) and len(remark.sentence(verb.first)) <= _LONGEST_NEWS
    named = remark.people_in(clause) or remark.people_in(remark.sentence(verb.first))
    subject = remark.subject_before(verb.first, language)
    is_ours = "and_i" in around or bool(subject and subject.person_id == remark.speaker)
    is_object = bool(remark.people_in(range(verb.stop, verb.stop + 2))) and not subject  # the break-up with Sam
    if len(named) == 2 and not is_ours:
        yield Claim(named[0], ROLE, "partner", of_person_id=named[1], ended=True, firm=False)
    elif len(named) == 1 and (is_ours or is_object):
        is_ours = is_ours or (remark.is_journal and verb.first == clause.start)  # "Broke up with Sam."
        yield Claim(named[0], ROLE, "partner", of_person_id=remark.speaker, ended=True, firm=sure and is_ours)
