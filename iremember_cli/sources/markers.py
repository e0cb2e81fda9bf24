"""The apps' own wording, from lang/*/exports.toml. A marker is a whole text in which * stands for anything."""

import fnmatch
import re
from functools import cache

from iremember_cli.lang import load
from iremember_cli.text import fold

_LONGEST = 400


def phrases(app: str, key: str, only: str | None = None) -> list[str]:
    languages = [language for code, language in load("exports").items() if only in (code, None)]
    return [phrase for language in languages for phrase in language.get(app, {}).get(key, [])]


def language_of(text: str, app: str, key: str) -> str | None:
    if not is_marker(text, app, key):
        return None
    return next(code for code in load("exports") if _pattern(app, key, code).match(fold(text).rstrip(".")))


def is_marker(text: str, app: str, key: str) -> bool:
    """Case, accents and a final full stop are ignored."""
    return len(text) <= _LONGEST and bool(_pattern(app, key).match(fold(text).rstrip(".")))


@cache
def _pattern(app: str, key: str, only: str | None = None) -> re.Pattern[str]:
    spellings = (fnmatch.translate(fold(phrase).rstrip(".")) for phrase in phrases(app, key, only))
    return re.compile("|".join(spellings) or "(?!)")
