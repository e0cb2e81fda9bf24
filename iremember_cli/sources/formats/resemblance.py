"""Text that only looks like a known format.

A chat read as a journal or a note would put other people's words in the owner's mouth, and a journal read as a note
would lose its days. Such files are refused instead.
"""

import re
from collections import Counter

from iremember_cli.sources.dates import leading_date
from iremember_cli.sources.formats.journal_headings import HEADING, headings

_DATED_LINE = re.compile(
    r"\W{0,5}(?:\d{1,4}\D{1,2}\d\d?\D{1,2}\d{2,4}(?!\d)|\d\d?/\d\d?\b|(?:\w+,? )?\d\d?\.? \w+\.? \d{4})"
    r"|.{1,40}\b\d+[./-]\d+[./-]\d+,? \d\d?:\d\d.{0,8}$"  # "Ada, [14.03.2024 21:05]"
)
_DAY_HEADING = re.compile(r"#+ (?:\w+,? )?\d\d?\w{0,2}\.?\s*")
_SPOKEN_LINE = re.compile(
    r"(?:\D{0,4}\d[\d:/., -]{3,25}(?:[AaPp][Mm])?\W{0,3})?\*{0,2}"
    r"(?P<name>[^\W\d][\w .'-]{0,30})(?: ?[(\[][^)\]]{4,30}[)\]])?(?:\*{0,2}:\*{0,2} |\t)\S"
)
_TIMED_SPEECH = re.compile(r"\D{1,12}\d\d?:\d\d[\d:]*\D{0,12}(?: -|\]) [^:]{1,40}: ")


def resembles_chat(lines: list[str]) -> bool:
    """Names that come back within one day. A template's "Mood:" and "Weather:" come back only the next."""
    day, said = None, Counter[tuple[object, str]]()
    texts = timed = 0
    for line, heading in headings(lines):
        if heading and heading.date:
            day = tuple(at.date() for at in heading.date.readings.values()) or heading.text
            line = heading.title
            timed += bool(_TIMED_SPEECH.match(line))
        texts += bool(line.strip())
        if spoken := _SPOKEN_LINE.match(line):
            said[day, spoken["name"]] += 1
    turns = sum(count for count in said.values() if count > 1) if len({name for _, name in said}) > 1 else 0
    return max(turns, timed) >= max(2, texts / 2)


def resembles_dated_text(lines: list[str]) -> bool:
    dated = sum(bool(_DATED_LINE.match(line) or leading_date(line.lstrip("#*[ "))) for line in lines)
    months = (leading_date("1 " + line.lstrip("# ")) for line in lines if HEADING.match(line))
    has_days_under_months = sum(bool(_DAY_HEADING.fullmatch(line)) for line in lines) >= 2 and any(months)
    return dated >= max(2, len(lines) / 8) or has_days_under_months or resembles_chat(lines)
