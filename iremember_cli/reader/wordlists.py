"""The gate's word lists, from lang/<code>/sensitive.toml, matched in all languages at once."""

from iremember_cli.lang.phrases import phrasebook
from iremember_cli.lang.tokens import tokenize


def listed_words(text: str) -> tuple[int, int, int]:
    """How many different telling words and suggestive ones the text holds, and harmless phrases that cancel some."""
    tokens = tokenize(text)
    hits = phrasebook("sensitive").find(tokens)
    taken: set[int] = set()
    counts = []
    for concept in ("harmless", "telling", "suggestive") if hits else ():
        found = [hit for hit in hits if hit.concept == concept and taken.isdisjoint(range(hit.first, hit.stop))]
        taken.update(index for hit in found for index in range(hit.first, hit.stop))
        counts.append(len({tokens[hit.first].key for hit in found}))
    harmless, telling, suggestive = counts or (0, 0, 0)
    return telling, suggestive, harmless


def sensitivity(text: str) -> tuple[int, int]:
    return listed_words(text)[:2]


def is_in_first_person(text: str) -> bool:
    return any(hit.concept == "first_person" for hit in phrasebook("sensitive").find(tokenize(text)))
