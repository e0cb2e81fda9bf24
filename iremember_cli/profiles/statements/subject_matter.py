"""What a promise, or the news of its outcome, is about: its stems, less dates and small words."""

from functools import cache

from iremember_cli import lang
from iremember_cli.lang.tokens import forms_of
from iremember_cli.text import words

_STEM = 5  # letters
_SHORTEST = 3


def stems_of(text: str) -> frozenset[str]:
    small = small_words()
    forms = (forms_of(word) for word in words(text))
    bare = (min(its_forms, key=len) for its_forms in forms if small.isdisjoint(its_forms))
    return frozenset(word.removesuffix("s")[:_STEM] for word in bare if len(word) >= _SHORTEST)


@cache
def small_words() -> frozenset[str]:
    """A fixed list, not the store's own frequencies, so that new text cannot change an old outcome."""
    tables = [*lang.load("grammar").values(), *lang.load("deadlines").values()]
    tables += [data[key] for data in lang.load("periods").values() for key in ("weekday", "month", "unit")]
    tables += [*lang.load("common").values(), *lang.load("commitments").values()]
    return frozenset(word for table in tables for phrases in table.values() for word in words(str(phrases)))
