"""People named by a role: "my manager", "Liz's husband", "Karim le voisin", "her brother"."""

from collections.abc import Sequence

from iremember_cli.answer.reference import Reference, Words, allowed
from iremember_cli.answer.result import Named
from iremember_cli.answer.session import Session
from iremember_cli.people.lookup import find_people
from iremember_cli.people.roles import RolePhrase, find_roles
from iremember_cli.profiles.period import Period
from iremember_cli.store import people


def with_roles(session: Session, words: Words, named: Sequence[Reference], period: Period | None) -> list[Reference]:
    """The references by name, and those by role, which take in a name that holds or narrows them."""
    references = list(named)
    for phrase in find_roles(words.text):
        span = words.covering(phrase.start, phrase.stop)
        if not span or words.known.issuperset(span) or any(set(span) < set(other.span) for other in references):
            continue
        held = words.covering(*phrase.holder) if phrase.holder else range(0)
        holder = next((other for other in references if set(held) & set(other.span)), None)
        same = [other for other in references if set(other.span) <= set(span)]
        beside = next((other for other in references if _adjacent(other.span, span) and other is not holder), None)
        holders = _holders(session, phrase, holder, [other for other in references if other.span.stop <= span.start])
        found = _in_role(session, words.written(span), phrase, holders, period)
        if holder and not found and len(holder.people) == 1 and holder.people[0] in _own(session, phrase, period):
            holder, beside, found = None, holder, holder.people  # Arabic writes "the neighbour Karim" like "Karim's"
        if beside and not beside.role and not beside.is_owner and not holder:
            narrowed = [person for person in beside.people if person in found]
            merged, parts = Reference(_joined(span, beside.span), narrowed or beside.people), [beside, *same]
        elif found or holder or (phrase.whose in ("speaker", "call", "his", "her") and not same):
            partly = holder.people if holder else []
            merged = Reference(_joined(span, holder.span if holder else span), found, partly, phrase)
            parts = [*same, *([holder] if holder else [])]
        else:
            continue
        references = [other for other in references if other not in parts] + [merged]
    return references


def _holders(session: Session, phrase: RolePhrase, holder: Reference | None, earlier: Sequence[Reference]) -> list[str]:
    if holder:
        return [person.id for person in holder.people]
    if phrase.whose in ("his", "her", "their"):
        previous = session.options.previous_person
        return [person.id for person in earlier[-1].people] if earlier else [previous] if previous else []
    # Arabic takes any following word for a holder.
    named_stranger = phrase.holder and phrase.whose == "named"
    return [] if named_stranger or phrase.whose == "a" else [people.OWNER]


def _own(session: Session, phrase: RolePhrase, period: Period | None) -> list[Named]:
    return _in_role(session, "", phrase, [people.OWNER], period)


def _in_role(session: Session, text: str, phrase: RolePhrase, holders: list[str], period: Period | None) -> list[Named]:
    if holders == [people.OWNER] and text:
        return allowed(session, find_people(session.db, text))
    found = [p for holder in holders for p in people.by_role(session.db, holder, phrase.role, former=phrase.former)]
    return allowed(session, dict.fromkeys(found))


def _adjacent(one: range, other: range) -> bool:
    return one.stop == other.start or other.stop == one.start


def _joined(one: range, other: range) -> range:
    return range(min(one.start, other.start), max(one.stop, other.stop))
