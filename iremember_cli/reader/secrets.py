"""Mask passwords, one-time codes, card numbers and IBANs before anything else sees the text."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement, islice

from iremember_cli import lang
from iremember_cli.text import fold

MASK = "[masked]"

Place = tuple[int, int]

_GAP = "[ \u00a0\u202f.-]"
_DIGIT_GROUPS = re.compile(rf"(?<![\w+])\d{{3,19}}+(?:{_GAP}\d{{1,6}}+){{0,9}}")
_IBAN = re.compile(rf"\b[a-z]{{2}}\d\d(?:{_GAP}?[a-z\d]){{11,30}}\b", re.IGNORECASE | re.ASCII)
_CODE = re.compile(
    r"(?<![\w:/.+€$£])(?:\d{3}[ -]\d{3}|\d\d \d\d(?: \d\d)?|(?:[A-Z]-)?[A-Za-z]?\d{2,8}[A-Za-z]?\d{0,4})"
    r"(?![\w/%€$£]|[:.,-]\d| ?[€$£])"
)
_TIME_OR_ORDINAL = re.compile(r"\d\d(?:h\d\d|th|st|nd|rd|am|pm)", re.IGNORECASE)
_CARD_CHECK = re.compile(r"\b(?:cvv|cvc|crypto(?:gramme)?)\b\D{0,12}(\d{3,4})\b", re.IGNORECASE)
_TOKEN = re.compile(r"[:=]|[^\s:=]\S*")
_SENTENCE_END = re.compile(r"[.!?؟]\s")
_QUOTED = re.compile(r"[\"“«]\s?([^\"”»\n]{1,80}?)\s?[\"”»]")
_WRAPPING = ".,;?؟،\"'“”«»()"
_REACH = 60  # characters between a secret and the word that announces it
_REACH_TOKENS = 7


def mask_secrets(text: str, previous: str = "") -> str:
    """`previous` is the message before, which may have asked for the password that this one gives."""
    places = [*_passwords(text), *_answers(text, previous)]
    if any(map(str.isdecimal, text)):
        places += [*_ibans(text), *_cards(text), *_codes(text)]
    pieces = []
    done = 0
    for start, end in sorted(places):
        if start >= done:
            pieces += [text[done:start], MASK]
        done = max(done, end)
    return "".join(pieces) + text[done:]


@cache
def _announcing(key: str) -> re.Pattern[str]:
    phrases = {form for phrase in lang.pooled("secrets", key) for form in (phrase, fold(phrase))}
    longest_first = sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
    return re.compile(rf"\b[وف]?(?:{'|'.join(map(re.escape, longest_first))})\b", re.IGNORECASE)


@cache
def _listed(key: str) -> frozenset[str]:
    return frozenset(map(fold, lang.pooled("secrets", key)))


def _ibans(text: str) -> Iterator[Place]:
    for match in _IBAN.finditer(text):
        # The match may have run on into the next words, so try each place where a group ends.
        ends = [group.end() for group in re.finditer(r"[^\W_]+", match[0])]
        for end in reversed(ends):
            compact = re.sub(_GAP, "", match[0][:end])
            number = "".join(str(int(character, 36)) for character in compact[4:] + compact[:4])
            if len(compact) >= 15 and sum(map(str.isdigit, compact)) >= 10 and int(number) % 97 == 1:
                yield match.start(), match.start() + end
                break


def _cards(text: str) -> Iterator[Place]:
    for match in _DIGIT_GROUPS.finditer(text):
        groups = list(re.finditer(r"\d+", match[0]))
        for first, last in combinations_with_replacement(range(len(groups)), 2):
            digits = [int(digit) for group in groups[first : last + 1] for digit in group[0]]
            if 13 <= len(digits) <= 19 and 2 <= digits[0] <= 6 and len(groups[first][0]) >= 4 and _passes_luhn(digits):
                yield match.start() + groups[first].start(), match.start() + groups[last].end()
    yield from (match.span(1) for match in _CARD_CHECK.finditer(text))


def _passes_luhn(digits: list[int]) -> bool:
    return (sum(digits[-1::-2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[-2::-2])) % 10 == 0


def _codes(text: str) -> Iterator[Place]:
    for match in _CODE.finditer(text):
        if len(match[0]) < 4 or _TIME_OR_ORDINAL.fullmatch(match[0]):
            continue
        before = _SENTENCE_END.split(text[max(match.start() - _REACH, 0) : match.start()])[-1]
        after = _SENTENCE_END.split(text[match.end() : match.end() + _REACH])[0]
        if re.fullmatch(r"(?:19|20)\d\d", match[0]):  # a year, unless it is plainly given as the code
            before, after = " ".join(before.split()[-2:]), ""
        elif _first_word(after) not in _listed("links"):  # "482913 is your code"
            after = ""
        if _speaks_of_code(f"{before} {after}"):
            yield match.span()


def _first_word(text: str) -> str:
    return fold(text).partition(" ")[0]


def _speaks_of_code(text: str) -> bool:
    return bool(_announcing("codes").search(_announcing("harmless_codes").sub("", text)))


def _passwords(text: str) -> Iterator[Place]:
    for match in _announcing("passwords").finditer(text):
        announced, same_clause = False, True
        for token in islice(_TOKEN.finditer(text, match.end(), match.end() + 4 * _REACH), _REACH_TOKENS):
            word = token[0].rstrip(_WRAPPING)
            if token[0].endswith((":", "=")) or fold(word) in _listed("links"):
                announced = same_clause
            elif fold(word) in _listed("conjunctions"):
                announced = same_clause = False
            elif quoted := _QUOTED.match(text, token.start()):
                yield quoted.span(1)
                break
            elif word != MASK and (_looks_secret(word) or (announced and _could_be_password(word))):
                yield token.start(), token.start() + len(word)
                break
            elif token[0].endswith((".", "!")):
                break
            else:
                announced = False


def _answers(text: str, previous: str) -> Iterator[Place]:
    """A bare reply to a message about a password or a code."""
    if len(text) > _REACH or not previous:
        return
    tokens = [token for token in _TOKEN.finditer(text) if fold(token[0]) not in _listed("links")]
    asked = previous[-2 * _REACH :]
    if len(tokens) > 3:
        return
    if _speaks_of_code(asked):
        yield from (match.span() for match in _CODE.finditer(text) if len(match[0]) >= 4)
    if _announcing("passwords").search(asked):
        is_whole_answer = len(tokens) == 1 and asked.rstrip().endswith(("?", "؟", ":")) and len(text) >= 6
        for token in tokens:
            if _looks_secret(token[0].rstrip(_WRAPPING)) or (is_whole_answer and _could_be_password(token[0])):
                yield token.span()


def _looks_secret(word: str) -> bool:
    """Digits, inner symbols or inner capitals: no ordinary word."""
    if len(word) < 5 or "://" in word or _TIME_OR_ORDINAL.fullmatch(word):
        return False
    if re.fullmatch(r"[\d:/.-]+", word):
        return word.isdecimal()
    is_address = re.fullmatch(r"[\w.+-]+@[\w-]+\.[\w.]+", word)
    return not is_address and bool(re.search(r"\d|[_#$%&*@!]\w|[a-z]{3}[A-Z][a-z]{3}", word))


def _could_be_password(word: str) -> bool:
    return len(word) >= 4 and fold(word.strip(_WRAPPING + "!")) not in _listed("not_passwords")
