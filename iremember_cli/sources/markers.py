"""The apps' own wording, from lang/*/exports.toml. A marker is a whole text in which * stands for anything."""

import fnmatch
import re
from functools import cache

from iremember_cli.lang import load
from iremember_cli.text import fold

_LONGEST = 600


def phrases(app: str, key: str) -> list[str]:
    return [phrase for language in load("exports").values() for phrase in language.get(app, {}).get(key, [])]


def is_marker(text: str, app: str, key: str) -> bool:
    """Case, accents and a final full stop are ignored."""
    return len(text) <= _LONGEST and bool(_pattern(app, key).match(fold(text).rstrip(".")))


@cache
def _pattern(app: str, key: str) -> re.Pattern[str]:
    return re.compile("|".join(fnmatch.translate(fold(phrase).rstrip(".")) for phrase in phrases(app, key)))
