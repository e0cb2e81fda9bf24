"""What every reader of dates shares: days written in figures, and the lengths of calendar units."""

import re
from datetime import date
from functools import lru_cache
from typing import Literal

DateOrder = Literal["dmy", "mdy", "ymd"]
ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy", "ymd")
YEARS = range(1000, 2200)
DAYS_IN = {"day": 1, "week": 7, "weekend": 7, "fortnight": 14}
MONTHS_IN = {"month": 1, "quarter": 3, "half_year": 6, "year": 12}
_ISO_DAY = re.compile(r"(?:\d{4}|-)-?(\d\d)-?(\d\d)(?:T.*)?")
_DAY_OR_MONTH_FIRST = re.compile(r"(\d\d?)([/.-])(\d\d?)\2\d{2,4}")


def yearly_day(written: str) -> str | None:
    """A birthday as --MM-DD, from 1985-04-12, 19850412, --0412 or 25/4/1985. None if it could be two days."""
    readings = []
    if iso := _ISO_DAY.fullmatch(written.strip()):
        readings = [(iso[1], iso[2])]
    elif figures := _DAY_OR_MONTH_FIRST.fullmatch(written.strip()):
        # No country that separates with dots puts the month first.
        readings = [(figures[3], figures[1]), *([(figures[1], figures[3])] if figures[2] != "." else [])]
    days = {day for month, number in readings if (day := day_of("2000", month, number))}
    return f"--{days.pop():%m-%d}" if len(days) == 1 else None


def days_in_figures(a: str, b: str, c: str) -> dict[DateOrder, date]:
    """The day that three numbers name, under each order in which the calendar has it."""
    spellings = ((a, b, c),) * 3 if len(a) == 4 else ((c, b, a), (c, a, b), (a, b, c))
    return {order: day for order, spelling in zip(ORDERS, spellings, strict=True) if (day := day_of(*spelling))}


@lru_cache(maxsize=1024)
def day_of(year: str, month: str, day: str) -> date | None:
    if len(year) < 2:
        return None
    number = int(year)
    if len(year) == 2:
        number += 2000 if number < 69 else 1900
    try:
        return date(number, int(month), int(day)) if number in YEARS else None
    except ValueError:
        return None
