"""The one tokeniser: text as words that remember their place and what stands between them."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from iremember_cli.lang import pooled
from iremember_cli.text import WORD, fold

_STRETCHED = re.compile(r"([^\W\d])\1{2,}")
# "N+1" is French for a manager, and a date in figures is one word.
_WORD = re.compile(rf"\b[nN]\+\d\b|\d{{1,4}}(?:[-/.]\d{{1,4}}){{1,2}}|{WORD.pattern}(?:\u0640+{WORD.pattern})*")
_ADDRESSES = re.compile(r"(?:https?://|www\.)\S+|(?<![\w.+-])[\w.+-]{1,64}@[\w-]+\.[\w.]+")
_SENTENCE_ENDS = frozenset(".!?…؟\n")

folded = lru_cache(maxsize=1 << 16)(fold)


@dataclass(slots=True)
class Token:
    text: str
    key: str  # folded
    start: int
    stop: int
    gap: str  # the punctuation before it, without spaces; a hyphen only when it joins two words, else a dash
    forms: tuple[str, ...]  # the key, then what is left of it without each particle or article that it may start with

    @property
    def capital(self) -> bool:
        return self.text[0].isupper()

    @property
    def caseless(self) -> bool:
        return not self.text[0].isupper() and not self.text[0].islower() and self.text[0].isalpha()

    @property
    def after_stop(self) -> bool:
        return not _SENTENCE_ENDS.isdisjoint(self.gap)


@lru_cache(maxsize=1 << 11)
def tokenize(text: str) -> tuple[Token, ...]:
    """The words outside links and e-mail addresses. Cached, so that all who read a sentence share its tokens."""
    text = _without_addresses(text)
    tokens, last = [], 0
    for word in _WORD.finditer(text):
        start, stop = word.span()
        if key := folded(written := word[0]):
            tokens.append(Token(written, key, start, stop, _gap(text[last:start]), forms_of(key)))
            last = stop
    return tuple(tokens)


def closed_tokens(text: str) -> list[Token]:
    """The words, then a token with an empty key that holds the closing punctuation."""
    tokens = tokenize(text)
    closing = _without_addresses(text)[tokens[-1].stop if tokens else 0 :]
    return [*tokens, Token(" ", "", len(text), len(text), _gap(closing), ("",))]


def _without_addresses(text: str) -> str:
    if "@" in text or "://" in text or "www." in text:
        return _ADDRESSES.sub(lambda address: "/" * len(address[0]), text)
    return text


@lru_cache(maxsize=1 << 10)
def _gap(between: str) -> str:
    if between in (" ", ""):
        return ""
    if between == "-":
        return between
    marks = "\n" if "\n" in between else ""
    return fold(between).replace(" ", "").replace("-", "—").replace("–", "—").replace("،", ",") + marks


def is_initial(token: Token, following: Token) -> bool:
    """The W of "W. Holt", or the O of "O'Brien". "So did I. Sam left" has none."""
    if token.key in _long_initials() and token.capital:
        return following.gap == "."
    if len(token.key) != 1 or not token.capital or token.gap == "'" or token.key == "i":
        return False
    return following.gap in (".", ".—") or (following.gap == "'" and token.key == "o")


def is_arabic(word: str) -> bool:
    return "\u0600" <= word[:1] <= "\u06ff"


@cache
def _long_initials() -> frozenset[str]:
    return frozenset(pooled("sentences", "long_initials"))


@cache
def attached(*kinds: str) -> list[tuple[str, str]]:
    """(letters to take off, letters to put back), from lang/ar/particles.toml."""
    return [(front, restored) for kind in kinds for front, restored in pooled("particles", kind)]


@lru_cache(maxsize=1 << 15)
def forms_of(key: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys((key, *_stems(key, "particles", "articles"))))


def unstretched(key: str) -> str:
    """ "Saaaam" is Sam, called out."""
    return _STRETCHED.sub(r"\1", key)


def without_particles(key: str) -> list[str]:
    """What an Arabic name or role would be without the particles it may start with, the shortest first."""
    return sorted(_stems(key, "particles", "before_people"), key=len)


def _stems(key: str, *kinds: str) -> list[str]:
    fronts = attached(*kinds) if is_arabic(key) else ()
    return [back + key[len(front) :] for front, back in fronts if key.startswith(front) and len(key) > len(front) + 1]
