"""All that is held of a person. Invariant: text that may be about someone else is offered, never taken unasked."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from iremember_cli.blocklist import Blocklist
from iremember_cli.errors import UsageError
from iremember_cli.forget.labels import is_note_on_forgotten, own_name
from iremember_cli.forget.scope import Scope
from iremember_cli.forget.traces import NameScores, Trace, Trail, find_traces, unjudged_traces
from iremember_cli.lang.phones import normal_phone, same_phone
from iremember_cli.lang.roles import find_roles
from iremember_cli.people.lookup import require_person
from iremember_cli.people.names.forms import read_label
from iremember_cli.people.review import pending_pairs
from iremember_cli.store import accounts, selections
from iremember_cli.store.cipher import Connection
from iremember_cli.store.selections import ScoredText
from iremember_cli.text import fold, word_parts, words

_SHORTEST_NAME = 3


def of_people(db: Connection, names: Sequence[str]) -> Scope:
    people = {person.id: person.name for person in (require_person(db, name) for name in names)}
    if "me" in people:
        raise UsageError("That is you. To forget everything, use --all.")
    if not people:
        return Scope("person")
    scope = Scope("person", people=people | _run_together(db, people))
    for person_id in scope.people:
        scope.account_ids |= selections.accounts_of(db, person_id)
        scope.contact_ids |= selections.contacts_of(db, person_id)
        scope.memory_ids |= selections.memories_about(db, person_id)
    _add_names_and_addresses(db, scope)
    _release_plain_words(db, scope)
    spoken_of = set(scope.memory_ids)
    scope.message_ids = selections.messages_by(db, scope.account_ids)
    scope.message_ids |= selections.messages_in_direct_chats(db, scope.account_ids)
    _add_notes(db, scope)
    whole = selections.memories_of(db, scope.message_ids)
    scope.memory_ids |= whole
    spoken_of |= _add_unlinked_text(db, scope)
    _add_pronouns(db, scope, _own(db, scope), spoken_of - whole)
    scope.doubtful_ids -= scope.memory_ids
    return scope


def look_alikes(db: Connection, scope: Scope) -> dict[str, str]:
    """The records, name by id, that wait in the review as possibly one of these people."""
    pairs = (pair for person_id in scope.people for pair in pending_pairs(db, person_id))
    sides = (side for pair in pairs for side in (pair.first, pair.second))
    return {side.id: side.name for side in sides if side.id not in scope.people and side.id != "me"}


def memories_naming(
    db: Connection, names: Collection[str], but: Collection[int] = ()
) -> dict[int, tuple[ScoredText, list[Trace]]]:
    """Those that hold one of these folded names, whether as a name or as a word."""
    candidates = selections.memories_containing(db, {max(words(name), key=len) for name in names}).keys() - but
    return _with_traces(Blocklist(db).of_names(names), selections.scored_texts(db, candidates), unjudged_traces)


def _add_pronouns(db: Connection, scope: Scope, theirs: Blocklist, memory_ids: Collection[int]) -> None:
    """The sentences after these memories that go on with "he" or "she", where that was linked to nobody else."""
    for memory_id, memory in selections.scored_texts(db, memory_ids).items():
        following = selections.scored_texts(db, order := selections.following(db, memory_id))
        trail = Trail.after(memory.text, find_traces(theirs, memory.text, memory.scores)) if order else None
        names_another = any(person_id not in scope.people for person_id, _, _ in memory.mentions)
        for id_ in order:
            later = following[id_]
            if id_ in scope.memory_ids or not trail or not trail.reach:
                break
            is_linked = any(how == "pronoun" for _, how, _ in later.mentions)
            if trail.takes(later.text, later.scores) and not is_linked:
                (scope.doubtful_ids if names_another else scope.memory_ids).add(id_)


def _run_together(db: Connection, people: Collection[str]) -> dict[str, str]:
    """Signal writes Nora Vance as NoraVance. That is the same person, unless the name is somebody else's as well."""
    bearers: dict[str, dict[str, set[bool]]] = defaultdict(lambda: defaultdict(set))
    for person_id, text, kind in selections.all_aliases(db):
        if kind == "name":
            bearers["".join(words(text))][person_id].add(len(text.split()) > 1)
    ids = set()
    for spacings in bearers.values():
        ours, others = spacings.keys() & set(people), spacings.keys() - {*people, "me"}
        if ours and len(others) == 1 and all(spacings[id_].isdisjoint(spacings[min(others)]) for id_ in ours):
            ids |= others
    return {id_: require_person(db, id_).name for id_ in sorted(ids)}


def _add_names_and_addresses(db: Connection, scope: Scope) -> None:
    theirs, others = set(), set()
    for person_id, text, kind in selections.all_aliases(db):
        if person_id not in scope.people:
            # "Ada's brother" does not make Ada somebody else's name.
            own = words(" ".join(own_name(text))) if kind == "name" else []
            others |= {" ".join(words(text)), " ".join(own), *own}
        elif kind == "name":
            apart = " ".join(text[start:stop] for start, stop in word_parts(text))
            theirs |= {fold(text), *_name_words(text), *([fold(apart)] if text.isalpha() else [])}
    scope.all_names = {name for name in theirs if len(name) > 1 and any(map(str.isalpha, name))}
    scope.own_names = {name for name in scope.all_names if " ".join(words(name)) not in others and not find_roles(name)}
    held = [(id_ in scope.contact_ids, phones, emails) for id_, (_, phones, emails) in selections.cards(db).items()]
    for account in accounts.all_accounts(db):
        if account.id in scope.account_ids:
            held.append((True, [account.phone or account.name], [account.email or ""]))
    # A number that a survivor's card holds too, such as a family's landline, blocks nobody.
    phones_kept = [normal_phone(phone) or phone for ours, phones, _ in held if not ours for phone in phones]
    emails_kept = {fold(email) for ours, _, emails in held if not ours for email in emails}
    for _, phones, emails in (row for row in held if row[0]):
        numbers = filter(None, map(normal_phone, phones))
        scope.phones |= {phone for phone in numbers if not any(same_phone(phone, kept) for kept in phones_kept)}
        scope.emails |= {fold(email) for email in emails if email} - emails_kept


def _name_words(alias: str) -> list[str]:
    """The first name and the surname each name the person, but not a title or the rest of a label ("Ada work")."""
    if not (name := read_label(alias).name):
        return []
    # O'Neil is one word of a name, and two of a text.
    written = [fold(piece) for piece in alias.split() if "".join(words(piece)) in name.words]
    return [word for word in (*name.words, *written, " ".join(name.words)) if len(word) >= _SHORTEST_NAME]


def _own(db: Connection, scope: Scope) -> Blocklist:
    blocklist = Blocklist(db)
    return blocklist.only(blocklist.address_hashes(scope.phones, scope.emails), scope.own_names)


def _release_plain_words(db: Connection, scope: Scope) -> None:
    """A wrong link, as from "the 3rd of May" to May, costs little in an answer. Here it would cost the text."""
    unscored = {
        id_: it
        for id_, it in selections.scored_texts(db, scope.memory_ids).items()
        if not any(span.start in it.scores for person_id, _, span in it.mentions if person_id in scope.people)
    }
    for id_, (memory, traces) in _with_traces(Blocklist(db).of_names(scope.all_names), unscored).items():
        plain = {range(trace.start, trace.stop) for trace in traces if trace.is_plain_word}
        if all(span in plain for person_id, _, span in memory.mentions if person_id in scope.people):
            scope.memory_ids.remove(id_)
            scope.doubtful_ids.add(id_)


def _add_notes(db: Connection, scope: Scope) -> None:
    """A note named after someone is about them without naming them."""
    own = _own(db, scope)
    shared = own.of_names(scope.all_names)
    for file, dated in selections.journal_files(db):
        if is_note_on_forgotten(own, file, dated=dated):
            scope.message_ids |= selections.of_sources(db, [file])[0]
        elif is_note_on_forgotten(shared, file, dated=dated) is not False:
            scope.doubtful_ids |= selections.memories_of(db, selections.of_sources(db, [file])[0])


def _add_unlinked_text(db: Connection, scope: Scope) -> set[int]:
    """Returns the memories that it took."""
    pieces = {word for name in scope.own_names for word in words(name) if len(word) > 1} | scope.emails
    candidates = set(selections.memories_containing(db, pieces))
    if scope.phones:
        candidates |= selections.memories_with_digits(db)
    traced = _with_traces(_own(db, scope), selections.scored_texts(db, candidates - scope.memory_ids))
    taken = {id_ for id_, (_, traces) in traced.items() if any(trace.sure for trace in traces)}
    scope.memory_ids |= taken
    for id_, (memory, traces) in memories_naming(db, scope.all_names, but=scope.memory_ids).items():
        linked = {place for _, how, span in memory.mentions if how in ("name", "address") for place in span}
        if any(trace.start not in linked for trace in traces):
            scope.doubtful_ids.add(id_)
    return taken


def _with_traces(
    blocklist: Blocklist,
    memories: dict[int, ScoredText],
    find: Callable[[Blocklist, str, NameScores], list[Trace]] = find_traces,
) -> dict[int, tuple[ScoredText, list[Trace]]]:
    return {id_: (it, traces) for id_, it in memories.items() if (traces := find(blocklist, it.text, it.scores))}
