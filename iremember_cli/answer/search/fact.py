"""Any other question: the closest memories, or a plain "nothing relevant"."""

from collections.abc import Sequence

from iremember_cli.answer.query import Query
from iremember_cli.answer.question.parse import Question
from iremember_cli.answer.question.referent import named
from iremember_cli.answer.result import Answer, Named
from iremember_cli.answer.search.hybrid import Found, find
from iremember_cli.answer.session import Session
from iremember_cli.profiles.period import ALWAYS, Period
from iremember_cli.store import timelines

_CONVINCING_MEANING = 0.5
_RELEVANT_MEANING = 0.36
_RELEVANT_WITH_A_CLUE = 0.25  # when the person, the date or a word fits too
_RELEVANT_WORDS = 0.5  # their share
_LASTING = {"home", "work", "study"}
_RELATIONS = {"home": ("lives_in",), "work": ("works_at", "works_as")}


def answer_fact(session: Session, query: Query) -> Answer:
    question, people = query.question, _people(session, query)
    period = _period(query)
    say, ids = question.say, {person.id for person in people}
    found, by_meaning = find(session, question, ids, period)
    found = _one_a_message(_within_options(session, found))
    answer = Answer("fact", say("fact.found"), route="vector", period=period)
    stated = _from_profile(session, question, people[0], period) if question.topics and len(people) == 1 else {}
    if stated or any(map(_is_relevant, found[:10])):
        ranked = [one.place.id for one in found]
        answer.citations = session.cite([*ranked[:1], *stated, *ranked])
        answer.lines = [line + answer.marks([id_]) for id_, line in stated.items() if answer.marks([id_])]
        if not stated and not any(map(_is_convincing, found[:3])):
            answer.headline = say("fact.doubtful")
        elif query.intent == "who_did" and found and all(reference.people for reference in question.references):
            _name_somebody(session, question, answer, found[0], ids)
    else:
        answer.headline = say("fact.nothing")
        if len(people) == 1:
            _fall_back_to_graph(session, question, answer, people[0])
    if answer.period:
        answer.notes.append(say("period.understood", period=say.period(answer.period)))
    if not by_meaning:
        answer.notes.append(say("fact.words_only"))
    if len(query.people) > 1:
        answer.candidates = query.people
        answer.notes.append(say("person.several", words=query.person_words, names=say.either(query.people)))
    elif session.options.person and not query.people:
        answer.notes.append(say("person.unknown", words=query.person_words))
    return answer


def _people(session: Session, query: Query) -> list[Named]:
    """Everyone whom the question names, unless an option or a follow-up put someone in their place."""
    references = query.question.references
    if query.referent and query.referent not in references:
        return query.people
    return list(
        dict.fromkeys(it for one in references for it in (*one.people, *one.partly, *filter(None, [one.doubtful])))
    )


def _period(query: Query) -> Period | None:
    """The days to search. "Where does she work these days?" asks what still holds, whenever it was written."""
    if not query.when or (query.when.vague and not _LASTING.isdisjoint(query.question.topics)):
        return None
    return query.when.period


def _within_options(session: Session, found: list[Found]) -> list[Found]:
    """A date in the question is a hint, but --since and --until are limits."""
    since, until = session.options.since, session.options.until
    if not since and not until:
        return found
    first, last = Period(since or ALWAYS.first, until or ALWAYS.last).bounds
    return [one for one in found if one.place.at and first <= one.place.at <= last]


def _one_a_message(found: Sequence[Found]) -> list[Found]:
    """The best part of each chat message. Journal sentences stand alone."""
    best: dict[tuple[int, int], Found] = {}
    for one in found:
        best.setdefault((one.place.message_id, 0 if one.place.in_chat else one.place.id), one)
    return list(best.values())


def _is_relevant(one: Found) -> bool:
    signals = one.signals
    clue = signals.by_person or signals.about_person or signals.near_date or signals.words
    needed = _RELEVANT_WITH_A_CLUE if clue else _RELEVANT_MEANING
    return signals.meaning >= needed or one.share_of_words >= _RELEVANT_WORDS


def _is_convincing(one: Found) -> bool:
    return one.signals.meaning >= _CONVINCING_MEANING or one.share_of_words >= _RELEVANT_WORDS


def _from_profile(session: Session, question: Question, person: Named, period: Period | None) -> dict[int, str]:
    """Where the graph says they live or work, by the memory that says so."""
    from iremember_cli.profiles.graph import facts_of

    if session.options.since or session.options.until or any(reference.partly for reference in question.references):
        return {}
    today = session.options.today
    period = period or Period(today, today)
    wanted = [relation for topic in question.topics for relation in _RELATIONS.get(topic, ())]
    with session.step("walk the graph"):
        edges = [edge for edge in facts_of(session.db, person.id) if edge.relation in wanted and edge.overlaps(period)]
    return {
        edge.memory_ids[0]: f"{person.name} · {question.say(f'profile.{edge.relation}', list=edge.value)}"
        for edge in edges[-2:]
    }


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
