"""Column and key names, in any of the languages and however they are capitalised or spaced."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from iremember_cli.sources.markers import phrases
from iremember_cli.text import words

_UNIT = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


@lru_cache(maxsize=1024)
def column_key(name: str) -> str:
    return "".join(words(_UNIT.sub("", name)))


def find_column(names: Iterable[str], role: str) -> str | None:
    """The name that best fits a role in [columns]; earlier spellings there win over later ones."""
    ranks = _ranks(role)
    fitting = [name for name in names if column_key(name) in ranks]
    return min(fitting, key=lambda name: ranks[column_key(name)], default=None)


@cache
def _ranks(role: str) -> dict[str, int]:
    names = phrases("columns", role, "en") + phrases("columns", role) + phrases("columns", f"{role}_otherwise")
    return {key: rank for rank, key in enumerate(dict.fromkeys(map(column_key, names)))}
