"""The days of what comes back each year. Seasons are those of the northern hemisphere, in whole months."""

from collections.abc import Iterator
from datetime import date

from iremember_cli.profiles.period import Period, add_days

_MONTHS = {
    **{"spring": (3, 3), "summer": (6, 3), "autumn": (9, 3), "winter": (12, 3), "school_year": (9, 1)},
    **{"q1": (1, 3), "q2": (4, 3), "q3": (7, 3), "q4": (10, 3), "h1": (1, 6), "h2": (7, 6)},
    **{str(month): (month, 1) for month in range(1, 13)},
}
_DAYS = {"new_year": (1, 1, 1), "christmas": (12, 24, 3), "halloween": (10, 31, 2)}
# Days after the Islamic new year, and length. The sighting of the moon can move these by a day or two.
_LUNAR = {"ramadan": (236, 30), "eid_fitr": (266, 3), "eid_adha": (334, 4)}
_HIJRA = date(622, 7, 19).toordinal()
_LUNAR_YEAR = 10631 / 30


def occurrences(name: str, years: range) -> Iterator[Period]:
    """Those of a month number, season or feast that begin in these years, in order."""
    for year in years:
        if not date.min.year < year < date.max.year:
            continue
        if name in _MONTHS:
            yield Period.of_months(year, *_MONTHS[name])
        elif name in _DAYS:
            month, day, length = _DAYS[name]
            yield _lasting(date(year, month, day), length)
        elif name in _LUNAR:
            yield from _lunar(year, *_LUNAR[name])
        else:
            yield _lasting(add_days(_easter(year), -7), 9)


def _lasting(first: date, days: int) -> Period:
    return Period(first, add_days(first, days - 1))


def _lunar(year: int, offset: int, length: int) -> Iterator[Period]:
    elapsed = int((date(year, 1, 1).toordinal() - _HIJRA) // _LUNAR_YEAR)
    for lunar_year in range(elapsed - 1, elapsed + 2):
        first = add_days(date.min, _HIJRA - 1 + round(lunar_year * _LUNAR_YEAR) + offset)
        if first.year == year:
            yield _lasting(first, length)


def _easter(year: int) -> date:
    """The Sunday after the Gregorian paschal full moon."""
    century, golden = year // 100, year % 19
    moon = (19 * golden + 15 + century - century // 4 - (8 * century + 13) // 25) % 30
    moon -= moon == 29 or (moon == 28 and golden > 10)
    full = add_days(date(year, 3, 21), moon)
    return add_days(full, 7 - full.isoweekday() % 7)
