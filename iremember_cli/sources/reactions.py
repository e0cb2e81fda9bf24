"""How warm a reaction is. The emoji itself is never kept."""

from collections.abc import Iterable
from datetime import datetime
from functools import cache, lru_cache

from iremember_cli.sources.markers import phrases
from iremember_cli.sources.records import Reaction, Sender
from iremember_cli.text import words

# Each kind has its emoji here, and its words under [reactions] in lang/*/exports.toml. The first that fits counts.
_KINDS = (
    ("dislike", "👎😠😡🤬🖕🙄😒🤮💩🤡", -0.5),
    ("love", "❤♥🧡💛💚💙💜🖤🤍🤎🩷🩵💕💖💗💓💞💘💝❣😍🥰😘🤗🫶🫂💋", 1.0),
    ("like", "👍👌👏🙏🎉🥳🔥💯💪🙌😊☺🙂😀😃😄😁🤩🤝", 0.5),
    ("laugh", "😂🤣😆😹", 0.5),
)
_NOTICED = 0.2  # a tear, a gasp or a question mark: attention, of no clear warmth


@cache
def vocabulary(key: str) -> frozenset[str]:
    return frozenset(words(" ".join(phrases("reactions", key))))


@lru_cache(maxsize=1024)
def warmth(shown: str) -> float:
    """Of an emoji, its name ("heart_eyes") or an app's wording ("Loved")."""
    said = set(words(shown))
    for kind, emoji, value in _KINDS:
        if not (set(emoji).isdisjoint(shown) and said.isdisjoint(vocabulary(kind))):
            return value if said.isdisjoint(vocabulary("negation")) else _KINDS[0][2]
    return {"+1": 0.5, "-1": -0.5}.get(shown.partition(":")[0], _NOTICED)


def reactions(given: Iterable[tuple[Sender | None, str]], at: datetime | None = None) -> tuple[Reaction, ...]:
    """From pairs of a person and what they put. A count with no names says nothing about anyone."""
    return tuple(Reaction(person, warmth(shown), at) for person, shown in given if person and person.name)
