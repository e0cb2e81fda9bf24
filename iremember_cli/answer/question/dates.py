"""One date or stretch of time, such as "late last spring", read from its words in any order."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from iremember_cli.answer.question.seasons import occurrences
from iremember_cli.lang.dates import DAYS_IN, MONTHS_IN, days_in_figures
from iremember_cli.profiles.period import DAY, Period, add_days, add_months

LATELY_DAYS = 90
_FEW = 3
_YEAR_JUST_BEGUN_DAYS = 21  # until then, "this year" takes in the last one too
_PARTS = {"start": (0, 2), "middle": (2, 4), "end": (4, 6), "first_half": (0, 3), "second_half": (3, 6)}  # sixths
_YEARS = range(1500, 2200)
_NUMBER = re.compile(r"(\d{1,4})[^\W\d]{0,3}")  # with its ordinal ending, if any


@dataclass(frozen=True, slots=True)
class TimeWord:
    """A word or phrase of a question, with what it can mean in lang/*/periods.toml."""

    first: int  # token indexes
    stop: int
    word: str
    concepts: frozenset[str]

    def value(self, family: str) -> str | None:
        return next((c.partition(".")[2] for c in sorted(self.concepts) if c.startswith(f"{family}.")), None)

    @property
    def number(self) -> int | None:
        if digits := _NUMBER.fullmatch(self.word):
            return int(digits[1])
        spelt = self.value("number")
        return int(spelt) if spelt else None


class DateWords:
    def __init__(self, pieces: Sequence[TimeWord], today: date, *, ongoing: bool = False) -> None:
        """`ongoing`: the words follow "since", where "three months" counts back from today."""
        self._pieces, self._today, self._ongoing = pieces, today, ongoing
        self._concepts = {concept for piece in pieces for concept in piece.concepts}
        self._unit = self._value("unit") or self._value("units")
        # French "sept" is seven before a unit, and September otherwise.
        months = (piece for piece in pieces if not (self._unit and piece.number))
        self._yearly = self._value("yearly") or next(filter(None, (piece.value("month") for piece in months)), None)
        counted = (piece for piece in pieces if self._unit or not piece.value("month"))
        numbers = [number for piece in counted if (number := piece.number) is not None]
        self.year = next((number for number in numbers if number in _YEARS), None)
        self._count = next((number for number in numbers if number < _YEARS.start), None)
        if self._names_month_by_number():
            self._yearly, self._unit, self._count = str(self._count), None, None
        elif self._yearly and self._unit == "year" and not self.year:
            self.year = today.year - (self._count or 1 if self._concepts & {"last", "ago"} else 0)

    def period(self, latest: date, *, earliest: date | None = None) -> Period | None:
        """Without a year, the last occurrence to begin by `latest`, or the first to end after `earliest`."""
        if written := next(filter(None, (_in_figures(piece.word, latest) for piece in self._pieces)), None):
            return written
        if self._yearly:
            return self._narrowed(self._occurrence(self._yearly, latest, earliest))
        if weekday := self._value("weekday"):
            day = add_days(self._today, -((self._today.weekday() - int(weekday) - 1) % 7 + 1))
            return Period(day, day)
        if self.year:
            return self._narrowed(Period.of_months(self.year, 1, 12))
        if self._unit:
            return self._relative(self._unit)
        return self._named()

    def _value(self, family: str) -> str | None:
        return next(filter(None, (piece.value(family) for piece in self._pieces)), None)

    def _names_month_by_number(self) -> bool:
        """Spoken Arabic says "month five" for May."""
        return not self._yearly and any(
            piece.value("unit") == "month"
            and not piece.number
            and not piece.word.isascii()
            and following.number == self._count
            and self._count in range(1, 13)
            for piece, following in zip(self._pieces, self._pieces[1:], strict=False)
        )

    def _occurrence(self, name: str, latest: date, earliest: date | None) -> Period | None:
        if self.year:
            year = self.year - (name == "winter" and date(self.year, 12, 1) > self._today)
            return next(occurrences(name, range(year, year + 1)), None)
        if earliest:
            following = occurrences(name, range(earliest.year - 1, earliest.year + 2))
            return next((period for period in following if period.last > earliest), None)
        if "this" in self._concepts and "last" not in self._concepts:
            latest = self._today
        over = "last" in self._concepts
        begun = [
            period
            for period in occurrences(name, range(latest.year - 2, latest.year + 1))
            if period.first <= latest
            and (narrowed := self._narrowed(period))
            and narrowed.first <= self._today
            and not (over and period.last >= self._today)
        ]
        return begun[-1] if begun else None

    def _narrowed(self, period: Period | None) -> Period | None:
        if period and self._count and self._yearly and self._yearly.isdigit() and self._unit in (None, "day"):
            day = period.first + DAY * (self._count - 1)
            return Period(day, day) if day in period else None
        if period and (part := self._value("part")) in ("first_week", "last_week"):
            first = period.first if part == "first_week" else max(add_days(period.last, -6), period.first)
            return Period(first, min(add_days(first, 6), period.last))
        if period and (part := self._value("part")) and period.days >= 365:
            start_month, stop_month = (2 * sixths for sixths in _PARTS[part])
            return Period.of_months(period.first.year, start_month + 1, stop_month - start_month)
        if period and (part := self._value("part")) and period.days >= 6:
            start, stop = (period.first + DAY * (period.days * sixths // 6) for sixths in _PARTS[part])
            return Period(start, stop - DAY)
        return period

    def _relative(self, unit: str) -> Period | None:
        several = bool("few" in self._concepts or self._value("units"))
        count = self._count or (_FEW if several else 1)
        if "ago" in self._concepts and not self._ongoing:
            return _calendar(unit, _back(self._today, unit, count))
        measured = bool(self._count) or several
        if "past" in self._concepts or (
            (measured or unit in ("half_year", "fortnight")) and self._concepts & {"last", "this"}
        ):
            return Period(_back(self._today, unit, count), self._today)
        if "last" in self._concepts:
            return self._narrowed(_calendar(unit, _back(self._today, unit, 1)))
        if "this" in self._concepts or self._value("part"):
            if unit == "year" and self._today.timetuple().tm_yday <= _YEAR_JUST_BEGUN_DAYS:
                last_year = Period.of_months(self._today.year - 1, 1, 12)
                return self._narrowed(last_year) if self._value("part") else Period(last_year.first, self._today)
            current = self._narrowed(_calendar(unit, self._today))
            begun = current and current.first <= self._today
            return current if begun else self._narrowed(_calendar(unit, _back(self._today, unit, 1)))
        if (self._ongoing or self._concepts & {"for", "during"}) and (measured or unit not in ("day", "weekend")):
            return Period(_back(self._today, unit, count), self._today)
        return None

    def _named(self) -> Period | None:
        if "lately" in self._concepts:
            return Period(add_days(self._today, -LATELY_DAYS), self._today)
        if "yesterday" in self._concepts:
            return Period(add_days(self._today, -1), add_days(self._today, -1))
        return Period(self._today, self._today) if "today" in self._concepts else None


def _back(day: date, unit: str, count: int) -> date:
    return add_days(day, -count * DAYS_IN[unit]) if unit in DAYS_IN else add_months(day, -count * MONTHS_IN[unit])


def _calendar(unit: str, day: date) -> Period:
    """The calendar unit that holds this day."""
    if months := MONTHS_IN.get(unit):
        return Period.of_months(day.year, day.month - (day.month - 1) % months, months)
    if unit == "day":
        return Period(day, day)
    monday = add_days(day, -day.weekday())
    return Period(add_days(monday, {"weekend": 5, "fortnight": -7}.get(unit, 0)), add_days(monday, 6))


def _in_figures(word: str, latest: date) -> Period | None:
    """2026-03-05, 2026-03, 03/2026, 2024-2025, and 5/3/2026 or 5/3 with the day first unless that is impossible."""
    parts = re.split("[-/.]", word)
    if len(parts) < 2 or not all(part.isdecimal() for part in parts):
        return None
    numbers = [int(part) for part in parts]
    with suppress(ValueError):
        match numbers:
            case [first, last] if first in _YEARS and last in _YEARS and first <= last:
                return Period(date(first, 1, 1), date(last, 12, 31))
            case [_, _] if max(numbers) in _YEARS:
                return Period.of_months(max(numbers), min(numbers))
    if len(parts) == 3:
        days = list(days_in_figures(*parts).values())
    else:
        years = (str(latest.year), str(latest.year - 1)) if "/" in word else ()
        in_years = (next(iter(days_in_figures(parts[0], parts[1], year).values()), None) for year in years)
        days = [day for day in in_years if day and day <= latest]
    return Period(days[0], days[0]) if days else None
