"""What a text is about, in its own words.

There is no parser. A word counts as a subject when it follows an article or a possessive ("the van", "ton dîner") or
carries the Arabic article, and is neither vague nor a word of time. All talk of money is one subject.
"""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from iremember_cli.lang.phrases import phrasebook
from iremember_cli.lang.tokens import Token, attached, is_arabic, tokenize

MONEY = "€"  # its stem; no word has this one
_STEM_LETTERS = 6
_SMALL_WORDS = ("periods", "deadlines", "grammar", "common")
_AMOUNT = re.compile(r"[$€£]\s?\d[\d.,]*k?|\d[\d.,]*\s?[$€£]")


class Word(NamedTuple):
    stem: str
    written: str
    is_subject: bool


def speaks_of_money(text: str) -> bool:
    return bool(_AMOUNT.search(text)) or not {"debt", "money"}.isdisjoint(_concepts(text))


def speaks_of_debt(text: str) -> bool:
    return "debt" in _concepts(text)


def _concepts(text: str) -> set[str]:
    return {hit.concept for hit in phrasebook("subjects").find(tokenize(text))}


def words_of(text: str, names: Collection[str] = ()) -> Iterator[Word]:
    """Those that could name a subject. `names` are folded words that stand for people."""
    tokens = tokenize(text)
    hits = phrasebook("subjects").find(tokens)
    concepts = {index: hit.concept for hit in hits for index in range(hit.first, hit.stop)}
    small = {hit.first for topic in _SMALL_WORDS for hit in phrasebook(topic).find(tokens) if hit.stop == hit.first + 1}
    introduced = {hit.stop for hit in hits if hit.concept == "determiner"}
    introduced |= {index + 1 for index in introduced if concepts.get(index) == "adjective"}
    yield from (Word(MONEY, amount.rstrip(".,"), True) for amount in _AMOUNT.findall(text))
    for index, token in enumerate(tokens):
        if concepts.get(index) in ("debt", "money", "bills"):
            yield Word(MONEY, token.text, True)
        elif index not in concepts and index not in small and _is_long_word(token) and not {*token.forms} & {*names}:
            is_subject = (index in introduced and token.gap in ("", "'")) or _has_article(token)
            yield Word(min(token.forms, key=len).removesuffix("s")[:_STEM_LETTERS], token.text, is_subject)


def _is_long_word(token: Token) -> bool:
    return len(token.key) >= 3 and token.key[-1].isalpha() and not token.key[0].isdigit()


def _has_article(token: Token) -> bool:
    articles = tuple(front for front, _ in attached("articles") if len(front) > 1)
    return is_arabic(token.key) and any(form.startswith(articles) for form in token.forms)
