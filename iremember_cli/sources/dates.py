"""Dates and times as people and phones write them.

A date is read under every order of day, month and year at once; date_order.py then picks one for the whole file.
"""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache, lru_cache
from zoneinfo import ZoneInfo

from iremember_cli.lang import load, pooled
from iremember_cli.lang.dates import ORDERS, YEARS, DateOrder, day_of, days_in_figures
from iremember_cli.text import fold

Readings = dict[DateOrder, datetime]


_LONGEST = 80
_DIGIT = re.compile(r"\d")
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?)?", re.ASCII)
_NUMBER = re.compile(r"\d{9,19}(?:\.\d+)?")
_COMPACT = re.compile(r"((?:19|20)\d{6})[T _-]?(\d{6}|\d{4})(Z?)", re.ASCII)
_MIDNIGHT = re.compile(r"[ T](?:0?0:00(?::00)?(?:\.0+)?|12:00(?::00)? AM)$")
_NAMED_OFFSET = re.compile(r"(?:GMT|UTC)([+-])([01]\d):?([0-5]\d)")
_PUNCTUATION = {"،": ",", "–": "-", "—": "-", "‐": "-", "‑": "-", "−": "-"}
# Only abbreviations with one meaning among the supported languages' regions.
_ZONE_HOURS = {"cet": 1, "cest": 2, "mez": 1, "mesz": 2, "wet": 0, "west": 1, "bst": 1, "eet": 2, "eest": 3}
_ZONE_HOURS |= {"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}


@dataclass(frozen=True, slots=True)
class LeadingDate:
    readings: Readings  # empty for a date that no calendar has, or that lacks a year
    rest: str
    has_time: bool
    has_year: bool


def instant(epoch: object) -> datetime | None:
    """Seconds, or milli-, micro- or nanoseconds, since 1970, on this machine's clock."""
    try:
        seconds = float(str(epoch))
        if not 1e8 <= seconds < 1e19:
            return None
        while seconds >= 7e9:
            seconds /= 1000
        return datetime.fromtimestamp(int(seconds), UTC).astimezone() if seconds >= 1e8 else None
    except (ValueError, OverflowError, OSError):
        return None


def read_date(text: str) -> Readings:
    """A whole cell or field. UTC says nothing of where the writer was, so it moves to this machine's clock."""
    text = text.strip()
    with suppress(ValueError, OverflowError, OSError):
        if compact := _COMPACT.fullmatch(text):
            with suppress(ValueError):
                return _certain(datetime.fromisoformat(f"{compact[1]}T{compact[2]}{compact[3]}"), bool(compact[3]))
        if _ISO.fullmatch(text):
            return _certain(datetime.fromisoformat(text), text.endswith("Z"))
        if _NUMBER.fullmatch(text):
            return _certain(at, False) if (at := instant(text)) else {}
        if (found := leading_date(text)) and not found.rest.strip(" .,"):
            return found.readings
    return {}


def read_date_and_time(day: str, clock: str) -> Readings:
    """A date and a time from two columns. A spreadsheet may have added midnight to the date."""
    if not (day and clock):
        return read_date(day or clock)
    return read_date(f"{_MIDNIGHT.sub('', day)} {clock}") or read_date(clock) or (read_date(day) if ":" in day else {})


def moment(text: object) -> datetime | None:
    """A date from an app that always writes it unambiguously."""
    readings = set(read_date(str(text)).values())
    return readings.pop() if len(readings) == 1 else None


def zone_named(name: str) -> tzinfo | None:
    """ "Europe/Paris" or "GMT+01:00"."""
    if offset := _NAMED_OFFSET.fullmatch(name):
        return timezone(timedelta(hours=int(offset[1] + offset[2]), minutes=int(offset[1] + offset[3])))
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return None


def leading_date(line: str, year: int | None = None) -> LeadingDate | None:
    """The date that opens a line, and what follows it. `year` completes a date such as "14 March"."""
    if not _DIGIT.search(line, 0, 40):
        return None
    plain, offsets = _plain(line[:_LONGEST])
    match = _numeric_pattern().match(plain)
    if not (match and (match["hour"] or match.end() == len(plain))):  # spares most files the loading of month names
        match = _worded_pattern().match(plain)
    if not match:
        return None
    parts = match.groupdict()
    days = _days(parts, year)
    try:
        clock, zone = _clock(parts), _zone(parts)
        readings = {order: datetime.combine(day, clock, zone) for order, day in days.items()}
        if zone is UTC and not parts["offset"]:
            readings = {order: at.astimezone() for order, at in readings.items()}
    except (ValueError, OverflowError, OSError):
        readings = {}
    rest = line[offsets[match.end()] :]
    return LeadingDate(readings, rest, bool(parts["hour"]), bool(parts["a"] or parts["compact"] or _year(parts)))


def _certain(at: datetime, is_utc: bool) -> Readings:
    return dict.fromkeys(ORDERS, (at.astimezone() if is_utc else at).replace(microsecond=0)) if at.year in YEARS else {}


def _plain(text: str) -> tuple[str, range | list[int]]:
    """Lower case with ASCII digits and spaces and no marks, and where each character, and the end, came from."""
    if text.isascii():
        return text.lower().replace("\t", " "), range(len(text) + 1)
    offsets = [offset for offset, character in enumerate(text) if _plain_character(character)]
    return "".join(map(_plain_character, text)), [*offsets, len(text)]


@lru_cache(maxsize=4096)
def _plain_character(character: str) -> str:
    if character.isspace():
        return " "
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    return _PUNCTUATION.get(character) or fold(character)[:1]


def _any_of(words: list[str]) -> str:
    spellings = sorted({_plain(word)[0].rstrip(".") for word in words}, key=len, reverse=True)
    return "(?:" + "|".join(map(re.escape, spellings)) + ")"


def _with_clock(day: str) -> re.Pattern[str]:
    joiner = rf"(?: {{0,2}}[,@|·_-]? {{0,3}}(?:{_any_of(pooled('dates', 'before_time'))} )?|t)"
    period = rf"(?:[ap]\.? ?m\b\.?|{_any_of(list(_periods()))}(?![^\W\d])\.?)"
    zone = (
        rf"(?: ?(?P<zone>z|utc|gmt|{'|'.join(_ZONE_HOURS)})\b)?"
        r"(?: ?(?P<offset>(?:\+\d\d?(?::?\d\d)?|(?<![: ]\d\d:\d\d)-(?:0\d|1[0-2])(?::?[03]0)?|-0\d:?[03]0))(?![\d:]))?"
    )
    clock = (
        rf"(?P<hour>\d\d?)(?:(?:[:.]| ?h ?)(?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?:[.,]\d{{1,9}})?)?(?!\d)"
        rf"|h\b|(?= ?(?:[ap]\.?m|uhr)\b))(?: ?(?:uhr|h|hs)\b)?(?: ?(?P<period>{period}))?{zone}"
    )
    era = rf"(?: ?{_any_of(pooled('dates', 'after_year'))}(?!\w))?"
    return re.compile(rf" *{day}{era}(?:{joiner}{clock})?(?: (?P<late_year>\d{{4}})$)?")


_NUMERIC_DAY = (
    r"(?P<a>\d{4}|\d\d?)(?P<gap>[./_-]) ?(?P<b>\d\d?)(?P=gap) ?(?P<c>\d{4}|\d\d?)(?![\d/])(?:\.(?= \d))?"
    r"|(?P<compact>(?:19|20)\d\d[01]\d[0-3]\d)(?!\d)"
)


@cache
def _numeric_pattern() -> re.Pattern[str]:
    return _with_clock(f"(?:{_NUMERIC_DAY})")


@cache
def _worded_pattern() -> re.Pattern[str]:
    months, weekdays = _calendar()
    month, weekday = _any_of(list(months)) + r"(?![^\W\d])\.?", _any_of(weekdays) + r"(?![^\W\d])\.?"
    link = rf"(?:{_any_of(pooled('dates', 'linking'))} )?"
    nth = rf"(?:{_any_of(pooled('dates', 'ordinal'))}|\.)?(?!\d)"
    day = (
        rf"{_NUMERIC_DAY}"
        rf"|(?P<day>\d\d?){nth}[ /-]{{0,2}}{link}(?P<month>{month})"
        rf"(?:[ ,/-]{{0,3}}{link}(?P<year>\d{{4}}(?!\d)|(?<=[/-])\d\d(?![\d:])|(?<= )\d\d(?=$|,? \d\d?:)))?"
        rf"|(?:(?P<year2>\d{{4}})[ ,/-]{{1,2}})?(?P<month2>{month})[ /-]{{0,2}}{link}(?P<day2>\d\d?){nth}"
        rf"(?:[ ,/-]{{1,3}}(?P<year3>\d{{4}})(?!\d))?"
    )
    return _with_clock(
        rf"(?:{link}{weekday}[ ,-]{{1,3}})?{link}(?:{day})(?:[ ,-]{{1,3}}\(?{weekday}\)?(?=$|[ ,]+[\d:-]))?"
    )


@cache
def _calendar() -> tuple[dict[str, int], list[str]]:
    """Month numbers by name, and the names of weekdays."""
    from babel.dates import get_day_names, get_month_names

    months: dict[str, int] = {}
    weekdays = pooled("dates", "weekdays")
    for locale in pooled("dates", "locales"):
        for width in ("wide", "abbreviated"):
            for context in ("format", "stand-alone"):
                months |= {name: number for number, name in get_month_names(width, context, locale).items()}
                weekdays += get_day_names(width, context, locale).values()
    for language in load("dates").values():
        months |= language.get("months", {})
    return {_plain(name)[0].rstrip("."): number for name, number in months.items()}, weekdays


@cache
def _periods() -> dict[str, str]:
    return {_plain(word)[0].rstrip("."): half for half in ("am", "pm", "night") for word in pooled("dates", half)}


def _year(parts: dict[str, str]) -> str | None:
    return parts.get("year") or parts.get("year2") or parts.get("year3") or parts["late_year"]


def _days(parts: dict[str, str], default_year: int | None) -> dict[DateOrder, date]:
    if digits := parts["compact"]:
        return days_in_figures(digits[:4], digits[4:6], digits[6:])
    if parts["a"]:
        return days_in_figures(parts["a"], parts["b"], parts["c"])
    month = _calendar()[0][(parts["month"] or parts["month2"]).rstrip(".")]
    day = day_of(_year(parts) or str(default_year or ""), str(month), parts["day"] or parts["day2"])
    return dict.fromkeys(ORDERS, day) if day else {}


def _clock(parts: dict[str, str]) -> time:
    hour = int(parts["hour"] or 0)
    if (period := parts["period"]) and hour <= 12:
        half = _periods().get(period.rstrip(".")) or period[0] + "m"
        hour = hour % 12 + (12 if half == "pm" or (half == "night" and hour % 12 >= 6) else 0)
    return time(hour, int(parts["minute"] or 0), int(parts["second"] or 0))


def _zone(parts: dict[str, str]) -> tzinfo | None:
    if offset := parts["offset"]:
        digits = offset[1:].replace(":", "")
        hours, minutes = (digits, "0") if len(digits) <= 2 else (digits[:-2], digits[-2:])
        return timezone(timedelta(hours=int(hours), minutes=int(minutes)) * (-1 if offset[0] == "-" else 1))
    if parts["zone"] in _ZONE_HOURS:
        return timezone(timedelta(hours=_ZONE_HOURS[parts["zone"]]), parts["zone"].upper())
    return UTC if parts["zone"] else None
