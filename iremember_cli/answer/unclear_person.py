"""The answer when the words for the person fit several people, or nobody."""

from collections.abc import Sequence
from dataclasses import replace

from iremember_cli.answer.query import Query
from iremember_cli.answer.question.named_people import suggestions
from iremember_cli.answer.result import Answer, Named
from iremember_cli.answer.routes import ROUTES, follow_route
from iremember_cli.answer.search.terms import terms_of
from iremember_cli.answer.session import Session
from iremember_cli.profiles.contact import last_contact
from iremember_cli.profiles.edges import Edge
from iremember_cli.profiles.graph import ties_of
from iremember_cli.profiles.relation import relation_to_owner
from iremember_cli.store.people import OWNER

_MOST_ANSWERED = 4  # namesakes who each get the first sentence of their own answer


def answer_namesakes(session: Session, query: Query) -> Answer:
    """A numbered line each, so that a number can choose between them."""
    say = query.say
    headline = say("person.ambiguous", words=query.person_words, names=say.either(query.people))
    answer = _undecided(query, headline)
    answer.candidates, answer.verdict = query.people, "ambiguous_person"
    ties = ties_of(session.db, OWNER)
    answer.lines = [f"{number}. {_line(session, query, it, ties)}" for number, it in enumerate(query.people, 1)]
    return answer


def answer_unknown(session: Session, query: Query) -> Answer:
    say, referent = query.say, query.referent
    if not referent or referent.is_pronoun:
        return _undecided(query, say("person.unnamed"))
    answer = _undecided(query, say("person.unknown", words=query.person_words))
    if (query.intent != "trend" or query.question.unusual) and referent.span and _is_written(session, query):
        # "Tell me about Lisbon" names no person, but the text may answer it.
        searched = follow_route(session, replace(query, intent="who_did" if query.intent == "who" else "fact"))
        if searched.citations:
            return searched
    if near := [] if referent.role else referent.partly or suggestions(session, query.person_words):
        answer.candidates = near
        answer.lines.append(say("person.suggestion", names=say.either(near)))
    return answer


def _undecided(query: Query, headline: str) -> Answer:
    period = query.when.period if query.when else None
    return Answer(ROUTES[query.intent].kind, headline, period=period, verdict="unknown_person")


def _line(session: Session, query: Query, person: Named, owner_ties: Sequence[Edge]) -> str:
    say, label = query.say, f"{person.name} ({person.id})"
    relation = relation_to_owner(session.db, person.id, owner_ties)
    if relation and say.knows(key := f"relation.{relation.relation}"):
        label += f", {say(key)}"
    if ROUTES[query.intent].kind in ("trend", "fact") and len(query.people) <= _MOST_ANSWERED:
        return f"{label}: {follow_route(session, replace(query, people=[person])).headline}"
    contact = last_contact(session.db, person.id)
    return f"{label}: {say('ranking.last', day=contact.day)}" if contact else label


def _is_written(session: Session, query: Query) -> bool:
    """Whether any memory holds the words that were taken for a person."""
    assert query.referent
    if query.referent.role and (query.referent.partly or query.intent == "who"):  # it may be worded otherwise
        return True
    telling = [index for index in query.referent.span if index in query.question.content]
    return all(term.memories for term in terms_of(session.db, query.question, telling))
