"""Quotation marks, emphasis, capitals and emoji make grave news look like chatter, so the gate reads past them."""

import re

from iremember_cli.lang.sentences import is_filler
from iremember_cli.reader import wordlists

_MARKUP = re.compile(
    r"""["“”„«»‹›*~`]|(?<![^\W_])['‘’_]+(?=\w)|(?<=\S)['’_]+(?![^\W_])"""  # not the apostrophe of "she's"
    r"|\A[\s>•–—(\[{-]+|(?<![:;=-])[)\]}]+(?=\W*\Z)"  # brackets inside a sentence mark its clauses
)
_EMOJI = re.compile(r"[¡¿]|(?!\w)[\u2600-\u2bff\U0001f000-\U0001faff\ufe0f\u200d]|(?<!\S)(?:[:;=]-?[()DP/]+|<3)(?!\S)")
_STOPS = re.compile(r"[.!?؟…]+")


def undecorated(text: str) -> str:
    """Emoji, laughs and "!" are in every other chat line, so they go only where a listed word raises a doubt."""
    plain = _MARKUP.sub("", text)
    calm = _calm(plain)
    if calm != plain.split() and any(wordlists.sensitivity(plain)):
        plain = " ".join(calm)
    if plain.isupper():
        plain = plain.capitalize()
    return text if plain == text else " ".join(plain.split()) or text


def _calm(text: str) -> list[str]:
    pieces = _STOPS.sub(".", _EMOJI.sub(" ", text)).split()
    while pieces and is_filler(pieces[-1]):
        pieces.pop()
    return pieces
