"""The words of lang/*/secrets.toml, which say that a secret is near."""

import re
from functools import cache

from iremember_cli import lang
from iremember_cli.text import fold

MASK = "[masked]"
REACH = 60  # characters between a secret and the word that announces it
SENTENCE_END = re.compile(r"[.!?؟]\s")
WRAPPING = ".,;?؟،\"'“”«»()"

Place = tuple[int, int]


@cache
def announcing(key: str) -> re.Pattern[str]:
    """Also inside a setting's name, as in DB_PASSWORD. In a list, * stands for the rest of a word."""
    longest_first = sorted(_phrases(key), key=lambda phrase: (-len(phrase), phrase))
    either = "|".join(map(re.escape, longest_first))
    either = either.replace(r"\*", r"[^\W\d_]{0,16}").replace(r"\ ", "[ _-]").replace("'", "['’]")
    return re.compile(rf"(?<![^\W_])[وف]?(?:{either})(?![^\W_])", re.IGNORECASE)


def announcers(key: str, text: str) -> list[re.Match[str]]:
    """Nearly every text has none, which plain searches show far sooner than the pattern does."""
    lowered = text.lower()
    return list(announcing(key).finditer(text)) if any(map(lowered.__contains__, _stems(key))) else []


def is_listed(word: str, *keys: str) -> bool:
    plain = fold(word.strip(WRAPPING + "!"))
    return any(plain in _listed(key) for key in keys)


def asks_for(key: str, previous: str) -> bool:
    return bool(announcers(key, previous[-2 * REACH :]))


def _phrases(key: str) -> set[str]:
    return {form for phrase in lang.pooled("secrets", key) for form in (phrase, fold(phrase))}


@cache
def _stems(key: str) -> tuple[str, ...]:
    stems = {max(re.split("[ *']", phrase), key=len) for phrase in _phrases(key)}
    return tuple(stem for stem in stems if not any(other in stem for other in stems - {stem}))


@cache
def _listed(key: str) -> frozenset[str]:
    return frozenset(map(fold, lang.pooled("secrets", key)))
