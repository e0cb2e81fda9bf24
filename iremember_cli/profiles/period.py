"""A run of calendar days, both ends included, and the calendar arithmetic on it."""

from dataclasses import dataclass
from datetime import date, timedelta

DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Period:
    first: date = date.min
    last: date = date.max

    @classmethod
    def of_months(cls, year: int, month: int, count: int = 1) -> "Period":
        first = date(year, month, 1)
        return cls(first, add_months(first, count) - DAY)

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    @property
    def bounds(self) -> tuple[str, str]:
        """Strings between which every stored time of the period sorts."""
        return self.first.isoformat(), f"{self.last.isoformat()}U"

    def __contains__(self, day: date) -> bool:
        return self.first <= day <= self.last

    def halves(self) -> tuple["Period", "Period"]:
        middle = self.first + DAY * (self.days // 2)
        return Period(self.first, middle - DAY), Period(middle, self.last)

    def to_json(self) -> dict[str, str]:
        return {"from": self.first.isoformat(), "to": self.last.isoformat()}


ALWAYS = Period()


def add_days(day: date, count: int) -> date:
    """Stops at the ends of the calendar."""
    return date.fromordinal(min(max(day.toordinal() + count, 1), date.max.toordinal()))


def add_months(day: date, count: int) -> date:
    """The same day of another month, or that month's last day. Stops at the ends of the calendar."""
    year, month = divmod(day.year * 12 + day.month - 1 + count, 12)
    if not date.min.year <= year <= date.max.year:
        return date.min if count < 0 else date.max
    length = 31 if month == 11 else (date(year, month + 2, 1) - DAY).day
    return date(year, month + 1, min(day.day, length))
