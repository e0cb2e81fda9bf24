"""The one way text is compared throughout the product."""

import re
import unicodedata

_MARKS = re.compile(
    "[\u0300-\u036f\u0610-\u061a\u0640\u064b-\u065f\u0670\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]"
)
_SPELLINGS = str.maketrans({"’": "'", "‘": "'", "ʼ": "'", "ى": "ي", "ة": "ه", "ٱ": "ا", "œ": "oe", "æ": "ae"})
WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f\u064b-\u065f\u0670\u0900-\u0963])*")


def fold(text: str) -> str:
    """Drop case, accents, Arabic vowel signs and hamza seats, direction marks and repeated spaces."""
    if not text.isascii():
        text = _MARKS.sub("", unicodedata.normalize("NFKD", text)).casefold().translate(_SPELLINGS)
    return " ".join(text.lower().split())


def words(text: str) -> list[str]:
    return WORD.findall(fold(text))


def squeeze(text: str) -> str:
    """Without white space, which differs between two exports of one message."""
    return "".join(text.split())
