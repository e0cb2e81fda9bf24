"""Text as words that remember their place and what stands between them."""

import re
from dataclasses import dataclass
from functools import lru_cache

from iremember_cli.text import WORD, fold

# Longest first. They attach to the front of the next word: "and", "so", "to", "with", "like".
ARABIC_PARTICLES = ("ول", "وب", "فل", "فب", "و", "ف", "ل", "ب", "ك")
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

    @property
    def capital(self) -> bool:
        return self.text[0].isupper()

    @property
    def caseless(self) -> bool:
        return not self.text[0].isupper() and not self.text[0].islower() and self.text[0].isalpha()

    @property
    def after_stop(self) -> bool:
        return not _SENTENCE_ENDS.isdisjoint(self.gap)


def tokenize(text: str) -> list[Token]:
    """The words outside links and e-mail addresses, then an empty-keyed token that holds the closing punctuation."""
    if "@" in text or "://" in text or "www." in text:
        text = _ADDRESSES.sub(lambda address: "/" * len(address[0]), text)
    tokens, last = [], 0
    for word in WORD.finditer(text):
        start, stop = word.span()
        written, between = word[0], text[last:start]
        tokens.append(Token(written, folded(written), start, stop, "" if between == " " else _gap(between)))
        last = stop
    tokens.append(Token(" ", "", len(text), len(text), _gap(text[last:])))
    return tokens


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
    if token.key in ("th", "ph", "ch", "chr", "wm") and token.capital:
        return following.gap == "."
    if len(token.key) != 1 or not token.capital or token.gap == "'" or token.key == "i":
        return False
    return following.gap in (".", ".—") or (following.gap == "'" and token.key == "o")


def is_arabic(word: str) -> bool:
    return "\u0600" <= word[:1] <= "\u06ff"


def without_particles(key: str) -> list[str]:
    """What an Arabic word would be without the particles it may start with."""
    if not is_arabic(key):
        return []
    stems = [key[len(front) :] for front in ARABIC_PARTICLES if key.startswith(front) and len(key) > len(front) + 1]
    # "To the" is written without the article's first letter.
    return stems + ["ا" + key[len(front) :] for front in ("ل", "ول") if key.startswith(front + "ل")]
