"""Which function answers each intent."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import NamedTuple, get_args

from iremember_cli.answer.query import Query
from iremember_cli.answer.question.intent import Contact, Count, Intent, Ranking, Why
from iremember_cli.answer.result import Answer, Kind
from iremember_cli.answer.session import Session


class Route(NamedTuple):
    """How an intent is answered. The function is imported when it is needed, so a trend does not pay for a search.

    It is called with (session, query), and with the one person meant as a third argument if `about_one_person`.
    """

    kind: Kind
    function: str  # module:name, under answer/
    about_one_person: bool = False


ROUTES: dict[Intent, Route] = {
    "trend": Route("trend", "trend.answering:answer_trend", about_one_person=True),
    **dict.fromkeys(get_args(Why), Route("why", "why:answer_why", about_one_person=True)),
    "brief": Route("profile", "brief:answer_brief", about_one_person=True),
    "recap": Route("recap", "recap:answer_recap"),
    "agenda": Route("agenda", "agenda:answer_agenda"),
    "who": Route("who", "about:answer_who", about_one_person=True),
    "who_did": Route("who", "search.fact:answer_fact"),
    "fact": Route("fact", "search.fact:answer_fact"),
    "commitments": Route("commitments", "promises:answer_commitments"),
    **dict.fromkeys(get_args(Contact), Route("fact", "last_contact:answer_contact", about_one_person=True)),
    "last_seen": Route("fact", "direct.meetings:answer_last_seen", about_one_person=True),
    "first_met": Route("fact", "direct.meetings:answer_first_met", about_one_person=True),
    **dict.fromkeys(get_args(Count), Route("fact", "direct.counts:answer_count", about_one_person=True)),
    "birthday": Route("fact", "direct.birthdays:answer_birthday", about_one_person=True),
    "birthdays": Route("agenda", "direct.birthdays:answer_birthdays"),
    **dict.fromkeys(get_args(Ranking), Route("who", "ranking:answer_ranking")),
    "help": Route("fact", "examples:answer_help"),
}


def follow_route(session: Session, query: Query) -> Answer:
    route = ROUTES[query.intent]
    function: Callable[..., Answer] = resolve_name(f"{__package__}.{route.function}")
    return function(session, query, query.people[0]) if route.about_one_person else function(session, query)
