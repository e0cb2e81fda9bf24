"""The gate's word lists, from lang/<code>/sensitive.toml, matched in all languages at once on folded whole words."""

import re
from functools import cache

from iremember_cli import lang
from iremember_cli.text import WORD, words

_ARABIC_PARTICLES = "(?:[وف]?(?:[بك]?ال|لل|[بل])?)"
_DIARY_START = 2  # words


def sensitivity(text: str) -> tuple[int, int]:
    """How many different telling words, and suggestive ones, the text holds outside harmless phrases."""
    line = _pattern("harmless").sub("-", _line(text))
    telling = set(_pattern("telling").findall(line))
    return len(telling), len(set(_pattern("suggestive").findall(_pattern("telling").sub("-", line))))


def refers_to_others(text: str) -> bool:
    """By pronoun, role or hearsay. Names are found elsewhere."""
    if _pattern("others").search(_pattern("impersonal").sub("-", _line(text))):
        return True
    return not set(WORD.findall(text.lower())).isdisjoint(lang.pooled("sensitive", "others_if_accented"))


def speaks_of_self(text: str) -> bool:
    """As in "I was diagnosed" or "my insulin". "I" alone is not enough: "I hope the baker beats cancer"."""
    line = _line(text)
    owned = (" ".join(line[match.end() :][:60].split()[:2]) for match in _pattern("mine").finditer(line))
    return bool(_pattern("myself").search(line)) or any(map(_names_a_condition, owned))


def has_no_subject(text: str) -> bool:
    """As diarists write of themselves: "Migraine again", "Started the new tablets"."""
    start = " ".join(words(text)[:_DIARY_START])
    return any(_pattern(key).match(start) for key in ("diary_verbs", "telling", "suggestive"))


def _names_a_condition(line: str) -> bool:
    return any(_pattern(key).search(line) for key in ("telling", "suggestive", "body"))


def _line(text: str) -> str:
    return " ".join(words(text))


@cache
def _pattern(key: str) -> re.Pattern[str]:
    """A final * in a list stands for any ending."""
    entries = {_line(entry) + (r"\w*" if entry.endswith("*") else "") for entry in lang.pooled("sensitive", key)}
    longest_first = sorted(entries, key=lambda entry: (-len(entry), entry))
    return re.compile(rf"\b{_ARABIC_PARTICLES}({'|'.join(longest_first)})\b")
