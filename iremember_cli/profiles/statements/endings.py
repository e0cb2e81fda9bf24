"""The ties and jobs that one memory says are over. The reader has no head for this; a word list does it."""

from collections.abc import Iterator

from iremember_cli.lang.phrases import Hit
from iremember_cli.profiles.statements.facts import is_current
from iremember_cli.profiles.statements.remark import Remark
from iremember_cli.store.claims import ROLE, Claim

_ROLES_ENDED_BY = {"leaves_work": ("manager", "colleague"), "leaves_home": ("housemate", "neighbour")}
_NEAR = 4  # words


def endings_in(remark: Remark, year: int | None) -> Iterator[Claim]:
    for verb in remark.find("endings"):
        is_denied = remark.has("not", max(remark.clause(verb.first).start, verb.first - _NEAR), verb.first)
        if not is_denied and not remark.is_question(verb.first) and is_current(remark, verb.first, year):
            yield from _leaving(remark, verb) if verb.concept in _ROLES_ENDED_BY else _break_up(remark, verb)


def _leaving(remark: Remark, verb: Hit) -> Iterator[Claim]:
    before, after = next(remark.subjects_before(verb.first), None), next(remark.subjects_after(verb.stop - 1), None)
    subject = before or (after if after and after.place == verb.stop else None)
    if not subject or not subject.person_id or verb.first - subject.place > _NEAR:
        return
    if verb.concept == "leaves_work":
        yield Claim(subject.person_id, "works_at", "", ended=True, firm=False)
    if subject.person_id != remark.speaker:
        for role in _ROLES_ENDED_BY[verb.concept]:
            yield Claim(subject.person_id, ROLE, role, of_person_id=remark.speaker, ended=True, firm=False)


def _break_up(remark: Remark, verb: Hit) -> Iterator[Claim]:
    """Only "Sam and I broke up" shows that two people were partners; vaguer words end a tie that is known.

    Meetings break up too, so it must be news of a life event, or name the other party: "the break-up with Sam".
    """
    sentence = remark.sentence(verb.first)
    around = range(max(sentence.start, verb.first - 2 * _NEAR), min(sentence.stop, verb.stop + _NEAR))
    named = remark.people_in(around)
    subject = next(remark.subjects_before(verb.first), None)
    has_object = bool(remark.people_in(range(verb.stop, min(remark.clause(verb.first).stop, verb.stop + 2))))
    has_object = has_object and not remark.has("and", verb.stop)
    if not has_object and "event" not in remark.tags:
        return
    is_ours = remark.has("and_i", max(sentence.start, verb.first - _NEAR), verb.stop + 1)
    is_ours |= subject.person_id == remark.speaker if subject else remark.is_journal and verb.first == sentence.start
    if len(named) == 2 and not is_ours:
        yield Claim(named[0], ROLE, "partner", of_person_id=named[1], ended=True, firm=False)
    elif len(named) == 1 and (is_ours or (has_object and not subject)):
        firm = is_ours and verb.concept == "break_up.sure"
        yield Claim(named[0], ROLE, "partner", of_person_id=remark.speaker, ended=True, firm=firm)
