"""Whether two single words could be the same given name or surname, in any script.

A score of STRONG or more may merge, given a single candidate, agreeing context and nothing against it. From WEAK up
to STRONG a pair is for review only. Below WEAK it is no evidence. An initial is always weak and has no blocking keys:
compare it once the rest of the name has matched.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from anyascii import anyascii

from iremember_cli.text import fold

STRONG = 0.8
WEAK = 0.5


@dataclass(frozen=True)
class NameMatch:
    """reason: same, spelling, script, nickname, short_form, typo, initial; or gender, distinct, unrelated."""

    score: float
    reason: str


def _sound(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", anyascii(word).lower().replace("ou", "u").replace("o", "u"))


def _skeleton(word: str) -> str:
    return re.sub("[^b-df-gj-np-tvxz]", "", _sound(word))


@lru_cache(maxsize=65536)
def compare(a: str, b: str) -> NameMatch:
    short, long = sorted((fold(a).strip("."), fold(b).strip(".")), key=len)
    if short == long:
        return NameMatch(1.0, "same")
    if len(short) == 1:
        return NameMatch(0.55, "initial") if long.startswith(short) else NameMatch(0.0, "unrelated")
    if short.isascii() != long.isascii() and _skeleton(short) == _skeleton(long):
        return NameMatch(0.85, "script")
    if _sound(short) == _sound(long):
        return NameMatch(0.9, "spelling")
    if len(short) >= 3 and len(long) > len(short) + 1 and _sound(long).startswith(_sound(short)):
        return NameMatch(0.8, "short_form")
    return NameMatch(0.0, "unrelated")


def blocking_keys(word: str) -> set[str]:
    """Words that can score WEAK or more share a key, initials apart."""
    return {"s:" + _skeleton(fold(word)), "p:" + _sound(fold(word))[:3]}
