"""What was promised, by or to one person or anybody."""

from dataclasses import replace

from iremember_cli.answer.query import Query
from iremember_cli.answer.result import Answer
from iremember_cli.answer.routes import follow_route
from iremember_cli.answer.session import Session
from iremember_cli.answer.wording import Wording
from iremember_cli.profiles.commitments import Commitment, commitments_of
from iremember_cli.store.people import OWNER

_SEARCHED = 3


def answer_commitments(session: Session, query: Query) -> Answer:
    person = query.person
    say, period = query.say, query.when.period if query.when else None
    with session.step("read the commitments"):
        found = commitments_of(session.db, person.id if person else None, session.options.today)
    found = [it for it in found if _is_asked_for(query, it)]
    headline = say("commitments.found", count=len(found), open=sum(it.status == "open" for it in found))
    answer = Answer("commitments", headline if found else say("commitments.none"), person=person, period=period)
    shown = found[: session.options.limit]
    answer.citations = session.cite((id_ for it in shown for id_ in it.memory_ids), 2 * session.options.limit)
    is_specific = query.question.unusual or "money" in query.question.topics
    searched = _add_search(session, query, answer) if is_specific else []
    answer.lines = [*(_describe(say, it) + answer.marks(it.memory_ids) for it in shown), *searched]
    answer.details["commitments"] = [it.to_json() for it in shown]
    if period:
        answer.notes.append(say("period.understood", period=say.period(period)))
    return answer


def _add_search(session: Session, query: Query, answer: Answer) -> list[str]:
    """The reader misses some promises, and "did he pay me back?" asks about one in particular, so that comes first."""
    searched = follow_route(session, replace(query, intent="fact"))
    if not answer.citations:
        answer.citations, answer.route, answer.verdict = searched.citations, searched.route, searched.verdict
        return [searched.headline] if searched.citations else []
    closest = [] if searched.verdict else searched.citations[:_SEARCHED]
    answer.citations = [*closest, *(memory for memory in answer.citations if memory not in closest)]
    return [searched.headline + answer.marks(memory.id for memory in closest)] if closest else []


def _is_asked_for(query: Query, it: Commitment) -> bool:
    """A period holds those made or due in it."""
    if query.when and not any(day in query.when.period for day in (it.day, it.due) if day):
        return False
    if (query.question.asks("overdue") and not it.overdue) or (query.question.asks("open") and it.status != "open"):
        return False
    if query.question.asks("mine"):
        return it.by == OWNER
    return it.by != OWNER if query.question.asks("theirs") else True


def _describe(say: Wording, it: Commitment) -> str:
    parties = ((it.by, it.by_name), (it.to, it.to_name))
    names = " → ".join(say("label.me") if id_ == OWNER else name for id_, name in parties if name)
    status = say(f"commitments.{'overdue' if it.overdue else it.status}")
    return f"{names}: {status}" + (f", {say('commitments.due', day=it.due)}" if it.due else "")
