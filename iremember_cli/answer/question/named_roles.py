"""People named by a role: "my manager", "Liz's husband", "Karim le voisin", "her brother"."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from iremember_cli.answer.question.doubtful_people import has_a_name
from iremember_cli.answer.question.referent import Referent, Words, named
from iremember_cli.answer.question.wordings import by_wording
from iremember_cli.answer.session import Session
from iremember_cli.lang.role_kinds import KINDS
from iremember_cli.lang.roles import RolePhrase, find_roles
from iremember_cli.profiles.edges import Edge
from iremember_cli.profiles.graph import holders_of
from iremember_cli.profiles.period import ALWAYS, Period
from iremember_cli.store import doubts, people
from iremember_cli.store.people import OWNER


def with_roles(session: Session, words: Words, by_name: Sequence[Referent], period: Period | None) -> list[Referent]:
    """The references by name, and those by role, which take in a name that holds or narrows them."""
    references = list(by_name)
    # In "le mari de ma sœur", the sister must be known first.
    for phrase in sorted(find_roles(words.text), key=lambda phrase: bool(phrase.possessor)):
        span = words.covering(phrase.start, phrase.stop)
        if not span or words.known.issuperset(span) or any(set(span) < set(other.span) for other in references):
            continue
        if found := _read(session, words, Referent(span, [], role=phrase), references, period):
            found = _reworded(session, words, found) if found.role else found
            references = [other for other in references if set(other.span).isdisjoint(found.span)] + [found]
    return references


def holders_by_verb(session: Session, role: str, whose: Referent | None, period: Period | None) -> Referent:
    """Who has this role in the life of `whose`, or else of the owner."""
    phrase = RolePhrase(0, 0, role, "named" if whose else "speaker")
    asked = Referent(whose.span if whose else range(0), [], whose.people if whose else [], phrase, by_verb=True)
    return _filled(session, asked, [person.id for person in asked.partly] or [OWNER], period)


def _reworded(session: Session, words: Words, role: Referent) -> Referent:
    """The text's own wording outranks the listed role inside it: "my climbing partner" is not "my partner"."""
    marked = next((run for run in words.marked() if not set(run).isdisjoint(role.span)), role.span)
    span = _joined(role.span, marked)
    is_longer = not words.known.union(role.span).issuperset(span)
    if role.role and role.role.former:
        return role
    if is_longer or len(role.people) != 1:
        found = by_wording(session, words, span, exactly=bool(role.people) and not is_longer)
        if found and (is_longer or not role.people):
            return Referent(span, found, respelt=True)
        if (
            len(narrowed := [person for person in role.people if person in found]) == 1
            and len(set(span) - words.known) > 1
        ):
            return replace(role, people=narrowed, evidence=[role.evidence[role.people.index(narrowed[0])]])
    return role


def _read(
    session: Session, words: Words, role: Referent, references: Sequence[Referent], period: Period | None
) -> Referent | None:
    phrase, span = role.role, role.span
    assert phrase
    held = words.covering(*phrase.possessor) if phrase.possessor else range(0)
    holder = next((other for other in references if not set(held).isdisjoint(other.span)), None)
    beside = next((o for o in references if _adjacent(o.span, span) and not o.role and not o.is_owner), None)
    if (
        not holder
        and beside
        and phrase.whose == "none"
        and words.caseless(span.start)
        and beside.span.start == span.stop
    ):
        holder = beside  # a name in Latin letters, in an Arabic question
    own = _filled(session, role, [OWNER], period)
    if holder:
        theirs = replace(role, span=_joined(span, holder.span), partly=holder.people)
        theirs = _filled(session, theirs, [person.id for person in holder.people], period)
        # Arabic writes "the neighbour Karim" as it writes "Karim's neighbour".
        if theirs.people or not beside or set(beside.people).isdisjoint(own.people):
            return theirs
    if beside:
        narrowed = [person for person in beside.people if person in own.people]
        return Referent(_joined(span, beside.span), narrowed or beside.people)
    if phrase.whose in ("his", "her", "their"):
        earlier = [person.id for other in references if other.span.stop <= span.start for person in other.people]
        return _filled(session, role, earlier or list(filter(None, [session.options.previous_person])), period)
    if phrase.whose == "a" or (phrase.whose == "named" and not words.caseless(span.start)):
        return None
    is_also_name = any(set(other.span) <= set(span) for other in references)  # a contact saved as "Mum"
    return own if own.people or (phrase.whose in ("speaker", "call") and not is_also_name) else None


def _filled(session: Session, role: Referent, holders: Sequence[str], period: Period | None) -> Referent:
    assert role.role
    evidence: dict[str, list[int]] = {}
    for edge in (edge for holder in holders for edge in _edges(session, role.role, holder, period)):
        if edge.memory_ids:
            evidence.setdefault(edge.subject, []).extend(edge.memory_ids)
    found = [person for id_ in evidence for person in named(session, id_) if not _is_double(session, id_, evidence)]
    return replace(role, people=found, evidence=[evidence[person.id] for person in found])


def _is_double(session: Session, person_id: str, holders: Collection[str]) -> bool:
    """A nameless "my ex" that waits in the review as possibly a named ex is no second choice to offer."""
    if len(holders) < 2 or has_a_name(session, person_id):
        return False
    others = {id_ for pair in doubts.queue(session.db, person_id, None) for id_ in (pair.first_id, pair.second_id)}
    return any(has_a_name(session, id_) for id_ in others.intersection(holders))


def _edges(session: Session, phrase: RolePhrase, holder: str, period: Period | None) -> list[Edge]:
    """With no dates, or dates that run up to today, a role means whoever has it now."""
    today = session.options.today
    dated = period if period and period.last < today and not phrase.former else ALWAYS
    edges = holders_of(session.db, phrase.role, holder, dated)
    edges = [edge for edge in edges if {_gender(session, edge), phrase.gender} != {"f", "m"}] or edges
    if phrase.former:
        return [edge for edge in edges if not edge.current]
    if dated == ALWAYS:
        edges = [edge for edge in edges if edge.overlaps(Period(today, today))] or edges
    return edges[:1] if KINDS[phrase.role].holders == "successive" else edges


def _gender(session: Session, edge: Edge) -> str | None:
    person = people.by_id(session.db, edge.subject)
    return person.gender if person else None


def _adjacent(one: range, other: range) -> bool:
    return one.stop == other.start or other.stop == one.start


def _joined(one: range, other: range) -> range:
    return range(min(one.start, other.start), max(one.stop, other.stop))
