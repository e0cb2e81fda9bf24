"""Secrets that are numbers: one-time codes, cards, IBANs and identity numbers."""

import re
from collections.abc import Iterator
from itertools import combinations_with_replacement

from iremember_cli.lang.phones import digits_of
from iremember_cli.reader.secrets.announcing import (
    REACH,
    SENTENCE_END,
    Place,
    announcers,
    announcing,
    asks_for,
    is_listed,
)

_GAP = "[ \u00a0\u202f.-]"
_DIGIT_GROUPS = re.compile(rf"(?<![\w+])\d{{3,19}}+(?:{_GAP}\d{{1,6}}+){{0,9}}")
_IBAN = re.compile(rf"\b[a-z]{{2}}\d\d(?:{_GAP}?[a-z\d]){{11,30}}\b", re.IGNORECASE | re.ASCII)
_CODE = re.compile(
    r"(?<![\w:/.+€$£])(?:\d{3}[ -]\d{3}|\d\d \d\d(?: \d\d)?|(?:[A-Z]-)?[A-Za-z]?\d{2,8}[A-Za-z]?\d{0,4})"
    r"(?![\w/%€$£]|[:.,-]\d| ?[€$£])"
)
TIME_OR_ORDINAL = re.compile(r"\d\d(?:h\d\d|th|st|nd|rd|am|pm)", re.IGNORECASE)
_CARD_CHECK = re.compile(r"\b(?:cvv|cvc|crypto(?:gramme)?)\b\D{0,12}(\d{3,4})\b", re.IGNORECASE)
_IDENTITY = re.compile(
    r"(?<![\w+:/.€$£-])(?:[A-Z]{1,4}[ -])?[A-Za-z]{0,6}\d[A-Za-z\d]{0,19}"
    r"(?:[ ./-](?:[A-Z]{0,2}\d[A-Z\d]{0,12}|[A-HJ-Z])\b){0,8}(?![\w%€$£]| ?[€$£])"
)
_DATE = re.compile(r"\d\d?[./-]\d\d?[./-](?:\d\d)?\d\d|\d{4}-\d\d-\d\d|(?:19|20)\d\d[ /-](?:19|20)?\d\d")
# Those that their shape gives away: of the United States, the United Kingdom, the Emirates and Mexico.
_WELL_KNOWN_IDENTITY = re.compile(
    r"(?<![\w+-])(?:\d{3}-\d\d-\d{4}|[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]|784-\d{4}-\d{7}-\d"
    r"|[A-Z]{4}\d{6}[HM][A-Z]{5}\w\d)(?![\w-])"
)
_FRENCH_IDENTITY = re.compile(r"(?<![\w+])[12](?:[ .]?\d){14}\b")
_SPANISH_IDENTITY = re.compile(r"\b([XYZ\d])-?(\d\.?\d{3}\.?\d{3})[ -]?([A-Z])\b")
_SPANISH_CHECK_LETTERS = "TRWAGMYFPDXBNJZSQVHLCKE"
_WORDS_BEFORE_IDENTITY = 6
_WORDS_IN_A_REPLY = 4


def find(text: str, previous: str) -> Iterator[Place]:
    if not any(map(str.isdecimal, text)):
        return
    for finder in (_ibans, _cards, _codes, _well_known_identities):
        yield from finder(text)
    is_reply = bool(previous) and len(text) <= REACH and sum(map(str.isalpha, text.split())) < _WORDS_IN_A_REPLY
    if is_reply and len(text.split()) <= _WORDS_IN_A_REPLY and _speaks_of_code(previous[-2 * REACH :]):
        yield from (match.span() for match in _CODE.finditer(text) if len(match[0]) >= 4)
    yield from _identities(text, asked=is_reply and asks_for("identities", previous))


def _well_known_identities(text: str) -> Iterator[Place]:
    yield from (match.span() for match in _WELL_KNOWN_IDENTITY.finditer(text))
    for match in _FRENCH_IDENTITY.finditer(text):
        number, check = divmod(int(digits_of(match[0])), 100)
        if check == 97 - number % 97:
            yield match.span()
    for match in _SPANISH_IDENTITY.finditer(text):
        first = str("XYZ".index(match[1])) if match[1].isalpha() else match[1]
        if _SPANISH_CHECK_LETTERS[int(digits_of(first + match[2])) % 23] == match[3]:
            yield match.span()


def _identities(text: str, *, asked: bool) -> Iterator[Place]:
    """ "Passport no. 123456789", "my passport is 123456789", "123456789 is my passport number"."""
    if not asked and not announcers("identities", text):
        return
    # Or "DNI" would be read as the start of the number.
    text = announcing("identities").sub(lambda name: name[0].lower() if name[0].isascii() else name[0], text)
    for match in _IDENTITY.finditer(text):
        digits, length = len(digits_of(match[0])), sum(map(str.isalnum, match[0]))
        if not (digits >= 6 or (digits >= 2 and length >= 8)) or _DATE.fullmatch(match[0]):
            continue
        before = text[max(match.start() - 2 * REACH, 0) : match.start()]
        after = text[match.end() : match.end() + REACH].split()[:_WORDS_BEFORE_IDENTITY]
        named_after = after and is_listed(after[0], "links") and announcing("identities").search(" ".join(after))
        if asked or named_after or _leads_to_identity(before):
            yield match.span()


def _leads_to_identity(before: str) -> bool:
    _, *pieces = announcing("identities").split(before)
    if not pieces:
        return False
    between = re.findall(r"[^\s:#=]+|[:#=]", pieces[-1])
    if len(between) > _WORDS_BEFORE_IDENTITY or any(is_listed(word, "conjunctions") for word in between):
        return False
    leads = not between or between[-1] in ":#=,-" or is_listed(between[-1], "links", "numbers")
    return leads and not any(word.endswith((",", "،", "!", "?", ".")) and len(word) > 4 for word in between[:-1])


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
        if len(match[0]) < 4 or TIME_OR_ORDINAL.fullmatch(match[0]):
            continue
        before = SENTENCE_END.split(text[max(match.start() - REACH, 0) : match.start()])[-1]
        after = SENTENCE_END.split(text[match.end() : match.end() + REACH])[0]
        if re.fullmatch(r"(?:19|20)\d\d", match[0]):  # a year, unless it is plainly given as the code
            before, after = " ".join(before.split()[-2:]), ""
        elif not is_listed(after.lstrip().partition(" ")[0], "links"):  # "482913 is your code"
            after = ""
        if _speaks_of_code(f"{before} {after}"):
            yield match.span()


def _speaks_of_code(text: str) -> bool:
    return bool(announcing("codes").search(announcing("harmless_codes").sub("", text)))
