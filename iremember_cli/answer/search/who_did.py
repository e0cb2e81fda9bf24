"""The person that a search for "who did…?" points to."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import partial
from math import log
from typing import NamedTuple

from iremember_cli.answer import fitted
from iremember_cli.answer.query import Query
from iremember_cli.answer.question.doubtful_people import has_a_name, with_likeliest
from iremember_cli.answer.question.referent import Referent, named
from iremember_cli.answer.result import Answer
from iremember_cli.answer.search.answered import model_for, shares, signs_of
from iremember_cli.answer.search.hybrid import Found
from iremember_cli.answer.session import Session
from iremember_cli.store.people import OWNER

SURE_ENOUGH = 0.5
_SECOND_PLACE, _LISTENER = 0.3, 0.6  # of the vote for whom a memory names first, or else for its writer


class Suspect(NamedTuple):
    person_id: str
    memory_id: int  # the one that points to them most
    signs: dict[str, float]


def likely_suspect(session: Session, query: Query, found: Sequence[Found], asked: Collection[str]) -> Suspect | None:
    """In doubt, nobody."""
    suspect = chief_suspect(found, asked, partial(has_a_name, session), asks_who_is=query.question.asks("is"))
    return suspect if suspect and fitted.chance(model_for("who", found), suspect.signs) >= SURE_ENOUGH else None


def name_somebody(session: Session, query: Query, answer: Answer, suspect: Suspect) -> None:
    if not (people := named(session, suspect.person_id)):
        return
    likeliest = with_likeliest(session, Referent(range(0), people))
    if likeliest.doubtful and len(likeliest.people) == 1:
        words, people = people[0].name, likeliest.people
        answer.preface = query.say("person.assumed", words=words, name=people[0].name, percent=likeliest.percent)
    answer.kind, answer.person = "who", people[0]
    answer.citations = session.cite([suspect.memory_id, *(memory.id for memory in answer.citations)])
    answer.headline = query.say("who.closest", name=answer.person.name)


def chief_suspect(
    found: Sequence[Found], asked: Collection[str], is_named: Callable[[str], bool], *, asks_who_is: bool
) -> Suspect | None:
    """Each memory gives its chance of being the answer to the people that it points to."""
    votes: dict[str, dict[int, float]] = defaultdict(dict)  # by person, then by memory
    for one, share in zip(found, shares(found), strict=False):
        spoken_of = sorted(
            (it for it in one.people if it != OWNER and it not in asked), key=lambda it: not is_named(it)
        )
        weights = {id_: _SECOND_PLACE if index else 1.0 for index, id_ in enumerate(spoken_of)}
        other = one.place.partner if one.place.speaker == OWNER else one.place.speaker
        # Whoever uses a nickname is not the one that it names.
        if other and other not in asked and not (asks_who_is and other == one.place.speaker):
            weights.setdefault(other, _SECOND_PLACE if spoken_of else 1 if other == one.place.speaker else _LISTENER)
        for id_, weight in weights.items():
            votes[id_][one.place.id] = share * weight
    if not votes:
        return None
    totals = {id_: sum(theirs.values()) for id_, theirs in votes.items()}
    best = max(totals, key=totals.__getitem__)
    signs = {"votes": log(totals[best]), "share_of_votes": totals[best] / sum(totals.values())}
    return Suspect(best, max(votes[best], key=votes[best].__getitem__), signs_of(found, bool(asked)) | signs)
