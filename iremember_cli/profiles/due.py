"""The day by which something is promised, counted from the day of the promise. In doubt, the later reading."""

import re
from contextlib import suppress
from datetime import date
from typing import Literal, NamedTuple

from iremember_cli.lang.dates import DAYS_IN, MONTHS_IN, days_in_figures
from iremember_cli.profiles.period import DAY, add_days, add_months
from iremember_cli.profiles.statements.remark import Remark

_DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1, "in_two_days": 2}
_WHOLE = ("no_date", "day_after")  # like those, they hide the words of time inside them
_NUMBER = re.compile(r"(\d{1,2})(?:st|nd|rd|th|er)?")
_FIGURES = re.compile(r"(?:(\d{4})-(\d\d)-(\d\d))|(\d\d?)[/.](\d\d?)[/.](\d{4})|(\d\d?)/(\d\d?)")
_AROUND = 3  # words on each side that may qualify a date
_FEW = 3

# "On 3 May" is dated, "on Friday" is relative, and "next month" is vague.
Precision = Literal["dated", "relative", "vague"]


class NamedDay(NamedTuple):
    precision: Precision
    day: date


def days_named(remark: Remark, day: date) -> list[NamedDay]:
    """The days that a text written on `day` names, the most precise first."""
    words = _Words(remark)
    days = ((index, words.day_at(index, day)) for index in range(len(remark.tokens)))
    return sorted(NamedDay(words.precision_at(index), named) for index, named in days if named)


def due_day(remark: Remark, day: date, promised: tuple[int, date] | None = None) -> date | None:
    """The latest day that the text names after "by" or the like, or else the latest that it names at all.

    `promised` is from day_of_promise. "Friday" and "within a week" then count from that day, and "tomorrow" does not.
    """
    words = _Words(remark)
    dating, start = promised or (None, day)
    found = [
        ("by" in words.near(index, -_AROUND, 0), due)
        for index in range(len(remark.tokens))
        if index not in remark.mention_at and index != dating and (due := words.day_at(index, start, day))
        if due >= start
    ]
    return max(found)[1] if found else None


def day_of_promise(remark: Remark, day: date, verb: int) -> tuple[int, date] | None:
    """Of a promise told later, as in "last Friday I promised": the word that dates it, and that day."""
    words = _Words(remark)
    reach = range(min(len(remark.tokens), verb + 2 * _AROUND))
    return next(((index, past) for index in reach if (past := words.past_day_at(index, day, index < verb))), None)


class _Words:
    """The text's words of time, from lang/*/periods.toml and lang/*/deadlines.toml."""

    def __init__(self, remark: Remark) -> None:
        self._remark = remark
        self._concepts: list[set[str]] = [set() for _ in remark.tokens]
        ahead = remark.find("deadlines")
        taken = {index for hit in ahead if hit.concept in (*_DAYS_AHEAD, *_WHOLE) for index in range(*hit[1:3])}
        for hit in (*ahead, *(hit for hit in remark.find("periods") if hit.first not in taken)):
            self._concepts[hit.stop - 1].add(hit.concept)

    def near(self, index: int, before: int, after: int) -> set[str]:
        clause = self._remark.clause(index)
        return set().union(*(self._concepts[i] for i in range(index + before, index + after + 1) if i in clause))

    def past_day_at(self, index: int, day: date, is_before_the_verb: bool) -> date | None:
        here, close = self._concepts[index], self.near(index, -1, 1)
        if "yesterday" in here:
            return add_days(day, -1)
        if (weekday := _value(here, "weekday")) and ("last" in close or (is_before_the_verb and "by" not in close)):
            return add_days(day, -((day.weekday() - int(weekday)) % 7 or 7 * ("last" in close)))
        if not (unit := _value(here, "unit") or _value(here, "units")):
            return None
        if "ago" in (around := self.near(index, -2, 1)) and not around & {"next", "this", "within"}:
            return _ahead(day, unit, -(self._number(index) or self._number(index - 1) or 1))
        return _end_of(unit, _ahead(day, unit, -1)) if "last" in close else None

    def day_at(self, index: int, day: date, written: date | None = None) -> date | None:
        here = self._concepts[index]
        if not here:
            return _in_figures(self._remark.tokens[index].key, day)
        close = self.near(index, -1, 1)
        unit = _value(here, "unit") or _value(here, "units")
        is_past = "last" in close or (unit and "ago" in close and "within" not in self.near(index, -2, 0))
        if "no_date" in here or (is_past and "next" not in close):
            return None
        if "day_after" in here:
            return add_days(day, 1)
        if named := here & _DAYS_AHEAD.keys():
            return add_days(written or day, max(_DAYS_AHEAD[name] for name in named))
        if weekday := _value(here, "weekday"):
            due = add_days(day, (int(weekday) - day.weekday() - 1) % 7 + 1)
            later = "next" in self.near(index, -1, _AROUND) and due.weekday() > day.weekday()
            return add_days(due, 7 * later)
        if month := _value(here, "month"):
            return self._in_month(index, int(month), day)
        if "yearly.christmas" in here:
            return add_months(day.replace(month=12, day=25), 12 * ((day.month, day.day) > (12, 25)))
        if unit:
            return self._relative(index, unit, day)
        return self._day_of_month(index, day) if "the_day" in here else None

    def precision_at(self, index: int) -> Precision:
        """Of the day that `day_at` found there."""
        here = self._concepts[index]
        if here & {*_DAYS_AHEAD, "day_after"} or _value(here, "weekday"):
            return "relative"
        if _value(here, "month"):
            return "dated" if any(self._number(index + step) for step in (-1, 1, -2)) else "vague"
        return "dated" if not here or "the_day" in here else "vague"

    def _number(self, index: int) -> int | None:
        if not 0 <= index < len(self._concepts):
            return None
        digits = _NUMBER.fullmatch(self._remark.tokens[index].key)
        spelt = _value(self._concepts[index], "number")
        return int(digits[1]) if digits else int(spelt) if spelt else None

    def _in_month(self, index: int, month: int, day: date) -> date | None:
        number = self._number(index - 1) or self._number(index + 1) or self._number(index - 2)
        is_dated = number or self.near(index, -2, 0) & {"by", "during", "part.end", "part.start", "part.middle"}
        if "weak" in self._concepts[index] and not is_dated:
            return None
        first = add_months(day.replace(day=1), (month - day.month) % 12)
        last = add_months(first, 1) - DAY
        return first.replace(day=number) if number and number <= last.day else last

    def _relative(self, index: int, unit: str, day: date) -> date | None:
        before, close = self.near(index, -_AROUND, 0), self.near(index, -1, 1)
        count = self._number(index) or self._number(index - 1) or (_FEW if "few" in before else None)
        if "within" in before and unit != "weekend" and "next" not in close:
            return _ahead(day, unit, count or 1)
        if "next" in close:
            return _end_of(unit, _ahead(day, unit, 1))
        if unit == "weekend" or (unit != "day" and ("this" in close or before & {"by", "part.end"})):
            return _end_of(unit, day)
        return None

    def _day_of_month(self, index: int, day: date) -> date | None:
        """As in "by the 15th"."""
        following = self._remark.tokens[index + 1 : index + 2]
        digits = _NUMBER.fullmatch(following[0].key) if following else None
        has_month = any(_value(concepts, "month") for concepts in self._concepts[index + 2 : index + 3])  # am 7. März
        if (
            not digits
            or has_month
            or any(_value(self.near(index, 0, 3), family) for family in ("month", "unit", "units"))
        ):
            return None
        with suppress(ValueError):
            return add_months(day.replace(day=1), int(digits[1]) < day.day).replace(day=int(digits[1]))
        return None


def _value(concepts: set[str], family: str) -> str | None:
    return min((concept.partition(".")[2] for concept in concepts if concept.startswith(f"{family}.")), default=None)


def _ahead(day: date, unit: str, count: int) -> date:
    unit = "week" if unit == "weekend" else unit
    return add_days(day, count * DAYS_IN[unit]) if unit in DAYS_IN else add_months(day, count * MONTHS_IN[unit])


def _end_of(unit: str, day: date) -> date:
    if months := MONTHS_IN.get(unit):
        return add_months(day.replace(day=1), months - (day.month - 1) % months) - DAY
    return day if unit == "day" else add_days(day, 6 - day.weekday())


def _in_figures(word: str, day: date) -> date | None:
    """2026-03-15, 15.3.2026, 3/15. Where day and month could be either way round, the nearer day ahead."""
    if not (match := _FIGURES.fullmatch(word)):
        return None
    a, b, *year = filter(None, match.groups())
    readings = (days_in_figures(a, b, str(c)).values() for c in year or (day.year, day.year + 1))
    return min((it for days in readings for it in days if it >= day), default=None)
