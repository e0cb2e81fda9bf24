"""Whom a question names. Nothing is guessed: words that fit two people keep both, and unknown ones keep nobody.

A name that only one person has is found in the aliases alone. The role words and the name matcher take longer to load
than a trend takes to answer, so they are imported only for the words that remain.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from iremember_cli.answer.question.model import question_model
from iremember_cli.answer.question.referent import LIKELY, Referent, Words, as_named, look_up, named
from iremember_cli.answer.question.unknown_names import respelt_or_unknown
from iremember_cli.answer.result import Named
from iremember_cli.answer.session import Session
from iremember_cli.lang.tokens import Token
from iremember_cli.profiles.period import Period
from iremember_cli.store import people
from iremember_cli.text import words as folded_words

Spelling = tuple[str, tuple[str, ...]]  # a person id, and the words of one of their names
_ADDRESS = re.compile(r"\+?\d[\d ().-]{6,24}\d|[\w.+-]{1,64}@[\w.-]+\w")  # a phone number or an e-mail address
_LABEL_SIGN = re.compile(r"[^\w\s?¿؟!,،'’-]")
_MAY_BE_A_ROLE, _SURE = 0.1, 0.95  # the model's chance that a word stands for a person


def possible_names(session: Session, tokens: Sequence[Token]) -> dict[int, set[Spelling]]:
    """For each token, the names that hold it as a word."""
    found: dict[int, set[Spelling]] = {}
    for index, token in enumerate(tokens):
        # German writes "Annas" for "Anna's".
        for form in (*token.forms, *([token.key[:-1]] if token.key.endswith("s") and len(token.key) > 3 else [])):
            aliases = people.names_holding(session.db, form) if len(form) > 1 else []
            spellings = {(alias.person_id, tuple(folded_words(alias.text))) for alias in aliases}
            if holding := {spelling for spelling in spellings if form in spelling[1]}:
                found[index] = holding
                break
    return found


def find_references(
    session: Session, words: Words, names: Mapping[int, set[Spelling]], period: Period | None
) -> list[Referent]:
    references = list(_named(session, words, names))
    if "_" in words.text or _has_more_to_it(words, references) or any(len(it.people) > 1 for it in references):
        from iremember_cli.people.lookup import exactly_named

        for start, stop, person in exactly_named(session.db, words.text):
            span = words.covering(start, stop)
            covering = [other for other in references if not set(span).isdisjoint(other.span)]
            # In "alex weber", "alex" is no id.
            if all(set(other.span) <= set(span) for other in covering):
                references = [other for other in references if other not in covering]
                references.append(Referent(span, as_named([person])))
    for address in _ADDRESS.finditer(words.text):
        span = words.covering(*address.span())
        if not words.dated.issuperset(span) and (found := look_up(session, address[0])):
            references = [other for other in references if other.span.start not in span] + [Referent(span, found)]
    if any(words.chances[index] >= _MAY_BE_A_ROLE for index in _unexplained(words, references)):
        from iremember_cli.answer.question.named_roles import with_roles

        references = with_roles(session, words, references, period)
    references = [_with_surname(session, words, reference, references) for reference in references]
    references += respelt_or_unknown(session, words, references)
    if not references and words.pronouns:
        previous = named(session, session.options.previous_person) if session.options.previous_person else []
        pronoun = max(words.pronouns, key=lambda index: words.chances[index])
        if words.chances[pronoun] >= _MAY_BE_A_ROLE or words.caseless(pronoun):
            references = [Referent(range(pronoun, pronoun + 1), previous, is_pronoun=True)]
    return sorted(references, key=lambda reference: reference.span.start)


def with_asked_role(
    session: Session, words: Words, references: list[Referent], role: str, period: Period | None
) -> list[Referent]:
    """For "who did I live with?" and "who is Liz married to?". With nobody known in the role, the search may tell."""
    from iremember_cli.answer.question.named_roles import holders_by_verb

    whose = next((reference for reference in references if reference.people), None)
    if references and not whose:
        return references
    found = holders_by_verb(session, role, whose, period)
    return [found] if found.people else references


def suggestions(session: Session, text: str) -> list[Named]:
    from rapidfuzz import fuzz, process

    from iremember_cli.text import fold

    aliases = [
        alias for alias in people.aliases(session.db) if alias.kind == "name" and alias.person_id != people.OWNER
    ]
    spellings = [(alias.person_id, form) for alias in aliases for form in {fold(alias.text), *folded_words(alias.text)}]
    near = process.extract(fold(text), [form for _, form in spellings], scorer=fuzz.ratio, score_cutoff=70, limit=10)
    ids = dict.fromkeys(spellings[index][0] for _, _, index in near)
    known = (person for id_ in ids if (person := people.by_id(session.db, id_)) and not person.muted)
    return as_named(known)[:3]


def _has_more_to_it(words: Words, references: Sequence[Referent]) -> bool:
    """Whether a name may be part of a label, such as "Sam (work)" or "Thomas ❤️"."""
    return bool(references and _LABEL_SIGN.search(words.text))


def _unexplained(words: Words, references: Sequence[Referent]) -> list[int]:
    taken = words.known.union(*(reference.span for reference in references))
    return [index for index in range(len(words.tokens)) if index not in taken]


def _named(session: Session, words: Words, names: Mapping[int, set[Spelling]]) -> Iterator[Referent]:
    index = 0
    while index < len(words.tokens):
        span, spellings = _longest_name(words, index, names)
        ids = sorted({id_ for id_, name in spellings if _is_name(words, span, name)})
        found = [person for id_ in ids for person in named(session, id_)]
        if len(found) > 1:
            # Capitalised, so that "karim" is the name that two people share and not the id of one.
            first = next((f for f in words.tokens[index].forms if any(f in name for _, name in spellings)), None)
            rest = words.written(span)[words.tokens[index].stop - words.tokens[index].start :]
            found = (first and look_up(session, first.capitalize() + rest)) or found
        if found:
            yield Referent(span, found)
        index = span.stop if found else index + 1


def _longest_name(words: Words, start: int, names: Mapping[int, set[Spelling]]) -> tuple[range, set[Spelling]]:
    """It ends on a small word only when it is whole: "Karim de" is not "Karim de la Tour"."""
    spellings = names.get(start, set())
    longest = range(start, start + 1), spellings
    for index in range(start + 1, len(words.tokens)):
        if not (spellings := _continued(words, index, spellings, names.get(index, set()))):
            break
        span = range(start, index + 1)
        if index not in words.known or words.capital(index) or any(len(name) == len(span) for _, name in spellings):
            longest = span, spellings
    return longest


def _continued(words: Words, index: int, so_far: set[Spelling], holding: set[Spelling]) -> set[Spelling]:
    """The names that also hold this token, or a later word that it is the initial of."""
    word = words.tokens[index].key
    if words.gap_before(index) not in ("", "-", ".", "(") and word == "s":
        return set()
    if len(word) > 1:
        return so_far & holding
    initial = index not in words.dated and ((words.capital(index) and word != "i") or index not in words.known)
    return {
        (id_, name) for id_, name in so_far if any(part == word or (initial and part[0] == word) for part in name[1:])
    }


def _is_name(words: Words, span: range, name: tuple[str, ...]) -> bool:
    """Will, Mum and Sam (work) hold ordinary words, which name nobody unless they are written or placed as names."""
    first = span.start
    if len(span) > 1:
        return len(span) == len(name) or not words.known.issuperset(span)
    if first in words.dated:
        return False
    capital = words.capital(first) and first > 0
    if words.tokens[first].key not in name and not words.caseless(first) and not words.capital(first):
        return words.chances[first] >= _MAY_BE_A_ROLE and first not in words.known  # "adas car", but not "marks"
    leads = name[0] in (*words.tokens[first].forms, words.tokens[first].key[:-1])
    if first in words.known:
        # Folded, the name Ali is the Arabic for "on", but that could not end a phrase.
        ends = words.caseless(first) and span.stop in (len(words.tokens), *words.dated) and first not in words.pronouns
        return leads and (capital or ((ends or words.chances[first] >= LIKELY) and len(name) == 1))
    is_ordinary = words.tokens[first].key in question_model().common and not words.capital(first)
    return capital or words.chances[first] >= (_MAY_BE_A_ROLE if leads else LIKELY) or (leads and not is_ordinary)


def _with_surname(session: Session, words: Words, reference: Referent, references: Sequence[Referent]) -> Referent:
    """A known first name before an unknown surname is somebody else, unless the matcher says otherwise."""
    start, stop = reference.span.start, reference.span.stop
    gaps = ("", ".") if len(words.tokens[stop - 1].key) == 1 else ("",)  # as in "Sir W. Pen"
    if reference.role or stop not in _unexplained(words, references) or words.gap_before(stop) not in gaps:
        return reference
    if not (words.capital(stop) and words.capital(start)):
        return reference
    span = range(start, stop + 1)
    if found := look_up(session, words.written(span)):
        return Referent(span, found)
    is_noun = "de" in words.languages and words.chances[stop] < _SURE
    return reference if is_noun else replace(reference, span=span, people=[], partly=reference.people)
