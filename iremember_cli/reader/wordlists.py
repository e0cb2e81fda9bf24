"""The gate's word lists, from lang/<code>/sensitive.toml, matched in all languages at once on folded whole words."""

import re
from functools import cache

from iremember_cli import lang
from iremember_cli.text import WORD, words

_ARABIC_PARTICLES = "(?:[وف]?(?:[بك]?ال|لل|[بل])?)"
_LOOK = 80  # characters examined after a word


def sensitivity(text: str) -> tuple[int, int]:
    """How many different telling words, and suggestive ones, the text holds outside harmless phrases."""
    line = _pattern("harmless").sub("-", _line(text))
    telling = set(_pattern("telling").findall(line))
    return len(telling), len(set(_pattern("suggestive").findall(_pattern("telling").sub("-", line))))


def has_harmless_phrase(text: str) -> bool:
    return bool(_pattern("harmless").search(_line(text)))


def refers_to_others(text: str) -> bool:
    """By pronoun, role or hearsay, or as the subject of a clause. Names are found elsewhere."""
    line = _pattern("impersonal").sub("-", _line(text))
    return (
        bool(_pattern("others").search(line))
        or not set(WORD.findall(text.lower())).isdisjoint(lang.pooled("sensitive", "others_if_accented"))
        or any(map(_opens_a_clause_about_another, _following("determiners", line)))
    )


def speaks_of_self(text: str) -> bool:
    """As in "I was diagnosed" or "my insulin". "I" alone is not enough: "I hope the baker beats cancer"."""
    line = _line(text)
    return bool(_pattern("myself").search(line)) or any(map(_starts_with_condition, _following("mine", line)))


def has_no_subject(text: str) -> bool:
    """As diarists write of themselves: "Migraine again", "Started the new tablets"."""
    line = _line(text)
    return bool(_pattern("diary_verbs").match(line)) or _starts_with_condition(line)


def _following(key: str, line: str) -> list[str]:
    return [line[match.end() + 1 : match.end() + _LOOK] for match in _pattern(key).finditer(line)]


def _opens_a_clause_about_another(line: str) -> bool:
    """Given what follows a determiner: true of "baker has", false of "asthma is"."""
    verb = _pattern("third_person_verbs").search(" ".join(line.split()[:3]), 1)
    return verb is not None and not _starts_with_condition(line)


def _starts_with_condition(line: str) -> bool:
    if qualifier := _pattern("qualifiers").match(line):
        line = line[qualifier.end() + 1 :]
    if _pattern("carers").match(line):
        return False
    return any(_pattern(key).match(line) for key in ("telling", "suggestive", "body"))


def _line(text: str) -> str:
    return " ".join(words(text))


@cache
def _pattern(key: str) -> re.Pattern[str]:
    """A final * in a list stands for any ending."""
    entries = {_line(entry) + (r"\w*" if entry.endswith("*") else "") for entry in lang.pooled("sensitive", key)}
    longest_first = sorted(entries, key=lambda entry: (-len(entry), entry))
    return re.compile(rf"\b{_ARABIC_PARTICLES}({'|'.join(longest_first)})\b")
