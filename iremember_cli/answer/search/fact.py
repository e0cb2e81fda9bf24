"""Any other question: the closest memories, or that the text does not say."""

from collections.abc import Sequence

from iremember_cli.answer.query import Query
from iremember_cli.answer.question.referent import named
from iremember_cli.answer.result import Answer, Named
from iremember_cli.answer.search.answered import LIKELY_ANSWERED, chance_answered, worth_showing
from iremember_cli.answer.search.hybrid import Found, find
from iremember_cli.answer.search.rerank import reranked
from iremember_cli.answer.search.who_did import likely_suspect, name_somebody
from iremember_cli.answer.session import Session
from iremember_cli.profiles.period import ALWAYS, Period
from iremember_cli.store import doubts

_LASTING = {"home", "work", "study"}
_RELATIONS = {"home": ("lives_in",), "work": ("works_at", "works_as"), "study": ("studies_at",)}
_WORDS_FOR_A_ROLE = 2
_MAY_BE_THEM = 0.4  # a search also bets on the records that are this likely to be the same person


def answer_fact(session: Session, query: Query) -> Answer:
    say, people, period = query.say, _people(query), _period(query)
    ids = asked_about(session, query)
    found, by_meaning = candidates(session, query, ids)
    found = reranked(session, query.question, found) if by_meaning else found
    answer = Answer("fact", say("fact.found"), route="vector", period=period)
    stated = _from_profile(session, query, people[0], period) if query.question.topics and len(people) == 1 else {}
    stated = stated or (_relatives(session, query, people[0]) if len(people) == 1 else {})
    chance = 1 if stated else chance_answered(found, bool(ids), by_meaning=by_meaning)
    if worth_showing(found, bool(ids), chance) or (found and session.options.search):
        ranked = [one.place.id for one in found]
        answer.citations = session.cite([*ranked[:1], *stated, *ranked])
        answer.lines = [line + answer.marks([id_]) for id_, line in stated.items() if answer.marks([id_])]
    if not answer.citations:
        answer.headline, answer.verdict = say("fact.nothing"), "not_enough_evidence"
    elif query.intent == "who_did" and (suspect := likely_suspect(session, query, found, ids)):
        name_somebody(session, query, answer, suspect)
    elif chance < LIKELY_ANSWERED and not session.options.search:
        answer.headline, answer.verdict = say("fact.doubtful"), "not_enough_evidence"
    answer.notes += _notes(session, query, period, by_meaning=by_meaning)
    answer.candidates = query.people if len(query.people) > 1 else answer.candidates
    return answer


def candidates(session: Session, query: Query, people: set[str]) -> tuple[list[Found], bool]:
    """Best first, and whether the budget allowed a search by meaning."""
    found, by_meaning = find(session, query.question, people, _period(query))
    return _one_a_message(_within_options(session, found)), by_meaning


def _people(query: Query) -> list[Named]:
    """Everyone whom the question names, unless an option or a follow-up put someone in their place."""
    references = query.question.references
    if query.referent and query.referent not in references:
        return query.people
    return list(dict.fromkeys(person for it in references for person in (*it.people, *it.partly)))


def asked_about(session: Session, query: Query) -> set[str]:
    """With the records that may well be the same people."""
    people = _people(query)
    pairs = (pair for person in people for pair in doubts.queue(session.db, person.id, None))
    doubles = {id_ for pair in pairs if pair.chance >= _MAY_BE_THEM for id_ in (pair.first_id, pair.second_id)}
    return {person.id for person in people} | doubles


def _period(query: Query) -> Period | None:
    """The days to search. "Where does she work these days?" asks what still holds, whenever it was written."""
    if not query.when or (query.when.vague and not _LASTING.isdisjoint(query.question.topics)):
        return None
    return query.when.period


def _notes(session: Session, query: Query, period: Period | None, *, by_meaning: bool) -> list[str]:
    say = query.say
    notes = [say("period.understood", period=say.period(period))] if period else []
    if not by_meaning:
        notes.append(say("fact.words_only"))
    if len(query.people) > 1:
        notes.append(say("person.several", words=query.person_words, names=say.either(query.people)))
    elif session.options.person and not query.people:
        notes.append(say("person.unknown", words=query.person_words))
    return notes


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


def _from_profile(session: Session, query: Query, person: Named, period: Period | None) -> dict[int, str]:
    """Where the graph says they live, work or study, by the memory that says so."""
    from iremember_cli.profiles.graph import facts_of

    question, today = query.question, session.options.today
    if session.options.since or session.options.until or any(reference.partly for reference in question.references):
        return {}
    period = period or Period(today, today)
    wanted = [relation for topic in question.topics for relation in _RELATIONS.get(topic, ())]
    with session.step("walk the graph"):
        edges = [edge for edge in facts_of(session.db, person.id) if edge.relation in wanted and edge.overlaps(period)]
    return {
        edge.memory_ids[0]: f"{person.name} · {query.say(f'profile.{edge.relation}', list=edge.value)}"
        for edge in edges[-2:]
    }


def _relatives(session: Session, query: Query, person: Named) -> dict[int, str]:
    """For "does she have any brothers?", which asks for a role and nothing else."""
    question = query.question
    if not 0 < len(question.content) <= _WORDS_FOR_A_ROLE or any(it.role for it in question.references):
        return {}
    from iremember_cli.answer.question.named_roles import roles_among
    from iremember_cli.profiles.graph import holders_of

    telling = [question.tokens[index] for index in question.content]
    roles = roles_among(question.text, telling, [query.say.language])
    edges = [edge for role in roles for edge in holders_of(session.db, role.role, person.id) if edge.memory_ids]
    return {
        edge.memory_ids[0]: f"{person.name} · {query.say('profile.connected', list=other.name)}"
        for edge in edges
        for other in named(session, edge.subject)
    }
