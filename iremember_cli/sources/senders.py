"""Senders as the apps label them: by name, number or address, wrapped in invisible marks."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from iremember_cli.sources.records import ChatKind, Sender
from iremember_cli.text import words

_MARKS = re.compile("[\u200b\u200e\u200f\u061c\u202a-\u202e\u2066-\u2069\ufeff]")
_PHONE = re.compile(r"\(?\+?(?:[ ().‑-]{0,3}\d){7,17}")
_EMAIL = re.compile(r"[^@\s]+@[\w-]+(?:\.[\w-]+)+")


def without_marks(text: str) -> str:
    return _MARKS.sub("", text)


def clean_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", without_marks(name).replace("\0", "")).split())


def phone_in(text: str) -> str | None:
    """The number as digits, with its + if it has one, when the whole text is a phone number."""
    text = clean_name(text)
    if not _PHONE.fullmatch(text):
        return None
    return "+" * ("+" in text) + "".join(str(unicodedata.decimal(digit)) for digit in text if digit.isdecimal())


@lru_cache(maxsize=4096)
def sender(name: str, platform_id: str | None = None, *, handle: str = "", is_owner: bool = False) -> Sender:
    """`handle` is a number or address given beside the name; the name itself may be one too."""
    name = clean_name(name) or clean_name(handle)
    handle = clean_name(handle) or name
    email = handle.lower() if _EMAIL.fullmatch(handle) else None
    return Sender(name, platform_id, phone_in(handle), email, is_owner)


def kind_by_others(others: Collection[Sender], title: str) -> ChatKind:
    """For apps that mark the owner and name a one-to-one chat after the other party."""
    if len(others) > 1:
        return "group"
    return "direct" if any(same_name(other.name, title) for other in others) else "unknown"


def same_name(name: str, title: str) -> bool:
    """File names lose punctuation, emoji and sometimes spaces."""
    return ("".join(words(name)) or name) == ("".join(words(title)) or title)
