"""Phone numbers and e-mail addresses, written one way so that they can be compared."""

import re
import unicodedata

_PHONE = re.compile(r"\+?[\d\s().\-/‑]{6,30}")
_SUBSCRIBER_DIGITS = 9


def normal_phone(text: str) -> str | None:
    """Digits, with a plus when the country is given; None for anything but a phone number."""
    text = "".join(character for character in text if unicodedata.category(character) != "Cf")
    text = text.strip().removeprefix("tel:").replace("(0)", "")
    digits = "".join(str(unicodedata.decimal(character)) for character in text if character.isdecimal())
    if not _PHONE.fullmatch(text) or len(digits) < 6:
        return None
    if digits.startswith("00"):
        return "+" + digits[2:]
    return "+" + digits if text.startswith("+") else digits


def phone_ending(phone: str) -> str:
    """What a number keeps however it is dialled."""
    return phone.lstrip("+0")[-_SUBSCRIBER_DIGITS + 1 :]


def same_phone(a: str, b: str) -> bool:
    """A card seldom says which country it is from, so a national number equals the end of an international one."""
    if a.startswith("+") and b.startswith("+"):
        return a == b
    short, long = sorted((a.lstrip("+0"), b.lstrip("+0")), key=len)
    return short == long or (len(short) >= _SUBSCRIBER_DIGITS - 1 and long.endswith(short))
