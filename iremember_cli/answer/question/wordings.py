"""People by the words that the text itself uses for them: "my climbing partner", "la dame du rez-de-chaussée"."""

from iremember_cli.answer.question.referent import Words, named
from iremember_cli.answer.result import Named
from iremember_cli.answer.session import Session
from iremember_cli.lang.phrases import phrasebook
from iremember_cli.lang.tokens import Token, tokenize
from iremember_cli.store import people
from iremember_cli.text import fold

_STEM = 6  # letters that must agree, so that "meinem Nachbarn" finds "mein Nachbar"


def written_as_roles(session: Session, text: str) -> set[int]:
    """The tokens that repeat, word for word, a role of two words or more by which the text knows someone."""
    keys, found = [token.key for token in tokenize(text)], set[int]()
    for alias in people.roles_within(session.db, fold(text)):
        role = [token.key for token in tokenize(alias)]
        for start in range(len(keys)) if len(role) > 1 else ():
            if keys[start : start + len(role)] == role:
                found.update(range(start, start + len(role)))
    return found


def by_wording(session: Session, words: Words, span: range, *, exactly: bool = False) -> list[Named]:
    """Whoever has an alias with these telling words in any order or, unless `exactly`, with more besides."""
    asked = [_stems(words.tokens[index]) for index in span if index not in words.known]
    extra: dict[str, int] = {}
    for alias in people.aliases_holding(session.db, min(asked[0], key=len)) if asked else ():
        tokens = tokenize(alias.text)
        small = {hit.first for hit in phrasebook("questions").find(tokens) if hit.concept == "stop"}
        theirs = [_stems(token) for token in tokens]
        if alias.person_id != people.OWNER and all(any(word & other for other in theirs) for word in asked):
            more = sum(i not in small and not any(word & it for word in asked) for i, it in enumerate(theirs))
            # "My sister" must not find "my sister's boyfriend", so a single word has to be the whole alias.
            if not more or (not exactly and len(asked) > 1):
                extra[alias.person_id] = min(more, extra.get(alias.person_id, more))
    return [person for id_ in extra if extra[id_] == min(extra.values()) for person in named(session, id_)]


def _stems(token: Token) -> set[str]:
    return {form[:_STEM] for form in token.forms}
