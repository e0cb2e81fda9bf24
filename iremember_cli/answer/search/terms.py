"""A question's words as search terms: the memories that hold each one, and how much it tells."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import log

from iremember_cli.answer.question.parse import Question
from iremember_cli.lang.tokens import Token, attached
from iremember_cli.store import search
from iremember_cli.store.cipher import Connection

_SHORTEST_STEM = 5  # letters, outside Arabic


@dataclass(frozen=True, slots=True)
class Term:
    memories: set[int]
    weight: float  # inverse document frequency, 1 for a word used once


def terms_of(db: Connection, question: Question, indexes: Iterable[int]) -> list[Term]:
    size = len(search.id_range(db))
    tokens = {question.tokens[index].key: question.tokens[index] for index in indexes}
    found = (search.with_any(db, *_spellings(token, question.say.language)) for token in tokens.values())
    return [Term(ids, log(1 + size / (len(ids) or 1)) / log(1 + size)) for ids in found]


def _spellings(token: Token, language: str) -> tuple[list[str], list[str]]:
    """Whole words and beginnings of words. The index stems English only, so other endings are cut off here."""
    if len(token.forms) > 1 or "\u0600" <= token.key[0] <= "\u06ff":
        stems = {form for form in token.forms if len(form) > 2}
        # A final ta marbuta, which fold turns into ha, becomes ta before a suffix.
        stems = {stem.removesuffix("ه") if len(stem) > 3 else stem for stem in stems}
        fronts = ["", *(particle for particle, restored in attached("particles", "articles") if not restored)]
        return [token.key], [front + stem for stem in sorted(stems) for front in fronts]
    if language == "en" or len(token.key) < _SHORTEST_STEM:
        return [token.key], []
    return [token.key], [token.key[: max(_SHORTEST_STEM, len(token.key) - 3)]]
