"""Words for a person that are nobody's name or listed role: another spelling, another wording, or somebody unknown."""

import re
from collections.abc import Iterator, Sequence

from iremember_cli.answer.question.referent import Referent, Words, look_up, named
from iremember_cli.answer.question.wordings import by_wording
from iremember_cli.answer.result import Named
from iremember_cli.answer.session import Session
from iremember_cli.store.people import OWNER, aliases_holding
from iremember_cli.text import fold
from iremember_cli.text import words as folded_words

_INITIALS = re.compile(r"(?:[^\W\d_](?:\. ?)?){2,3}")
_RESPELLINGS_TRIED = 2
_FAINT = 0.1  # a word with this chance of being a person is still tried as another spelling of a first name


def respelt_or_unknown(session: Session, words: Words, references: Sequence[Referent]) -> list[Referent]:
    """The people besides `references`. An unknown one counts only if nobody else is named, or by a capital."""
    taken = {index for reference in references for index in reference.span}
    alone = all(reference.is_owner for reference in references)
    found = []
    for span in words.marked():
        if taken.isdisjoint(span):
            texts = _texts(words, span)[:_RESPELLINGS_TRIED]
            people = by_wording(session, words, span) or next(filter(None, (look_up(session, it) for it in texts)), [])
            people = people or _by_initials(session, words.written(span))
            if people or alone:
                found.append(Referent(span, people, respelt=bool(people)))
    if known := [reference for reference in found if reference.people]:
        return known
    for span, text in list(_given_names(words, taken))[:_RESPELLINGS_TRIED] if alone else ():
        if not any(span.start in it.span and len(it.span) > 1 and words.capital(span.start) for it in found) and (
            people := look_up(session, text)
        ):
            return [Referent(span, people, respelt=True)]
    return sorted(found, key=lambda reference: -max(words.chances[index] for index in reference.span))[:1]


def _texts(words: Words, span: range) -> list[str]:
    """As written, then without the particles that may be attached."""
    return [words.written(span), *(words.tokens[span.start].forms[1:] if len(span) == 1 else ())]


def _by_initials(session: Session, text: str) -> list[Named]:
    """Whoever "Z.K." or "MJ" could be."""
    if not _INITIALS.fullmatch(text) or not (text.isupper() or "." in text):
        return []
    initials = fold(text).replace(".", "").replace(" ", "")
    names = (alias for alias in aliases_holding(session.db, initials[0]) if alias.kind == "name")
    ids = {it.person_id for it in names if "".join(word[0] for word in folded_words(it.text)) == initials} - {OWNER}
    return [person for id_ in sorted(ids) for person in named(session, id_)]


def _given_names(words: Words, taken: set[int]) -> Iterator[tuple[range, str]]:
    """Comparing a word with every alias is slow, so it is kept for those that are first names."""
    for index, chance in enumerate(words.chances):
        looks_like_one = words.caseless(index) or (index and words.capital(index)) or chance >= _FAINT
        if looks_like_one and index not in taken and index not in words.known:
            from iremember_cli.lang.given_names import is_given_name

            span = range(index, index + 1)
            yield from ((span, text) for text in _texts(words, span) if is_given_name(text))
