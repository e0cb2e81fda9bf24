"""Reactions that travel as text, which repeats the message: an iPhone's `Loved “See you”`, Android's `👍 to “See you”`.

Invariant: such a text is never yielded as a message, whether or not the message that it repeats is found.
"""

import re
import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from iremember_cli.sources.markers import is_marker
from iremember_cli.sources.reactions import reactions, vocabulary
from iremember_cli.sources.records import Message, Record
from iremember_cli.sources.senders import without_marks
from iremember_cli.text import squeeze, words

_OPENING = re.compile('["“„«\u200a]')
_CLOSING = re.compile('["”“»\u200a]')
_FRAME = 60  # characters of the phone's own wording on either side
_HELD = 1000  # records kept back, among which the repeated message is looked for
_TITLE_WORDS = 3
_UNKNOWN_WORDS = 2


def with_tapbacks(records: Iterable[Record]) -> Iterator[Record]:
    held: deque[Record] = deque()
    try:
        for record in records:
            if not (isinstance(record, Message) and record.chat.kind != "journal" and _is_taken(record, held)):
                held.append(record)
            if len(held) > _HELD:
                yield held.popleft()
    except Exception:
        yield from held  # what came before the damage is kept
        raise
    yield from held


def _is_taken(message: Message, held: deque[Record]) -> bool:
    """Whether it is a reaction. If so, it is put on the message that it repeats."""
    readings = [
        (_index_of(repeated, message, held), frame, repeated)
        for frame, repeated in _framings(without_marks(message.text))
        if _may_be_wording(frame)
    ]
    is_typed = '"' in message.text[:_FRAME]  # phones use curly marks
    for index, frame, repeated in sorted(readings, key=lambda reading: reading[0] is None):
        if (_unknown_words(frame) and (index is None or is_typed)) or (
            index is None and is_typed and _is_short(repeated)
        ):
            continue
        if index is not None and isinstance(target := held[index], Message):
            kept = tuple(reaction for reaction in target.reactions if reaction.sender != message.sender)
            is_removal = not vocabulary("removed").isdisjoint(words(frame))
            added = () if is_removal else reactions([(message.sender, frame)], message.at)
            held[index] = replace(target, reactions=kept + added)
        return True
    return is_marker(message.text, "reactions", "to_media")


def _may_be_wording(frame: str) -> bool:
    said, unknown = words(frame), _unknown_words(frame)
    if _keywords().intersection(said):
        return unknown <= _UNKNOWN_WORDS
    has_emoji = any(unicodedata.category(character) == "So" for character in frame)
    return has_emoji and len(said) == 1 and said[0] in vocabulary("other")  # Android's `👍 to “...”`


def _unknown_words(frame: str) -> int:
    known = _keywords() | vocabulary("other") | vocabulary("negation")
    return sum(word not in known for word in words(frame))


def _framings(text: str) -> Iterator[tuple[str, str]]:
    """Each way to read the text as a quotation and the wording around it, which may hold quotation marks itself."""
    for opening in _OPENING.finditer(text, 0, _FRAME):
        for closing in reversed(list(_CLOSING.finditer(text, max(len(text) - _FRAME, opening.end() + 1)))):
            if (repeated := text[opening.end() : closing.start()].strip()) and not _OPENING.match(repeated):
                yield f"{text[: opening.start()]} {text[closing.end() :]}", repeated


def _index_of(repeated: str, reaction: Message, held: deque[Record]) -> int | None:
    """A long message is cut short with an ellipsis."""
    wanted = squeeze(repeated).rstrip("”“»")
    start = wanted.removesuffix("…").removesuffix("...")
    for back, earlier in enumerate(reversed(held), 1):
        if isinstance(earlier, Message) and earlier.text.lstrip()[:1] == wanted[:1] and earlier.chat == reaction.chat:
            text = squeeze(earlier.text).rstrip("”“»")
            if text == wanted or (start != wanted and text.startswith(start)):
                return len(held) - back
    return None


def _is_short(repeated: str) -> bool:
    """As in `Loved "Dune"`, which a person may type."""
    return len(repeated.split()) <= _TITLE_WORDS


@cache
def _keywords() -> frozenset[str]:
    return frozenset().union(*map(vocabulary, ("love", "like", "dislike", "laugh", "noticed", "removed")))
