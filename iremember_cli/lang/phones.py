"""Phone numbers: the one place where they are compared. A card seldom says which country its numbers are from."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from phonenumbers import PhoneNumber

Holder = TypeVar("Holder")

_PHONE = re.compile(r"\+?[\d\s().\-/‑]{6,30}")
_IN_TEXT = re.compile(r"\+?\d+(?:[ \u00a0\u202f().\-/‑]{1,3}\d+){0,11}")
_FEWEST_DIGITS, _MOST_DIGITS = 6, 17
# Mexico and Argentina put a digit before the ten of a mobile, which some apps write and others leave out.
_MOBILE_MARKS = {52: "1", 54: "9"}
_DIGITS_AFTER_MARK = 10


def digits_of(text: str) -> str:
    """In ASCII, whatever the script."""
    return "".join(str(unicodedata.decimal(character)) for character in text if character.isdecimal())


def normal_phone(text: str) -> str | None:
    """Digits, with a plus when the country is given; None for anything but a phone number."""
    text = "".join(character for character in text if unicodedata.category(character) != "Cf")
    text = text.strip().removeprefix("tel:").replace("(+", "+").replace("(0)", "")
    digits = digits_of(text)
    if not _PHONE.fullmatch(text) or len(digits) < _FEWEST_DIGITS:
        return None
    if digits.startswith("00"):
        return "+" + digits[2:]
    return "+" + digits if text.startswith("+") else digits


@lru_cache(maxsize=1 << 14)
def international(phone: str) -> str | None:
    """One spelling for all the ways to write a normal phone with its country; None if it has no country."""
    number = _parsed(phone)
    return _spelling(number) if number else phone if phone.startswith("+") else None


@lru_cache(maxsize=1 << 14)
def without_country(phone: str) -> frozenset[str]:
    """The digits that may be written for a normal phone with no plus: for +33639981234, 0639981234 among others."""
    number = _parsed(phone)
    if not number:
        return frozenset({phone.lstrip("+")})
    import phonenumbers

    country = number.country_code or 0
    national = _spelling(number).removeprefix(f"+{country}")
    trunk = phonenumbers.ndd_prefix_for_region(phonenumbers.region_code_for_country_code(country), True)
    forms = {phone[1:], national, f"{trunk or ''}{national}"}
    for mark in {"", _MOBILE_MARKS.get(country, "")}:
        if marked := _parsed(f"+{country}{mark}{national}"):
            dialled = phonenumbers.format_number(marked, phonenumbers.PhoneNumberFormat.NATIONAL)
            forms |= {f"{country}{mark}{national}", digits_of(dialled)}
    return frozenset(forms | {form.lstrip("0") for form in forms})


def same_phone(a: str, b: str) -> bool:
    """Of two normal phones. One with no country is taken to be from the other's."""
    if a.startswith("+") and b.startswith("+"):
        return a == b or (_ending(a) == _ending(b) and international(a) == international(b))
    return _ending(a) == _ending(b) and any(
        one.lstrip("0") == other.lstrip("0") or one in without_country("+" + other.lstrip("+"))
        for one, other in ((a, b), (b, a))
        if not one.startswith("+")
    )


def sharing_a_phone(held: Iterable[tuple[str, Holder]]) -> Iterator[list[Holder]]:
    """Who has each number. A national number that fits two countries' numbers is matched with neither."""
    by_ending: dict[str, dict[str, list[Holder]]] = defaultdict(lambda: defaultdict(list))
    for phone, user in held:
        by_ending[_ending(phone)][phone].append(user)
    for _, by_phone in sorted(by_ending.items()):
        alike = {phone: {other for other in by_phone if same_phone(phone, other)} for phone in by_phone}
        clear = {phone for phone, others in alike.items() if all(others <= alike[other] for other in others)}
        for phones in sorted({tuple(sorted(alike[phone] & clear)) if phone in clear else (phone,) for phone in alike}):
            yield [user for phone in phones for user in by_phone[phone]]


def phones_in(text: str) -> Iterator[tuple[int, int, str]]:
    """Start, stop and normal phone of every run of digit groups that could be a number, overlapping ones included."""
    for run in _IN_TEXT.finditer(text):
        groups = [(run.start() + group.start(), run.start() + group.end()) for group in re.finditer(r"\+?\d+", run[0])]
        for (start, _), (_, stop) in combinations_with_replacement(groups, 2):
            phone = normal_phone(text[start:stop]) if stop - start > _FEWEST_DIGITS else None
            if phone and len(phone) <= _MOST_DIGITS:
                yield start, stop, phone


def _ending(phone: str) -> str:
    """What a number keeps however it is dialled."""
    return phone[-_FEWEST_DIGITS:]


def _parsed(phone: str) -> "PhoneNumber | None":
    if not phone.startswith("+"):
        return None
    import phonenumbers

    try:
        return phonenumbers.parse(phone)
    except phonenumbers.NumberParseException:
        return None


def _spelling(number: "PhoneNumber") -> str:
    import phonenumbers

    national = phonenumbers.national_significant_number(number)
    if len(national) > _DIGITS_AFTER_MARK:
        national = national.removeprefix(_MOBILE_MARKS.get(number.country_code or 0, ""))
    return f"+{number.country_code}{national}"
