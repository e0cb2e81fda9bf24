"""A reference among the tokens of its sentence, and what stands right around it."""

from dataclasses import dataclass

from iremember_cli.lang.vocabulary import anywhere
from iremember_cli.people.mentions.reference import (
    Reference,
)
from iremember_cli.people.mentions.text import Text

_QUOTES = str.maketrans("", "", '"«»“”„')


@dataclass(frozen=True, slots=True)
class Placed:
    """A reference and the tokens it covers."""

    ref: Reference
    first: int
    last: int  # one past its end


def gap_before(text: Text, index: int) -> str:
    return text.tokens[index].gap.translate(_QUOTES)


def gap_after(text: Text, item: Placed) -> str:
    """The punctuation after it, less the full stop of its own last initial."""
    gap = gap_before(text, item.last)
    return gap[1:] if item.ref.stop > text.tokens[item.last - 1].stop else gap


def is_closed(text: Text, item: Placed) -> bool:
    return bool(gap_before(text, item.last).strip("'-")) or not text.tokens[item.last].key


def is_governed(text: Text, item: Placed) -> bool:
    return bool(text.before("prepositions", item.first) or text.before("person_before", item.first))


def opens(text: Text, index: int) -> bool:
    """At the start of a sentence, or right after a greeting."""
    greeted = anywhere("greetings").before(text.tokens, index)
    return index == 0 or text.tokens[index].after_stop or bool(greeted) or text.tokens[index].gap == ","
