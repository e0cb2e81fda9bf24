"""From what the user typed to the people it may mean. The surest kind of match wins, and nothing is guessed."""

import re
from collections.abc import Iterable

from rapidfuzz import fuzz, process

from iremember_cli.errors import NotFoundError
from iremember_cli.lang.phones import normal_phone, same_phone
from iremember_cli.lang.role_kinds import KINDS
from iremember_cli.lang.roles import RolePhrase, find_roles
from iremember_cli.people.names.fit import EXACT, fit
from iremember_cli.people.names.forms import Name, read_label
from iremember_cli.people.names.match import STRONG, blocking_keys
from iremember_cli.store import people, selections
from iremember_cli.store.cipher import Connection
from iremember_cli.store.people import OWNER, Person
from iremember_cli.text import fold, words

__all__ = ["Person", "exactly_named", "find_people", "require_person", "unmistakable_name"]

_NEAR_ENOUGH_TO_SUGGEST = 70
_ID = re.compile(r"(?<![\w'’-])[a-z]+(?:_[a-z0-9]+)*(?![\w-])")
_PLAIN_NAME = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")
_EMOJI_STYLE = "\ufe0f"  # keyboards differ on whether they type it


def find_people(db: Connection, text: str) -> list[Person]:
    """By id, alias, phone number, role in the owner's or a named person's life, part of a name or other spelling."""
    text = text.strip()
    if exact := [person for start, stop, person in _by_label(db, text) if stop - start == len(text)]:
        return exact
    named = _by_phone(db, phone) if (phone := normal_phone(text)) else people.by_alias(db, fold(text))
    by_id = people.by_id(db, text)
    if by_id and (by_id.id == OWNER or not named):
        return [by_id]
    if len(named) == 1 and all(alias.person_id == named[0].id for alias in people.names_holding(db, fold(text))):
        return named  # the usual case, settled without loading any word list
    label = read_label(text)
    if label.name and label.name.is_bare and not label.role and not label.note:
        named += _by_name(db, label.name, EXACT)
    if named:
        return _likeliest(named)
    phrase = next(iter(find_roles(text)), None)
    with_role = _by_role(db, text, phrase) if phrase else []
    if phrase and (phrase.possessor or not label.name):
        return with_role
    if not label.name:
        return []
    named = _by_name(db, label.name, EXACT) or _by_name(db, label.name, STRONG)
    if label.role:
        named = [person for person in _by_role(db, text, label.role) if person in named] or named
    return _likeliest(named)


def require_person(db: Connection, text: str) -> Person:
    """The id "karim" is one person's even where the name "Karim" is several people's."""
    exact = people.by_id(db, text)
    found = [exact] if exact and exact.id == text else find_people(db, text)
    if len(found) == 1:
        return found[0]
    if found:
        listed = "".join(f"\n  {person.id}: {' '.join(person.name.split())}" for person in found)
        raise NotFoundError(f'"{text}" fits {len(found)} people. Give one of these ids:{listed}')
    names = [alias.text for alias in people.aliases(db) if alias.kind == "name"]
    near = process.extractOne(text, names, scorer=fuzz.WRatio, processor=fold, score_cutoff=_NEAR_ENOUGH_TO_SUGGEST)
    hint = f'Did you mean "{near[0]}"?' if near else "`irem people list --all` shows everyone."
    raise NotFoundError(f'Nobody is called "{text}". {hint}')


def exactly_named(db: Connection, question: str) -> list[tuple[int, int, Person]]:
    """Start, stop and person wherever a question gives an id, or a whole label such as "Thomas ❤️" or "Sam (work)"."""
    found = _by_label(db, question)
    for word in _ID.finditer(question):
        person = people.by_id(db, word[0])
        in_label = any(start <= word.start() < stop for start, stop, _ in found)
        if person and not in_label and ("_" in word[0] or _is_picked_by_bare_id(db, word[0], person)):
            found.append((*word.span(), person))
    return sorted(found, key=lambda place: place[0])


def unmistakable_name(db: Connection, person: Person) -> str | None:
    """What to call someone in a question so that it means them alone: their name, or else their id."""
    if _PLAIN_NAME.fullmatch(person.name) and find_people(db, person.name) == [person]:
        return person.name
    exact = (text for text in (person.name, person.id) if exactly_named(db, text) == [(0, len(text), person)])
    return next(exact, None)


def _is_picked_by_bare_id(db: Connection, word: str, person: Person) -> bool:
    """The id "alex" picks one of two Alexes, unless it is only the record of the mentions that fit either."""
    has_label = selections.accounts_of(db, person.id) or selections.contacts_of(db, person.id)
    return person.id != OWNER and bool(has_label) and len(find_people(db, word.capitalize())) > 1


def _by_label(db: Connection, text: str) -> list[tuple[int, int, Person]]:
    """The labels in the text that are more than a plain name and that one person has. The longest wins."""
    if _PLAIN_NAME.fullmatch(text):
        return []
    bearers: dict[tuple[int, int], set[str]] = {}
    written = set(words(text))
    for alias in {alias for word in written for alias in people.names_holding(db, word)}:
        if not _PLAIN_NAME.fullmatch(alias.text) and written.issuperset(words(alias.text)):
            letters = (re.escape(letter) for letter in alias.text if letter not in f" {_EMOJI_STYLE}")
            pattern = rf"(?<!\w){f'[ {_EMOJI_STYLE}]*'.join(letters)}{_EMOJI_STYLE}?(?!\w)"
            for match in re.finditer(pattern, text, re.IGNORECASE):
                bearers.setdefault(match.span(), set()).add(alias.person_id)
    return [
        (start, stop, person)
        for (start, stop), ids in bearers.items()
        if len(ids) == 1
        and not any(first <= start and stop <= last and last - first > stop - start for first, last in bearers)
        and (person := people.by_id(db, *ids))
    ]


def _by_phone(db: Connection, phone: str) -> list[Person]:
    numbers = (alias for alias in people.aliases(db) if alias.kind == "phone")
    ids = dict.fromkeys(alias.person_id for alias in numbers if same_phone(phone, alias.text))
    return [person for id_ in ids if (person := people.by_id(db, id_))]


def _likeliest(found: Iterable[Person]) -> list[Person]:
    """A friend's first name is not made ambiguous by an actor's, by an unused card or by the owner's."""
    distinct = list(dict.fromkeys(found))
    return [person for person in distinct if person.standing == "known"] or distinct


def _by_name(db: Connection, name: Name, least: float) -> list[Person]:
    longest = max(name.words, key=len)
    if least == EXACT:
        aliases = people.names_holding(db, longest.partition("-")[0])
    else:
        keys = blocking_keys(longest) | blocking_keys(longest.rpartition("-")[2])  # Abu Omar is two words of an alias
        aliases = [
            alias
            for alias in people.aliases(db)
            if alias.kind == "name" and any(keys & blocking_keys(word) for word in fold(alias.text).split())
        ]
    theirs = ((alias.person_id, read_label(alias.text).name) for alias in aliases)
    ids = dict.fromkeys(id_ for id_, other in theirs if other and fit(name, other).score >= least)
    return [person for id_ in ids if (person := people.by_id(db, id_))]


def _by_role(db: Connection, text: str, phrase: RolePhrase) -> list[Person]:
    possessors = [OWNER]
    if phrase.possessor:
        possessor = text[: phrase.possessor[1]] if phrase.possessor[0] < phrase.start else text[phrase.possessor[0] :]
        possessors = [person.id for person in find_people(db, possessor)]
    elif phrase.whose in ("his", "her", "their"):
        return []
    asked = KINDS[phrase.role]
    roles = [phrase.role]
    if asked.relation == "partner":
        roles += [role for role, kind in KINDS.items() if kind.relation == "partner"]
    found = [
        person
        for possessor in possessors
        for role in roles
        for person in people.by_role(db, possessor, role, former=phrase.former)
        if {person.gender, phrase.gender} != {"f", "m"}
    ]
    return list(dict.fromkeys(found[:1] if asked.holders == "successive" and len(possessors) == 1 else found))
