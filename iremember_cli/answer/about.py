"""Who someone is, and who had a role."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from iremember_cli.answer.options import MAX_LIMIT
from iremember_cli.answer.query import Query
from iremember_cli.answer.question.doubtful_people import has_a_name
from iremember_cli.answer.question.referent import Referent
from iremember_cli.answer.result import Answer, Named
from iremember_cli.answer.session import Session
from iremember_cli.answer.wording import Wording
from iremember_cli.profiles.profile import Profile, profile_of
from iremember_cli.store import people

_ALIASES_SHOWN = 8


class _Line(NamedTuple):
    """A heading of lang/*/answers.toml, and its items with the memories that show each."""

    key: str
    items: list[tuple[str, Sequence[int]]]


def answer_who(session: Session, query: Query, person: Named) -> Answer:
    say = query.say
    reference = query.referent
    if reference and reference.role and not reference.doubtful:
        return answer_holders(session, query, reference)
    words = query.person_words if reference and reference.span and not reference.is_pronoun else person.name
    answer = Answer("who", say("who.is", words=words, name=person.name), person=person)
    if words == person.name:
        answer.headline = say("profile.title", name=person.name)
    with session.step("read the profile"):
        profile = _profile(session, query, person)
        _describe(session, say, answer, list(_identity(say, profile)), people.memories_of(session.db, person.id, 3))
    return answer


def answer_holders(session: Session, query: Query, reference: Referent) -> Answer:
    """A role may rightly have several holders: "who are my neighbours?"."""
    say, words, found = query.say, query.person_words, reference.people
    if reference.by_verb and reference.role:
        key = f"relation.{reference.role.role}"
        words = " · ".join(filter(None, [words, say(key) if say.knows(key) else reference.role.role]))
    answer = Answer("who", "", period=query.when.period if query.when else None)
    firsts = [ids[0] for ids in reference.evidence if ids]
    answer.citations = session.cite([*firsts, *(id_ for ids in reference.evidence for id_ in ids)])
    if len(found) > 1:
        answer.candidates = found
        answer.headline = say("who.many", words=words, names=", ".join(person.name for person in found))
        return answer
    answer.person, period = found[0], say.period(answer.period) if answer.period else ""
    answer.headline = say("who.held" if period else "who.is", words=words, name=found[0].name, period=period)
    if not has_a_name(session, found[0].id):
        answer.headline = say("who.nameless", words=words)
    earliest = min(
        (memory.at[:10] for memory in session.cite(reference.evidence[0], MAX_LIMIT) if memory.at), default=""
    )
    if answer.period and earliest > answer.period.last.isoformat():
        answer.notes.append(say("who.afterwards", day=earliest))
    return answer


def _profile(session: Session, query: Query, person: Named) -> Profile:
    options = session.options
    as_of = query.when.period.last if query.when and query.when.period.last < options.today else None
    return profile_of(session.db, person.id, options.today, as_of)


def _identity(say: Wording, profile: Profile) -> Iterator[_Line]:
    names = [alias for alias in profile.aliases if "@" not in alias and any(map(str.isalpha, alias))]
    yield _Line("aliases", [(alias, ()) for alias in names[:_ALIASES_SHOWN]])
    if (relation := profile.relation) and (word := say.relation(relation.relation, relation.label, relation.former)):
        yield _Line("relation", [(word, relation.memory_ids[:1])])
    yield _Line("connected", [(other.person.name, other.memory_ids[:1]) for other in profile.connected if other.tie])


def _describe(session: Session, say: Wording, answer: Answer, lines: Sequence[_Line], further: Iterable[int]) -> None:
    """Every item is cited, whatever the limit; one whose memory is left out is dropped."""
    needed = list(dict.fromkeys(id_ for line in lines for _, ids in line.items for id_ in ids))
    answer.citations = session.cite([*needed, *further], max(session.options.limit, len(needed) + 2))
    for key, items in lines:
        if shown := [text + answer.marks(ids) for text, ids in items if answer.marks(ids) or not ids]:
            answer.lines.append(say(f"profile.{key}", list=", ".join(shown)))
