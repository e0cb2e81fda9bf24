"""Which lines of a journal open an entry. A file keeps to one style; dates written in a looser one are its text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum

from iremember_cli.sources.dates import LeadingDate, leading_date
from iremember_cli.sources.senders import without_marks

HEADING = re.compile(r" {0,3}(#{1,6})(?: +|(?=\d)|$)")

_DECORATION = "*_=~[]()#\t \xa0"
_SEPARATORS = tuple(":-–—|")
_BEFORE_TITLE = "*_=~])#\t \xa0:-–—|,·،."
_BEFORE_DATE = re.compile(r"(?:[:–—|,(\[،]| -) *")
_LIKE_A_DATE = re.compile(
    r"\d+[/-]\d+(?![\d:h])|\d+\.\d+\.|.{0,12}?\b\d\d?\b.{2,20}\b(?:1[6-9]|20)\d\d\b|.{2,20} \d\d?, \d{4}"
)
_IN_DIGITS = re.compile(r"\d+[./-]\d+[./-]\d")
_MISSPELT = re.compile(r"(?:\w+,? )?\d\d?\w{0,2}\.? \w+,? \d{4}\s*")
_SHORT = 100


class Style(IntEnum):
    MARKED = 0  # "## 2024-03-14", "**14 March 2024**"
    ALONE = 1  # a line that holds just a date, or a date and a title after a blank line
    INLINE = 2  # "2024-03-14: I made soup."


@dataclass(frozen=True)
class Heading:
    style: Style
    text: str  # from the date on, so that it can be read again once its year is known
    date: LeadingDate | None  # None if it only looks like one
    title: str = ""


def headings(lines: Iterable[str]) -> Iterator[tuple[str, Heading | None]]:
    """Each line, with what it would be as the heading of an entry."""
    previous, entry_level = "", 0
    for line in lines:
        heading = None
        clean = without_marks(line)
        if marker := HEADING.match(clean):
            heading = _marked(clean[marker.end() :], len(marker[1]), entry_level)
            entry_level = len(marker[1]) if heading and heading.date else entry_level
        elif not clean.startswith(("* ", "    ", "\t")) and "[[" not in clean[:5]:  # a link to another day
            heading = _bare(clean, follows_blank=not previous.strip())
        previous = line
        yield line, heading


def _marked(text: str, level: int, entry_level: int) -> Heading | None:
    text = text.strip(_DECORATION.replace(")", ""))
    text = text[next((at for at, character in enumerate(text) if character.isalnum()), 0) :]
    if date := leading_date(text):
        title = _title(date.rest)
        # With no year, "### 3 May: ideas" under a day is a subheading, and "## 3 may be enough" is no date.
        is_text = title and not date.has_year and (0 < entry_level < level or date.rest.lstrip()[:1].islower())
        return None if is_text else Heading(Style.MARKED, text, date, title)
    if 0 < entry_level < level or len(text) > _SHORT:
        return None
    for gap in _BEFORE_DATE.finditer(text):
        if (date := leading_date(text[gap.end() :])) and date.has_year and not _title(date.rest):
            return Heading(Style.MARKED, text[gap.end() :], date, text[: gap.start()])
    return Heading(Style.MARKED, text, None) if level == entry_level and _LIKE_A_DATE.match(text) else None


def _bare(line: str, follows_blank: bool) -> Heading | None:
    text = line.lstrip(_DECORATION + "-")
    if not (date := leading_date(text)):
        return Heading(Style.ALONE, text, None) if follows_blank and _MISSPELT.fullmatch(text) else None
    rest, title = date.rest.lstrip(_DECORATION), _title(date.rest)
    if not title:
        if line.startswith(("**", "__")):
            return Heading(Style.MARKED, text, date)
        # A sentence that was wrapped can leave a date alone on its last line.
        return Heading(Style.ALONE, text, date) if follows_blank or "." not in rest else None
    is_set_apart = rest.startswith(_SEPARATORS) or date.has_time or line.startswith(("**", "__", "["))
    is_like_a_title = len(title) <= 40 and not title[0].islower() and not title.endswith(".")
    is_set_apart |= follows_blank and (rest.startswith(". ") or is_like_a_title)
    if not date.has_year or text[:8].isdecimal() or not (is_set_apart or _IN_DIGITS.match(text)):
        return None
    style = Style.ALONE if follows_blank and is_set_apart and not line.startswith("- ") else Style.INLINE
    return Heading(style, text, date, title)


def _title(rest: str) -> str:
    title = rest.lstrip(_BEFORE_TITLE).rstrip().removesuffix(" *")  # jrnl's star
    return title if any(character.isalnum() or ord(character) > 0x2100 for character in title) else ""
