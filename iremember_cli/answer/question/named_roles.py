"""People named by a role: "my manager", "Liz's husband", "Karim le voisin", "her brother"."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product

from iremember_cli import lang
from iremember_cli.answer.question.referent import Referent, Words
from iremember_cli.answer.question.role_holders import with_holders
from iremember_cli.answer.question.wordings import by_wording
from iremember_cli.answer.session import Session
from iremember_cli.lang.role_kinds import KINDS
from iremember_cli.lang.roles import RolePhrase, find_roles
from iremember_cli.lang.tokens import Token
from iremember_cli.profiles.period import Period
from iremember_cli.store.people import OWNER


def with_roles(session: Session, words: Words, by_name: Sequence[Referent], period: Period | None) -> list[Referent]:
    """The references by name, and those by role, which take in a name that holds or narrows them."""
    references = list(by_name)
    marked = [words.tokens[index] for run in words.marked() for index in run if index not in words.known]
    # In "le mari de ma sœur", the sister must be known first.
    for phrase in sorted(roles_among(words.text, marked, words.languages), key=lambda phrase: bool(phrase.possessor)):
        span = words.covering(phrase.start, phrase.stop)
        if not span or words.known.issuperset(span) or any(set(span) < set(other.span) for other in references):
            continue
        if found := _read(session, words, Referent(span, [], role=phrase), references, period):
            references = [other for other in references if set(other.span).isdisjoint(found.span)] + [found]
    return [_reworded(session, words, it, references) if it.role else it for it in references]


def roles_among(text: str, tokens: Iterable[Token], languages: Sequence[str]) -> list[RolePhrase]:
    """The listed roles are singular, so "my flatmates" is read again as "my flatmate" if it is among `tokens`."""
    if found := find_roles(text):
        return found
    endings = "|".join(lang.load("questions")[code].get("plural_endings", "") for code in languages)
    for token, ending in product(tokens, endings.replace("|", " ").split()):
        singular = text[: token.stop - len(ending)] + " " * len(ending) + text[token.stop :]
        if token.key.endswith(ending) and (found := find_roles(singular)):
            return found
    return []


def holders_by_verb(session: Session, role: str, whose: Referent | None, period: Period | None) -> Referent:
    """Who has this role in the life of `whose`, or else of the owner."""
    phrase = RolePhrase(0, 0, role, "named" if whose else "speaker")
    asked = Referent(whose.span if whose else range(0), [], whose.people if whose else [], phrase, by_verb=True)
    return with_holders(session, asked, [person.id for person in asked.partly] or [OWNER], period)


def _reworded(session: Session, words: Words, role: Referent, references: Sequence[Referent]) -> Referent:
    """The text's own wording outranks the listed role inside it: "my climbing partner" is not "my partner"."""
    marked = next((run for run in words.marked() if not set(run).isdisjoint(role.span)), role.span)
    is_shared = any(other is not role and not set(other.span).isdisjoint(marked) for other in references)
    span = role.span if is_shared else _joined(role.span, marked)
    is_longer = not words.known.union(role.span).issuperset(span)
    if not role.role or role.role.former:
        return role
    is_loose = KINDS[role.role.role].holders == "many"  # a word for a friend may be the text's word for a partner
    if len(role.people) == 1 and not is_longer and not is_loose:
        return role
    found = by_wording(session, words, span, exactly=bool(role.people) and not is_longer)
    if found and (is_longer or not role.people or (is_loose and set(found).isdisjoint(role.people))):
        return Referent(span, found, respelt=True)
    narrowed = [person for person in role.people if person in found]
    if len(narrowed) == 1 and len(set(span) - words.known) > 1:  # "my little sister", of two sisters
        return replace(role, people=narrowed, evidence=[role.evidence[role.people.index(narrowed[0])]])
    if is_longer and KINDS[role.role.role].relation == "partner":
        return Referent(span, [], role.people)
    return replace(role, span=span, respelt=True) if is_longer else role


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
    own = with_holders(session, role, [OWNER], period, now=words.says_now)
    if holder:
        theirs = replace(role, span=_joined(span, holder.span), partly=holder.people)
        theirs = with_holders(session, theirs, [person.id for person in holder.people], period)
        # Arabic writes "the neighbour Karim" as it writes "Karim's neighbour".
        if theirs.people or not beside or set(beside.people).isdisjoint(own.people):
            return theirs
    if beside:
        narrowed = [person for person in beside.people if person in own.people]
        return Referent(_joined(span, beside.span), narrowed or beside.people)
    if phrase.whose in ("his", "her", "their"):
        earlier = [person.id for other in references if other.span.stop <= span.start for person in other.people]
        return with_holders(session, role, earlier or list(filter(None, [session.options.previous_person])), period)
    # "Le voisin du dessous" is still the owner's neighbour, but "le voisin de Zoé" is not, even if Zoé is unknown.
    is_a_strangers = any(words.capital(index) or index in words.known for index in held)
    if phrase.whose == "a" or (phrase.whose == "named" and is_a_strangers):
        return None
    is_also_name = any(set(other.span) <= set(span) for other in references)  # a contact saved as "Mum"
    return own if own.people or (phrase.whose in ("speaker", "call") and not is_also_name) else None


def _adjacent(one: range, other: range) -> bool:
    return one.stop == other.start or other.stop == one.start


def _joined(one: range, other: range) -> range:
    return range(min(one.start, other.start), max(one.stop, other.stop))
