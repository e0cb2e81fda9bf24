"""Day or month first, decided once for a file. Whatever the dates themselves do not prove is reported as a guess."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date

from iremember_cli.lang.dates import ORDERS, DateOrder
from iremember_cli.sources.dates import Readings
from iremember_cli.sources.files import ExportFile
from iremember_cli.sources.records import Message, Notice

_SPELLED = {"dmy": "day/month/year", "mdy": "month/day/year", "ymd": "year/month/day"}
_TURNING_BACK = 10  # a step against the file's direction costs this many more
_CLEARLY = 20  # a two-digit year is taken to come first only if that makes the file this much smoother


@dataclass(frozen=True)
class Settled:
    order: DateOrder
    notices: tuple[Notice, ...] = ()
    is_guess: bool = False

    def noting_doubt(self, message: Message, readings: Readings) -> Message:
        """With the other day that its date could mean, under which an earlier ingest may have stored it."""
        swapped = readings.get("mdy" if self.order == "dmy" else "dmy")
        if swapped in (None, message.at):
            return message
        return replace(message, swapped_at=swapped, is_order_guessed=self.is_guess)


class DateTally:
    """What each order would make of a file's dates, in constant memory."""

    def __init__(self, stamps: Iterable[Readings] = (), *, oldest_first: bool = False) -> None:
        self._oldest_first = oldest_first
        self._valid: Counter[DateOrder] = Counter()
        self._forward: Counter[DateOrder] = Counter()
        self._backward: Counter[DateOrder] = Counter()
        self._vouched: Counter[DateOrder] = Counter()
        self._last: dict[DateOrder, date] = {}
        self._differing: set[tuple[DateOrder, DateOrder]] = set()
        self._changes = 0
        for readings in stamps:
            self.add(readings)

    def add(self, readings: Readings) -> None:
        self._valid.update(readings.keys())
        days = {order: at.date() for order, at in readings.items()}
        if days.items() <= self._last.items():
            return
        self._changes += 1
        for order, day in days.items():
            gap = (day - self._last.get(order, day)).days
            (self._forward if gap > 0 else self._backward)[order] += abs(gap)
            self._differing.update((order, other) for other in days if days[other] != day)
        self._last |= days

    def vouch(self, readings: Readings, day: date) -> None:
        """The same day written unambiguously nearby, as in the name of a photo."""
        self._vouched.update(order for order, at in readings.items() if abs((at.date() - day).days) <= 1)

    def settle(self, file: ExportFile, likely: DateOrder | None = None, usual: DateOrder = "dmy") -> Settled:
        """`likely` is what the file's language shows, and `usual` a weaker hint that only breaks a tie."""
        most = max(self._valid.values(), default=0)
        possible = [order for order in ORDERS if self._valid[order] == most]
        asked = file.export.options.date_order
        if asked in possible:
            return Settled(asked)
        if len(possible) > 1 and "ymd" in possible and not self._is_year_first(possible):
            possible.remove("ymd")
        if (possible[0], possible[-1]) not in self._differing:
            text = f"Its dates can only be {_SPELLED[possible[0]]}, so --date-order {asked} was not applied."
            return Settled(possible[0], (Notice(file.label, text),) if asked else ())
        if "ymd" in possible:
            likely = "ymd"

        def doubt(order: DateOrder) -> tuple[int, ...]:
            return (
                -self._vouched[order],
                self._against(order) > 1,
                order != likely,
                self._roughness(order),
                order != usual,
            )

        order = min(possible, key=doubt)
        others = " or ".join(f"--date-order {other}" for other in possible if other != order)
        text = f"Dates were read as {_SPELLED[order]}, which is a guess. If it is wrong, use {others}."
        return Settled(order, (Notice(file.label, text),), is_guess=True)

    def _against(self, order: DateOrder) -> int:
        """Days spent going against the file's direction."""
        return self._backward[order] if self._oldest_first else min(self._forward[order], self._backward[order])

    def _roughness(self, order: DateOrder) -> int:
        return self._forward[order] + self._backward[order] + self._against(order) * _TURNING_BACK

    def _is_year_first(self, possible: list[DateOrder]) -> bool:
        others = min(self._roughness(order) for order in possible if order != "ymd")
        return self._changes >= 3 and self._roughness("ymd") * _CLEARLY < others
