"""Text that only looks like a known format.

A chat read as a journal or a note would put other people's words in the owner's mouth, and a journal read as a note
would lose its days. Such files are refused instead.
"""

import re
from collections import Counter
from itertools import pairwise

from iremember_cli.lang import pooled
from iremember_cli.lang.given_names import is_given_name
from iremember_cli.sources.dates import leading_date
from iremember_cli.sources.formats.journal_headings import HEADING, headings
from iremember_cli.text import WORD, words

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
_CLOCK = re.compile(r"(?<![\d:])\d\d?[:h]\d\d(?::\d\d)?(?:\s?(?:[AaPp]\.?\s?[Mm]\b\.?|[صم]\b))?")
_TIMED_SENTENCE = re.compile(r"\W*[\d:h]+\W+[A-ZÀ-Þ]\w+ [a-zß-ÿ].*\.\s*")  # "10:00 Ada came by."
_NUMERIC_DATE = re.compile(r"\d{1,4}[./-]\d\d?[./-]\d{1,4}")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_NAME_WORDS = 3
_HEADING_CHARACTERS = 60
_MOST_SPEAKERS = 4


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
    return max(turns, timed) >= max(2, texts / 2) or _has_turns(lines)


def _has_turns(lines: list[str]) -> bool:
    """Turns that no colon marks: "21:05 Ada Hello", or a line "Ada  9:05 PM" or just "Ada" above each message.

    A diary's timed lines ("08:00 Coffee") open with many words, no names among them, and few twice in a day.
    """
    day: object = None
    said = Counter[tuple[object, str]]()
    texts = covered = 0
    for line, heading in headings(lines):
        if heading and heading.date and not heading.date.has_time:
            day = heading.text
        elif WORD.search(line) and not HEADING.match(line):
            texts += 1
            label = words(_CLOCK.sub(" ", _NUMERIC_DATE.sub(" ", line)))
            is_header = 0 < len(label) <= _NAME_WORDS and not line.rstrip().endswith(tuple(".!?؟"))
            is_timed = bool(_CLOCK.search(line, 0, 50)) and not _TIMED_SENTENCE.fullmatch(line)
            is_name_alone = is_header and is_given_name(label[0]) and not line.lstrip().startswith(("-", "*", "["))
            if label and (is_timed or is_name_alone) and (label[0] not in pooled("sentences", "openers")):
                said[day, label[0]] += 1
                covered += 2 if is_header and not _CLOCK.match(line) else 1
    labels = Counter[str]()
    for (_, word), count in said.items():
        labels[word] += count
    names = [word for word in labels if is_given_name(word)]
    if len(labels) < 2 or covered < 0.6 * texts:
        return False
    repeated = sum(count for count in said.values() if count > 1)
    is_by_name = len(names) > 1 and sum(map(labels.__getitem__, names)) >= 0.8 * labels.total()
    is_by_name |= bool(names) and len(labels) == 2 and labels.total() > 2
    return is_by_name or (len(labels) <= _MOST_SPEAKERS and repeated >= 0.6 * labels.total())


def resembles_dated_text(lines: list[str]) -> bool:
    dated = sum(bool(_DATED_LINE.match(line) or leading_date(line.lstrip("#*[ "))) for line in lines)
    months = (leading_date("1 " + line.lstrip("# ")) for line in lines if HEADING.match(line))
    has_days_under_months = sum(bool(_DAY_HEADING.fullmatch(line)) for line in lines) >= 2 and any(months)
    return (
        dated >= max(2, len(lines) / 8) or has_days_under_months or _days_in_titles(lines) > 1 or resembles_chat(lines)
    )


def _days_in_titles(lines: list[str]) -> int:
    """Short lines that end in a full date, each above some text: "Day 12, 14 March 2024"."""
    titles = (
        line
        for line, following in pairwise(lines)
        if len(line) <= _HEADING_CHARACTERS and _YEAR.search(line) and not _YEAR.search(following)
        if not line.lstrip().startswith(("- ", "* ", "|")) and not line.rstrip().endswith(".")
    )
    dates = (leading_date(title[word.start() :]) for title in titles for word in WORD.finditer(title))
    return len(
        {min(date.readings.values()).date() for date in dates if date and date.readings and not WORD.search(date.rest)}
    )
