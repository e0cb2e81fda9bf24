"""From a question to its answer: parse it, resolve it into a query, and follow the route of its intent.

A person who is unknown or ambiguous is reported as such, never guessed in silence.
"""

from dataclasses import replace
from typing import get_args

from iremember_cli import lang
from iremember_cli.answer.options import Options
from iremember_cli.answer.query import Query
from iremember_cli.answer.question.doubtful_people import WORTH_OFFERING, has_a_name
from iremember_cli.answer.question.intent import Ranking
from iremember_cli.answer.question.model import question_model
from iremember_cli.answer.question.parse import read_question
from iremember_cli.answer.question.referent import named
from iremember_cli.answer.resolve import resolve
from iremember_cli.answer.result import Answer, Named
from iremember_cli.answer.routes import ROUTES, follow_route
from iremember_cli.answer.session import Session
from iremember_cli.lang.phrases import phrasebook
from iremember_cli.profiles.citing import context_of
from iremember_cli.store import doubts, reading_progress
from iremember_cli.store.cipher import Connection

__all__ = ["Answer", "Options", "answer", "prepare"]

_PAIRS_SHOWN = 3
_WORTH_A_NOTE = 0.4  # the chance that two records are one person


def prepare() -> None:
    """Load the word lists and the question model, which needs no store."""
    for topic in ("questions", "periods", "deadlines"):
        phrasebook(topic)
    lang.load("answers")
    question_model()


def answer(db: Connection, question: str, options: Options | None = None) -> Answer:
    session = Session(db, options or Options())
    with session.step("read the question"):
        query = resolve(session, read_question(session, question))
    result = _respond(session, query)
    is_empty = not result.citations or result.verdict == "not_enough_evidence"
    if is_empty and result.kind in ("why", "agenda") and query.question.unusual and not result.candidates:
        # "What causes does she support?" only sounds like a why.
        searched = _respond(session, as_fact := replace(query, intent="fact"))
        query, result = (query, result) if searched.verdict else (as_fact, searched)
    result.notes[:0] = query.notes
    _say_who_was_meant(query, result)
    if about := result.person or query.person:
        result.subject = about.id
        _note_doubts(session, query, result, about)
    if progress := reading_progress.unfinished(db):
        result.notes.append(query.say("ingest.unfinished", done=progress[0], total=progress[1]))
        result.details["ingest"] = {"read": progress[0], "messages": progress[1]}
    with session.step("find the context"):
        result.contexts |= {it.id: context_of(db, it.id) for it in result.citations if it.id not in result.contexts}
    result.query, result.language, result.steps = query, query.say.language, session.steps
    result.understood = {
        "route": result.route,
        "intent": query.intent,
        "language": result.language,
        "person": [person.id for person in query.people],
        "period": result.period and f"{result.period.first} to {result.period.last}",
    }
    return result


def _respond(session: Session, query: Query) -> Answer:
    needs_one = ROUTES[query.intent].about_one_person or (query.intent == "commitments" and query.referent)
    if query.intent in ("agenda", "recap", *get_args(Ranking)) and query.referent:
        # One name that fits several people is no list of people to compare.
        needs_one = needs_one or (len(query.referent.people) > 1 and not query.referent.role)
        query = replace(query, people=query.referent.people) if needs_one else query
    # "Who are my neighbours?" may rightly have several answers.
    by_role = query.intent == "who" and query.referent and query.referent.role and not query.referent.doubtful
    if not needs_one or query.person or (by_role and query.people):
        return follow_route(session, query)
    from iremember_cli.answer import unclear_person

    return (unclear_person.answer_namesakes if query.people else unclear_person.answer_unknown)(session, query)


def _say_who_was_meant(query: Query, result: Answer) -> None:
    referent, person = query.referent, query.person
    if not referent or not person or query.intent in get_args(Ranking):
        return
    if referent.doubtful:
        assumed = query.say("person.assumed", words=query.person_words, name=person.name, percent=referent.percent)
        result.details["assumed"] = {"record": referent.doubtful._asdict(), "person": person._asdict()}
        result.preface = assumed
    elif referent.respelt and query.intent != "who":
        result.notes.append(query.say("who.is", words=query.person_words, name=person.name))


def _note_doubts(session: Session, query: Query, result: Answer, person: Named) -> None:
    pairs = doubts.queue(session.db, person.id, None)
    least = _WORTH_A_NOTE if has_a_name(session, person.id) else WORTH_OFFERING
    pairs = [pair for pair in pairs if pair.chance >= least][:_PAIRS_SHOWN]
    ids = [pair.second_id if pair.first_id == person.id else pair.first_id for pair in pairs]
    said = query.referent and query.referent.doubtful
    if others := [other for id_ in ids for other in named(session, id_) if other != said]:
        result.notes.append(query.say("person.pending", name=person.name, names=query.say.either(others)))
        result.details["pending"] = [other._asdict() for other in others]
