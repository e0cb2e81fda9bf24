"""Any other question: the closest memories, or a plain "nothing relevant"."""

from collections.abc import Sequence

from iremember_cli.answer.intent import asks_who
from iremember_cli.answer.question import Question
from iremember_cli.answer.reference import named
from iremember_cli.answer.result import Answer, Named
from iremember_cli.answer.search import Found, Results, find
from iremember_cli.answer.session import Session
from iremember_cli.profiles.period import ALWAYS
from iremember_cli.store import timelines

_RELEVANT_MEANING = 0.35
_RELEVANT_WORDS = 0.3


def answer_fact(session: Session, question: Question, people: Sequence[Named]) -> Answer:
    say, ids = question.say, {person.id for person in people}
    results = find(session, question, ids)
    found = _within_options(session, results.found)
    answer = Answer("fact", say("fact.found"), route="vector", period=question.when.period if question.when else None)
    if not results.by_meaning:
        answer.notes.append(say("fact.words_only"))
    if _is_relevant(Results(found, results.by_meaning)):
        answer.citations = session.cite(one.place.id for one in _one_a_message(found))
        if asks_who(question):
            _name_somebody(session, question, answer, found[0], ids)
    else:
        answer.headline = say("fact.nothing")
        if len(people) == 1 and not question.content:
            _fall_back_to_graph(session, question, answer, people[0])
    if answer.period:
        answer.notes.insert(0, say("period.understood", period=say.period(answer.period)))
    return answer


def _within_options(session: Session, found: list[Found]) -> list[Found]:
    """A date in the question is a hint, but --since and --until are limits."""
    since, until = session.options.since, session.options.until
    if not since and not until:
        return found
    first, last = (since or ALWAYS.first).isoformat(), (until or ALWAYS.last).isoformat()
    return [one for one in found if one.place.at and first <= one.place.at[:10] <= last]


def _is_relevant(results: Results) -> bool:
    return any(
        one.signals.meaning >= _RELEVANT_MEANING or one.signals.words >= _RELEVANT_WORDS for one in results.found[:10]
    )


def _one_a_message(found: Sequence[Found]) -> list[Found]:
    """The best part of each chat message. Journal sentences stand alone."""
    best: dict[tuple[int, int], Found] = {}
    for one in found:
        best.setdefault((one.place.message_id, 0 if one.place.in_chat else one.place.id), one)
    return list(best.values())


def _name_somebody(session: Session, question: Question, answer: Answer, best: Found, asked: set[str]) -> None:
    """Only when the best memory speaks of exactly one person who is not already in the question."""
    others = best.people - asked - {"me"}
    if len(others) == 1 and (found := named(session, others.pop())):
        answer.kind, answer.person = "who", found[0]
        answer.headline = question.say("who.closest", name=answer.person.name)


def _fall_back_to_graph(session: Session, question: Question, answer: Answer, person: Named) -> None:
    with session.step("walk the graph"):
        latest = timelines.last_mentions(session.db, person.id, (answer.period or ALWAYS).bounds, session.options.limit)
        answer.citations = session.cite(row[0] for row in latest)
    if answer.citations:
        answer.route, answer.headline = "graph", question.say("fact.about", name=person.name)
