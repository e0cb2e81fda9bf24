"""From a parsed question to a query, with what the options and the question before it add."""

from dataclasses import replace
from datetime import date
from typing import get_args

from iremember_cli.answer.query import Query
from iremember_cli.answer.question.doubtful_people import with_likeliest
from iremember_cli.answer.question.intent import Contact, Count, Intent, Ranking, Why, intent_of
from iremember_cli.answer.question.parse import Question
from iremember_cli.answer.question.period import When, days_ahead
from iremember_cli.answer.question.referent import Referent, look_up, named
from iremember_cli.answer.routes import ROUTES
from iremember_cli.answer.search.terms import terms_of
from iremember_cli.answer.session import Session
from iremember_cli.lang.phrases import phrasebook
from iremember_cli.profiles.period import Period, add_days
from iremember_cli.store import search
from iremember_cli.store.people import OWNER

# A question with unusual words is searched for, unless the model is this sure. One fact would ignore those words.
_SURE, _SURE_OF_ONE_FACT = 0.75, 0.9
_ONE_FACT = ("who", "birthday", "birthdays", "last_seen", "first_met", *get_args(Contact), *get_args(Count))
_ABOUT_THE_RELATIONSHIP = ("trend", *get_args(Why))


def resolve(session: Session, question: Question) -> Query:
    options, referents = session.options, question.others
    words = question.words(referents[0].span) if referents and referents[0].span else ""
    if options.person:
        words, by_id = options.person, named(session, options.person)
        given = Referent(range(0), by_id or look_up(session, words))
        referents = [given if by_id else with_likeliest(session, given)]
        if intent_of(question.label) in get_args(Ranking):  # it settles the name that fits several people
            referents += [it for it in question.others if len(it.people) == 1]
    query = Query(
        _intent(session, question, referents), [], question.when, question, next(iter(referents), None), words
    )
    if question.asks("own") and query.intent == "birthday" and not referents:
        referents = [Referent(range(0), named(session, OWNER))]
    several = query.intent in get_args(Ranking)
    people = [person for referent in (referents if several else referents[:1]) for person in referent.people]
    query = replace(query, people=list(dict.fromkeys(people)))
    if several and (shared := next((it for it in referents if len(it.people) > 1 and not it.role and it.span), None)):
        query = replace(query, referent=shared, person_words=question.words(shared.span))
    if options.previous and not options.intent and not options.search:
        query = _continued(query, options.previous)
    return _dated(session, query)


def _intent(session: Session, question: Question, referents: list[Referent]) -> Intent:
    """The model's reading, unless the people named rule it out."""
    if session.options.intent or session.options.search:
        return session.options.intent or "fact"
    intent, named_people = intent_of(question.label), len({tuple(it.people) for it in referents})
    otherwise: Intent = "who_did" if ROUTES[intent].kind == "who" else "fact"
    if question.unusual and referents and referents[0].is_pronoun and not referents[0].people:
        return otherwise
    if question.label.startswith("followup"):
        return "fact" if question.unusual else "recap" if question.when and not referents else intent
    # Whoever names the owner asks as an outsider would, and about anything.
    if question.unusual and any(it.is_owner for it in question.references):
        return otherwise
    if question.unusual and question.chance < (_SURE_OF_ONE_FACT if intent in _ONE_FACT else _SURE):
        return otherwise
    if intent in get_args(Ranking):
        # "Who does Sam see most?" is not about the owner's life, but "which of my sisters" is.
        if named_people != 1 or (referents[0].role and len(referents[0].people) > 1):
            return intent
        return "trend" if intent in ("better", "worse") else "who_did"
    if intent == "recap" and referents and referents[0].people and question.chance < _SURE_OF_ONE_FACT:
        return "fact"
    if question.asks("own") and not referents:
        return intent
    if intent == "birthday" and not referents and not question.references and not question.unusual:
        return intent if session.options.previous else "birthdays"
    if intent == "who" and not question.asks("is") and not any(it.by_verb for it in referents):
        return "who_did"
    if ROUTES[intent].about_one_person and named_people != 1:
        # "Is it any better?" lacks a person, but "is the printer any better?" and "how old is <owner>?" do not.
        is_bare = not question.unusual and (question.chance >= _SURE_OF_ONE_FACT or session.options.previous)
        return intent if is_bare and not question.references else otherwise
    return intent


def _continued(query: Query, previous: Query) -> Query:
    """ "Why?", "and with Sam?" and "and before the summer?" keep whatever they do not say."""
    question = query.question
    is_follow_up = question.label.startswith("followup") and query.intent != "fact"
    carried = not query.referent and (is_follow_up or ROUTES[query.intent].about_one_person)
    if carried:
        query = replace(query, people=previous.people, referent=previous.referent, person_words=previous.person_words)
    same_person = carried or bool(query.referent and query.referent.is_pronoun)
    if (
        not query.when
        and not question.event
        and (is_follow_up or (same_person and query.intent in _ABOUT_THE_RELATIONSHIP))
    ):
        query = replace(query, when=_beside(question, previous.when) if question.period_words else previous.when)
    if not is_follow_up or question.asks("why"):
        return query
    intent = previous.intent
    if intent in get_args(Ranking) and not carried:
        intent = "trend"
    # The earlier words still say what to search for.
    return replace(query, intent=intent, question=question if question.event else previous.question)


def _beside(question: Question, when: When | None) -> When | None:
    """For "and before that?" and "and since?"."""
    joins = {hit.concept for hit in phrasebook("periods").find(question.tokens)}
    if when and "before" in joins and when.period.first > date.min:
        return When(Period(last=add_days(when.period.first, -1)), frozenset())
    if when and joins & {"after", "since"}:
        return When(Period(add_days(when.period.last, 1)), frozenset(), ongoing=True)
    return None


def _dated(session: Session, query: Query) -> Query:
    question, today = query.question, session.options.today
    if session.options.since or session.options.until:
        return query
    if query.intent in ("agenda", "birthdays"):
        return replace(query, when=days_ahead(question.text, today))
    if question.asks("meeting"):  # "I'm seeing Sam on Friday" asks how things stand now
        return replace(query, when=None)
    if query.when and query.when.period.last == date.max:
        first = min(query.when.period.first, today)
        return replace(query, when=replace(query.when, period=Period(first, today)))
    if not query.when and question.event and query.intent not in ("fact", "who_did"):
        when, note = _since_event(session, query)
        return replace(query, when=when, notes=(note,))
    return query


def _since_event(session: Session, query: Query) -> tuple[When | None, str]:
    """From the first memory that holds all the event's words: of this person if there is one, or else of anyone."""
    question, today = query.question, session.options.today
    terms = terms_of(session.db, question, [index for index in question.content if index in question.event])
    found = set.intersection(*(term.memories for term in terms)) if terms else set()
    theirs = found & search.involving(session.db, query.person.id) if query.person else set()
    places = search.places(session.db, theirs or found).values()
    dated = [(place.at[:10], place.id) for place in places if place.at and place.at[:10] < today.isoformat()]
    words = question.words(question.event)
    if not dated:
        return None, query.say("period.unread", words=words)
    day, id_ = min(dated)
    when = When(Period(date.fromisoformat(day), today), frozenset(), ongoing=True)
    return when, query.say("period.event", words=words, day=day, id=id_)
