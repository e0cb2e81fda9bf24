"""The one way text is compared, and made safe to print, throughout the product."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise

_MARKS = re.compile(
    "[\u0300-\u036f\u0610-\u061a\u0640\u064b-\u065f\u0670\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]"
)
_SPELLINGS = str.maketrans({"’": "'", "‘": "'", "ʼ": "'", "ى": "ي", "ة": "ه", "ٱ": "ا", "œ": "oe", "æ": "ae"})
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SYMBOLS = re.compile(r"[^\w\x00-\u1fff]")
WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f\u064b-\u065f\u0670\u0900-\u0963])*")


def fold(text: str) -> str:
    """Drop case, accents, Arabic vowel signs and hamza seats, direction marks and repeated spaces."""
    if not text.isascii():
        text = _MARKS.sub("", unicodedata.normalize("NFKD", text)).casefold().translate(_SPELLINGS)
    return " ".join(text.lower().split())


def searchable(text: str) -> str:
    """Folded, with emoji set apart: SQLite takes those newer than Unicode 6.1 for letters of the word they touch."""
    return " ".join(_SYMBOLS.sub(r" \g<0> ", fold(text)).split())


def words(text: str) -> list[str]:
    return WORD.findall(fold(text))


def word_parts(text: str) -> Iterator[tuple[int, int]]:
    """Start and stop of each word, cut again at inner capitals and digits: AdaTurns40 has three parts."""
    for word in WORD.finditer(text):
        cuts = [word.start()]
        for place in range(word.start() + 1, word.end()) if not word[0][1:].islower() or not word[0].isalpha() else ():
            before, letter = text[place - 1], text[place]
            if before.isdecimal() != letter.isdecimal() or (before.islower() and letter.isupper()):
                cuts.append(place)
        yield from pairwise([*cuts, word.end()])


def squeeze(text: str) -> str:
    """Without white space, which differs between two exports of one message."""
    return "".join(text.split())


def without_controls(text: str) -> str:
    """Without terminal escapes or direction overrides. Tabs and line feeds stay."""
    return _CONTROLS.sub(" ", text)


def one_line(text: str) -> str:
    return " ".join(without_controls(text).split())


def excerpt(text: str, names: Iterable[str], length: int = 160) -> str:
    """The part of a long text around the first of the names that it holds."""
    if len(text) <= length:
        return text
    place = min((found for name in names if (found := text.find(name)) >= 0), default=0)
    start = text.rfind(" ", 0, max(place - length // 3, 0)) + 1
    return "…" * (start > 0) + text[start : start + length] + "…" * (start + length < len(text))


def json_text(value: object) -> str:
    """JSON that is safe on a terminal: json.dumps leaves C1 controls and direction overrides unescaped."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    return _CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", text)
