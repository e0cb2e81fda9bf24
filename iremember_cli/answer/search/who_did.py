"""The person that a search for "who did…?" points to."""

from collections.abc import Sequence
from math import exp

from iremember_cli.answer.query import Query
from iremember_cli.answer.question.doubtful_people import has_a_name, with_likeliest
from iremember_cli.answer.question.referent import Referent, named
from iremember_cli.answer.result import Answer
from iremember_cli.answer.search.answered import chance_answered
from iremember_cli.answer.search.hybrid import Found
from iremember_cli.answer.session import Session
from iremember_cli.store.people import OWNER

_VOTERS = 5
_SURE_ENOUGH, _SURE_OF_A_CHAT = 0.4, 0.6  # that a memory answers the question, for its person to be named
_MAJORITY = 0.55
_BY_CHAT, _BY_LATER_NAME = 0.7, 0.35  # of the vote of a memory that names them first


def name_somebody(session: Session, query: Query, answer: Answer, found: Sequence[Found], asked: set[str]) -> None:
    """Each memory that answers the question by itself votes for whom it speaks of. In doubt, nobody is named."""
    votes: dict[str, float] = {}
    shown_by: dict[str, int] = {}
    for one in found[:_VOTERS]:
        if (chance := chance_answered([one], bool(asked), by_meaning=bool(one.signals.meaning))) >= _SURE_ENOUGH:
            for person_id, share in _suspects(session, query, one, {*asked, OWNER}, chance).items():
                votes[person_id] = votes.get(person_id, 0) + share * exp(one.score - found[0].score)
                shown_by.setdefault(person_id, one.place.id)
    best = max(votes, key=votes.__getitem__, default=None)
    if not best or votes[best] < max(_MAJORITY * sum(votes.values()), _BY_LATER_NAME / 2):
        return
    if not (people := named(session, best)):
        return
    likeliest = with_likeliest(session, Referent(range(0), people))
    if likeliest.doubtful and len(likeliest.people) == 1:
        words, people = people[0].name, likeliest.people
        answer.preface = query.say("person.assumed", words=words, name=people[0].name, percent=likeliest.percent)
    answer.kind, answer.person = "who", people[0]
    answer.citations = session.cite([shown_by[best], *(memory.id for memory in answer.citations)])
    answer.headline = query.say("who.closest", name=answer.person.name)


def _suspects(session: Session, query: Query, one: Found, asked: set[str], chance: float) -> dict[str, float]:
    """Those it speaks of, or else the other party of its chat."""
    place = one.place
    spoken_of = [id_ for id_ in one.people if id_ not in asked]
    if by_name := [id_ for id_ in spoken_of if has_a_name(session, id_)]:
        return {id_: _BY_LATER_NAME if index else 1 for index, id_ in enumerate(by_name)}
    if query.question.asks("is"):  # whoever uses a nickname is not the one that it names
        return {}
    if spoken_of:
        return {spoken_of[0]: 1}
    other = place.partner if place.speaker == OWNER else place.speaker
    return {other: _BY_CHAT} if place.in_chat and other and other not in asked and chance >= _SURE_OF_A_CHAT else {}
