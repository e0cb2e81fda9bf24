"""Mask passwords, keys, bank and identity numbers, and telling links before anything else sees the text."""

from collections.abc import Sequence
from itertools import accumulate

from iremember_cli.reader.secrets import keys, links, numbers, passwords
from iremember_cli.reader.secrets.announcing import MASK, Place

__all__ = ["MASK", "mask_pieces", "mask_secrets"]


def mask_secrets(text: str, previous: str = "") -> str:
    """`previous` is the message before, which may have asked for the secret that this one gives."""
    return _masked(text, _places(text, previous))


def mask_pieces(pieces: Sequence[str], previous: str = "") -> list[str]:
    """For the stored parts of one message: one may announce the secret that the next holds."""
    places = _places("\n".join(pieces), previous)
    starts = accumulate((len(piece) + 1 for piece in pieces), initial=0)
    return [
        _masked(piece, [(max(a - start, 0), b - start) for a, b in places if a < start + len(piece) and b > start])
        for piece, start in zip(pieces, starts, strict=False)
    ]


def _places(text: str, previous: str) -> list[Place]:
    return sorted(place for finder in (passwords, keys, numbers, links) for place in finder.find(text, previous))


def _masked(text: str, places: Sequence[Place]) -> str:
    pieces = []
    done = 0
    for start, end in places:
        if start >= done:
            pieces += [text[done:start], MASK]
        done = max(done, end)
    return "".join(pieces) + text[done:]
