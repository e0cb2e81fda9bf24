"""From a question to its answer. Relational questions go to the graph first and the others to search, and each falls
back on the other. A person who is unknown or ambiguous is reported as such, never guessed."""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import NamedTuple, get_args

from iremember_cli import lang
from iremember_cli.answer.options import Options
from iremember_cli.answer.query import Query
from iremember_cli.answer.question import named_people
from iremember_cli.answer.question.intent import Intent, Ranking, Why, intent_of
from iremember_cli.answer.question.parse import Question, read_question
from iremember_cli.answer.question.referent import look_up, named
from iremember_cli.answer.result import Answer, Kind, Named
from iremember_cli.answer.search.terms import terms_of
from iremember_cli.answer.session import Session
from iremember_cli.lang.phrases import phrasebook
from iremember_cli.profiles.citing import context_of
from iremember_cli.store import doubts, reading_progress
from iremember_cli.store.cipher import Connection

__all__ = ["Answer", "Options", "answer", "prepare"]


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
    "contact": Route("fact", "last_contact:answer_contact", about_one_person=True),
    "commitments": Route("commitments", "promises:answer_commitments"),
    "fact": Route("fact", "search.fact:answer_fact"),
    **dict.fromkeys(get_args(Ranking), Route("who", "ranking:answer_ranking")),
}
_PAIRS_SHOWN = 3


@dataclass(frozen=True, slots=True)
class _Subject:
    """Whom the question is about, and the words that say so."""

    words: str
    people: list[Named]
    partly: list[Named]


def prepare() -> None:
    """Load the word lists, which needs no store."""
    for topic in ("questions", "periods"):
        phrasebook(topic)
    lang.load("answers")


def answer(db: Connection, question: str, options: Options | None = None) -> Answer:
    session = Session(db, options or Options())
    with session.step("read the question"):
        read = read_question(session, question)
        subject = _subject(session, read)
    intent = intent_of(session, read, person_given=subject is not None)
    result = _route(session, read, intent, subject)
    about = result.person or (subject.people[0] if subject and len(subject.people) == 1 else None)
    if about:
        result.subject = about.id
        _note_doubts(session, read, result, about)
    if progress := reading_progress.unfinished(db):
        result.notes.append(read.say("ingest.unfinished", done=progress[0], total=progress[1]))
        result.details["ingest"] = {"read": progress[0], "messages": progress[1]}
    with session.step("find the context"):
        result.contexts |= {it.id: context_of(db, it.id) for it in result.citations if it.id not in result.contexts}
    result.language, result.steps = read.say.language, session.steps
    result.understood = {
        "route": result.route,
        "intent": intent,
        "language": result.language,
        "person": [person.id for person in subject.people] if subject else [],
        "period": result.period and f"{result.period.first} to {result.period.last}",
    }
    return result


def _subject(session: Session, question: Question) -> _Subject | None:
    options = session.options
    if options.person:
        return _Subject(options.person, named(session, options.person) or look_up(session, options.person), [])
    for reference in question.others:
        if reference.span.start not in question.event:
            return _Subject(question.words(reference.span), reference.people, reference.partly)
    if question.has("pronoun") and not question.references:
        return _Subject("", named(session, options.previous_person) if options.previous_person else [], [])
    return None


def _route(session: Session, question: Question, intent: Intent, subject: _Subject | None) -> Answer:
    if intent == "fact":
        return _search(session, question, subject)
    if not subject and not ROUTES[intent].about_one_person:
        return _call(session, Query(intent, [], question.when, question))
    subject = subject or _Subject("", [], [])
    by_role = intent == "who" and not session.options.person and any(r.role for r in question.others)
    if not subject.people or (len(subject.people) > 1 and not by_role):
        return _no_single_person(session, question, intent, subject)
    result = _call(session, Query(intent, subject.people[:1], question.when, question))
    if intent == "commitments" and not result.citations:
        searched = _search(session, question, subject)
        result.citations = searched.citations
        result.lines += [searched.headline] if searched.citations else []
    if any(reference.respelt for reference in question.others) and intent != "who" and not session.options.person:
        result.notes.append(question.say("who.is", words=subject.words, name=subject.people[0].name))
    return result


def _call(session: Session, query: Query) -> Answer:
    route = ROUTES[query.intent]
    function: Callable[..., Answer] = resolve_name(f"{__package__}.{route.function}")
    return function(session, query, query.person) if route.about_one_person else function(session, query)


def _search(session: Session, question: Question, subject: _Subject | None) -> Answer:
    people = [person for reference in question.references for person in (*reference.people, *reference.partly)]
    if subject and (session.options.person or not question.references):
        people = subject.people
    result = _call(session, Query("fact", list(dict.fromkeys(people)), question.when, question))
    if subject and len(subject.people) > 1:
        result.candidates = subject.people
        result.notes.append(
            question.say("person.several", words=subject.words, names=question.say.either(subject.people))
        )
    elif subject and not subject.people and session.options.person:
        result.notes.append(question.say("person.unknown", words=subject.words))
    return result


def _no_single_person(session: Session, question: Question, intent: Intent, subject: _Subject) -> Answer:
    say, kind = question.say, ROUTES[intent].kind
    period = question.when.period if question.when else None
    if subject.people:
        headline = say("person.ambiguous", words=subject.words, names=say.either(subject.people))
        return Answer(kind, headline, candidates=subject.people, period=period, verdict="ambiguous_person")
    if not subject.words:
        return Answer(kind, say("person.unnamed"), period=period, verdict="unknown_person")
    by_role = any(reference.role for reference in question.others) and not session.options.person
    near = [] if by_role else subject.partly or named_people.suggestions(session, subject.words)
    result = Answer(kind, say("person.unknown", words=subject.words), period=period, verdict="unknown_person")
    if intent != "trend" and not session.options.person and _is_written(session, question):
        # "Tell me about Lisbon" names no person, but the text may answer it.
        searched = _search(session, question, subject)
        result = searched if searched.citations else result
    if near and not result.citations:
        result.candidates = near
        result.lines.append(say("person.suggestion", names=say.either(near)))
    return result


def _is_written(session: Session, question: Question) -> bool:
    """Whether any memory holds the words that were taken for a person."""
    reference = question.others[0]
    if reference.role and reference.partly:  # the holder is known, and the role may be worded otherwise
        return True
    return all(term.memories for term in terms_of(session.db, question, reference.span))


def _note_doubts(session: Session, question: Question, result: Answer, person: Named) -> None:
    pairs = doubts.queue(session.db, person.id, _PAIRS_SHOWN)
    ids = [pair.second_id if pair.first_id == person.id else pair.first_id for pair in pairs]
    if others := [other for id_ in ids for other in named(session, id_)]:
        result.notes.append(question.say("person.pending", name=person.name, names=question.say.either(others)))
        result.details["pending"] = [other._asdict() for other in others]
