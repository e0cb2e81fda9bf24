"""The trait words of lang/*/traits.toml, in every form."""

from functools import cache

from iremember_cli import lang
from iremember_cli.text import fold


def is_trait_word(folded: str) -> bool:
    return folded in trait_words()


@cache
def trait_words() -> dict[str, dict[str, str]]:
    """Each folded form, with the trait that it names in each language."""
    found: dict[str, dict[str, str]] = {}
    for language, data in lang.load("traits").items():
        named = [(key, word) for key, words in data["traits"].items() for word in fold(words).split()]
        for key, word in (*named, *((word, word) for word in fold(data["others"]).split())):
            forms = [word.removesuffix(old) + new for old, new in data["endings"] if word.endswith(old)]
            for form in (word, *forms):
                found.setdefault(form, {}).setdefault(language, key)
    return found
