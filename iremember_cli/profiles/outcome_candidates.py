"""The later memories that may tell how a promise ended, chosen by people, dates and shared words."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import date
from functools import cached_property, lru_cache
from math import sqrt
from typing import NamedTuple

from iremember_cli.profiles.period import Period, add_days
from iremember_cli.profiles.statements.subject_matter import stems_of
from iremember_cli.store import outcomes, vectors
from iremember_cli.store.cipher import Connection, Row
from iremember_cli.store.outcomes import Circle

_CONCISE = 12  # stems
_LEAST_OVERLAP = 0.2
_TIMELY_DAYS = 7  # on each side of the due day
_REACH_DAYS = 90  # after the due day
_UNDATED_REACH_DAYS = 240  # after a promise without one
_PROMISES_AT_ONCE = 100  # whose pairs and vectors are in memory together


class Pair(NamedTuple):
    promise: Row
    news: Row
    shared: int  # stems
    overlap: float  # the shared stems as a part of both texts'
    is_nameless: bool
    cosine: float = 0


class _News:
    """The memories of one circle, in time order. Looking them up by stem spares each promise a pass over all."""

    def __init__(self, rows: Sequence[Row], stems: Callable[[str], frozenset[str]], *, is_nameless: bool) -> None:
        self._rows, self._stems, self._is_nameless = rows, stems, is_nameless
        self._times = [row["at"] for row in rows]

    @cached_property
    def _index(self) -> tuple[dict[str, list[int]], list[int]]:
        """The places of the rows that hold each stem, and how many stems each row has."""
        places, sizes = defaultdict(list), []
        for place, row in enumerate(self._rows):
            sizes.append(len(stems := self._stems(row["text"])))
            for stem in stems:
                places[stem].append(place)
        return places, sizes

    def pairs(self, promise: Row) -> Iterator[Pair]:
        """Those within reach that share a word with the promise, or name someone and come near its due day."""
        start = bisect_right(self._times, promise["at"])
        if start == len(self._times) or start >= (stop := bisect_left(self._times, _reach(promise))):
            return
        alike = self._alike(self._stems(promise["text"]) - self._stems(promise["names"] or ""), start, stop)
        timely = range(0)
        if promise["due"] and not self._is_nameless:
            early, late = (_after(promise["due"], days) for days in (-_TIMELY_DAYS, _TIMELY_DAYS))
            timely = range(bisect_right(self._times, early, start, stop), bisect_left(self._times, late, start, stop))
        for place in sorted({*alike, *timely}):
            yield Pair(promise, self._rows[place], *alike.get(place, (0, 0)), self._is_nameless)

    def _alike(self, stems: frozenset[str], start: int, stop: int) -> dict[int, tuple[int, float]]:
        """The number of shared stems and the overlap, by place."""
        places, sizes = self._index
        counts: Counter[int] = Counter()
        for holding in (places[stem] for stem in stems if stem in places):
            counts.update(holding[bisect_left(holding, start) : bisect_left(holding, stop)])
        return {
            place: (shared, overlap)
            for place, shared in counts.items()
            # A long text shares a few words by chance.
            if (overlap := shared / sqrt(len(stems) * sizes[place])) >= _LEAST_OVERLAP
            or max(len(stems), sizes[place]) <= _CONCISE
        }


def candidates(
    db: Connection, promises: Sequence[Row], among: Collection[int] | None = None
) -> Iterator[tuple[int, list[Pair]]]:
    """The pairs worth judging for each of commitments.dated, by its id. `among` limits them to those memories."""
    if not promises:
        return
    given = defaultdict(list)
    for row in outcomes.news_among(db, among) if among else ():
        given[row["circle"]].append(row)

    def news(circle: Circle, its_promises: Sequence[Row]) -> Sequence[Row]:
        return outcomes.news(db, circle, _bounds(its_promises)) if among is None else given[circle]

    stems = lru_cache(maxsize=1 << 15)(stems_of)  # for this call only: it holds whole memories
    nameless = _News(news(None, promises), stems, is_nameless=True)
    by_circle = defaultdict(list)
    for promise in sorted(promises, key=lambda row: row["at"]):
        by_circle[promise["circle"]].append(promise)
    for circle, its_promises in by_circle.items():
        theirs = _News(news(circle, its_promises) if circle else [], stems, is_nameless=False)
        for start in range(0, len(its_promises), _PROMISES_AT_ONCE):
            some = its_promises[start : start + _PROMISES_AT_ONCE]
            found = {promise["id"]: [*theirs.pairs(promise), *nameless.pairs(promise)] for promise in some}
            paired = {row["id"] for pairs in found.values() for it in pairs for row in (it.promise, it.news)}
            vector_of = vectors.by_ids(db, paired)
            for id_, pairs in found.items():
                usable = (it for it in pairs if id_ in vector_of and it.news["id"] in vector_of)
                yield id_, [it._replace(cosine=float(vector_of[id_] @ vector_of[it.news["id"]])) for it in usable]


def due_day(promise: Row) -> str:
    """Or the day on which it was made."""
    day: str = promise["due"] or promise["at"][:10]
    return day


def _after(day: str, days: int) -> str:
    """A bound just past the times of that later day."""
    return Period(last=add_days(date.fromisoformat(day), days)).bounds[1]


def _reach(promise: Row) -> str:
    return _after(due_day(promise), _REACH_DAYS if promise["due"] else _UNDATED_REACH_DAYS)


def _bounds(promises: Sequence[Row]) -> tuple[str, str]:
    return min(row["at"] for row in promises), max(map(_reach, promises))
