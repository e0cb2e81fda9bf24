"""Cut text of any language into sentences. Invariant: the pieces, none blank, concatenate to exactly the text."""

import re
from functools import cache
from itertools import pairwise

from iremember_cli import lang
from iremember_cli.text import WORD, fold, words

_CANDIDATE = re.compile(r"(?<![.!?…؟۔।])(?P<stop>[.!?…؟۔।]++)(?P<close>(?:[ \u00a0\u202f]?»|[\"'”’“)\]*_])*+)\s+|\n\s*")
_LAST_TWO_WORDS = re.compile(r"(?:([^\W_]+)\.?[^\S\n]+)?([^\W_]+(?:\.[^\W\d_])*)\Z")
_AFTER_INITIALS = re.compile(r"(?<=\.[^\W\d_]\.)\s+")
_REPEATS = re.compile(r"(..??)\1+")
_LOOK = 48  # characters examined on either side of a full stop
_WRAPPED_LINE = 60  # a shorter line was ended on purpose


def split_sentences(text: str) -> list[str]:
    if not text.strip():
        return []
    cuts = [0]
    start = 0
    for end in [*(match.end() for match in _CANDIDATE.finditer(text) if _ends_sentence(text, match)), len(text)]:
        if WORD.search(text, start, end):  # emoji and punctuation alone stay with their neighbour
            cuts.append(end)
        elif len(cuts) > 1:
            cuts[-1] = end
        start = end
    cuts[max(len(cuts) - 1, 1) :] = [len(text)]
    return [text[start:end] for start, end in pairwise(cuts)]


def cut_after_initials(sentence: str) -> list[str]:
    """Earlier releases ended a sentence at "H.L.", and their forget blocks hold the pieces."""
    return _AFTER_INITIALS.split(sentence)


def is_filler(text: str) -> bool:
    """Whether the text is only an acknowledgement, a greeting or a laugh, however long it is drawn out."""
    if len(text) > _LOOK or any(ord(character) >= 0x2600 for character in text):  # an emoji can carry tone
        return False
    return all(_REPEATS.sub(r"\1", word) in _fillers() for word in words(text))


@cache
def _fillers() -> frozenset[str]:
    return frozenset(_REPEATS.sub(r"\1", word) for word in _listed("fillers"))


@cache
def _listed(key: str) -> frozenset[str]:
    return frozenset(map(fold, lang.pooled("sentences", key)))


def _ends_sentence(text: str, match: re.Match[str]) -> bool:
    following = text[match.end() : match.end() + _LOOK]
    goes_on = following[:1].islower()
    if match[0].count("\n") > 1:
        return True
    if match["stop"] is None:
        line = text[max(match.start() - _WRAPPED_LINE, 0) : match.start()]
        return not (goes_on and len(line) == _WRAPPED_LINE and "\n" not in line)
    if "\n" in match[0] and match["stop"] != ".":
        return True
    if match["close"] or match["stop"].endswith(("..", "…")):
        return not goes_on
    if match["stop"] != ".":
        return True
    return _is_full_stop(text[max(match.start() - _LOOK, 0) : match.start()], following, "\n" in match[0])


def _is_full_stop(before: str, following: str, ends_line: bool) -> bool:
    """Whether a lone dot ends a sentence, and not a title, an initial, an abbreviation or an ordinal."""
    last = _LAST_TWO_WORDS.search(before)
    if last is None:
        return True
    earlier, word = last[1] or "", last[2]
    if word.lower() in lang.pooled("sentences", "titles"):  # not folded: "ça." is no "ca."
        return False
    if ends_line:
        return True
    next_word = next(iter(words(following)), "")
    if word.isdecimal() and len(word) <= 2:
        numbers_a_list = not before.rpartition("\n")[2].removesuffix(word).strip()
        is_ordinal = fold(earlier) in _listed("before_ordinals") or next_word in _listed("after_ordinals")
        return not (numbers_a_list or is_ordinal)
    opens = following[:1].isupper() and next_word in _listed("openers") and following[1:2] != "."
    if len(word) == 1 and not before[:-1].endswith(("'", "’")):
        if earlier.isdecimal() and word.islower():  # a unit: "19 h."
            return following[:1].isupper()
        no_name = any(fold(earlier) in _listed(key) for key in ("titles", "long_titles", "openers"))
        after_given_name = earlier[:1].isupper() and not no_name
        # "M. Le Gall" and "Sir W. Batten" go on, but "Karim M. Il est parti" does not.
        return opens and (after_given_name or word != "M" or next_word not in _listed("particles"))
    are_initials = "." in word and word.isupper()
    return opens or not (are_initials or fold(word) in _listed("abbreviations"))
