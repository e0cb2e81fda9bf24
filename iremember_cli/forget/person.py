"""All that is held of a person. Invariant: text that may be about someone else is offered, never taken unasked."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from iremember_cli.errors import UsageError
from iremember_cli.forget.scope import Scope
from iremember_cli.lang import pooled
from iremember_cli.lang.roles import find_roles
from iremember_cli.lang.vocabulary import anywhere
from iremember_cli.people.lookup import require_person
from iremember_cli.people.names.forms import read_label
from iremember_cli.people.review import pending_pairs
from iremember_cli.store import selections
from iremember_cli.store.cipher import Connection
from iremember_cli.text import WORD, fold, words

_SHORTEST_NAME = 3
_ORDINARY_USES = 3  # this many uses that do not read as a name show that it is also a word


def of_people(db: Connection, names: Sequence[str]) -> Scope:
    people = {person.id: person.name for person in (require_person(db, name) for name in names)}
    if "me" in people:
        raise UsageError("That is you. To forget everything, use --all.")
    scope = Scope("person", people=people)
    for person_id in people:
        scope.account_ids |= selections.accounts_of(db, person_id)
        scope.contact_ids |= selections.contacts_of(db, person_id)
        scope.memory_ids |= selections.memories_about(db, person_id)
    scope.message_ids = selections.messages_by(db, scope.account_ids)
    scope.message_ids |= selections.messages_in_direct_chats(db, scope.account_ids)
    scope.memory_ids |= selections.memories_of(db, scope.message_ids)
    _add_unlinked_text(db, scope)
    return scope


def look_alikes(db: Connection, scope: Scope) -> dict[str, str]:
    """The records, name by id, that wait in the review as possibly one of these people."""
    pairs = (pair for person_id in scope.people for pair in pending_pairs(db, person_id))
    sides = (side for pair in pairs for side in (pair.first, pair.second))
    return {side.id: side.name for side in sides if side.id not in scope.people and side.id != "me"}


def name_pattern(names: Collection[str]) -> re.Pattern[str]:
    """Matches folded text that holds one of the names, with an attached particle or a possessive s."""
    particles = "|".join(particle for particle, _ in pooled("particles", "attached"))
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    return re.compile(rf"(?<![^\W_])(?:{particles})?({either})s?(?![^\W_])")


def memories_naming(db: Connection, names: Collection[str]) -> dict[int, str]:
    pattern = name_pattern(names)
    return {id_: text for id_, text in selections.memories_containing(db, names).items() if pattern.search(fold(text))}


def _add_unlinked_text(db: Connection, scope: Scope) -> None:
    theirs, others = set(), set()
    for person_id, text, kind in selections.all_aliases(db):
        if person_id not in scope.people:
            others |= {fold(text), *words(text)}
        elif kind != "role":
            theirs |= {fold(text), *(_name_words(text) if kind == "name" else ())}
    scope.all_names = {name for name in theirs if len(name) > 1}
    scope.own_names = {name for name in scope.all_names - others if not find_roles(name)}
    unlinked = {id_: text for id_, text in memories_naming(db, scope.all_names).items() if id_ not in scope.memory_ids}
    named = selections.named_words(db, unlinked)
    pattern = name_pattern(scope.all_names)
    as_ordinary_word = defaultdict(set)
    for id_, text in unlinked.items():
        for name in set(pattern.findall(fold(text))):
            holders = [person_id for piece, person_id in named[id_] if name in fold(piece)]
            if name not in scope.own_names:
                if not any(holders):
                    scope.doubtful_ids.add(id_)
            elif holders or " " in name or _capitalised_within(text, name):
                scope.memory_ids.add(id_)
            else:
                as_ordinary_word[name].add(id_)
    for name, ids in as_ordinary_word.items():
        also_a_word = len(ids) >= _ORDINARY_USES or len(name) < _SHORTEST_NAME or name in anywhere("ordinary_words")
        (scope.doubtful_ids if also_a_word else scope.memory_ids).update(ids)
    scope.doubtful_ids -= scope.memory_ids


def _name_words(alias: str) -> Iterable[str]:
    """The first name and the surname each name the person, but not a title or the rest of a label ("Ada work")."""
    name = read_label(alias).name
    return (word for word in (name.words if name else ()) if len(word) >= _SHORTEST_NAME)


def _capitalised_within(text: str, name: str) -> bool:
    return any(word.start() and word[0][0].isupper() and fold(word[0]) == name for word in WORD.finditer(text))
