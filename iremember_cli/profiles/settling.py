"""Which later memory shows a commitment kept or broken. In doubt it stays open.

The memory must involve the same person, come within reach of the due day, tell of something done or not done, and be
close to the promise in both meaning and words. Invariant: of those, one is chosen by a score that depends on the pair
alone, so only a change to that memory, or a new one in reach, can change the status.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from functools import lru_cache

import numpy as np

from iremember_cli.extract.subject_matter import likeness, matter_of
from iremember_cli.profiles.period import Period, add_days
from iremember_cli.store import commitments, cues, memories, vectors
from iremember_cli.store.cipher import Connection, Row

_REACH_DAYS = 45  # after the due day
_UNDATED_REACH_DAYS = 120  # after a promise without one
_LEAST_COSINE = 0.25
_ENOUGH = 0.75
_DONE_AFTER_ALL = 0.15  # "still not sent", then "sent": the second wins unless it is much less alike


def settle(db: Connection, changed: Collection[int]) -> None:
    """Judge again the commitments that these memories make or closed, or now may close."""
    spans = {circle: (first, last) for circle, first, last in cues.outcome_spans(db, changed)}
    stale: dict[str | int, list[Row]] = defaultdict(list)
    for row in commitments.dated(db):
        first, last = spans.get(row["circle"], ("", ""))
        lost_its_closer = row["status"] != "open" and (row["closed_by"] is None or row["closed_by"] in changed)
        if row["memory_id"] in changed or lost_its_closer or (row["at"] <= last and first <= _reach(row)):
            stale[row["circle"]].append(row)
    for circle, rows in stale.items():
        commitments.set_outcomes(db, list(_judge(db, circle, rows)))


def _reach(row: Row) -> str:
    """The bound of the times at which its outcome may be told."""
    start, days = (row["due"], _REACH_DAYS) if row["due"] else (row["at"][:10], _UNDATED_REACH_DAYS)
    return Period(last=add_days(date.fromisoformat(start), days)).bounds[1]


def _judge(db: Connection, circle: str | int, rows: Sequence[Row]) -> Iterator[tuple[str, int | None, int]]:
    told = cues.outcomes(db, circle, (min(row["at"] for row in rows), max(map(_reach, rows))))
    promised = [row["memory_id"] for row in rows]
    vector_of = vectors.by_ids(db, {*promised, *(later["id"] for later in told)}) if told else {}
    told = [later for later in told if later["id"] in vector_of]
    times = [later["at"] for later in told]
    matrix = np.array([vector_of[later["id"]] for later in told])
    matter = lru_cache(maxsize=None)(matter_of)
    for row, promise in zip(rows, memories.by_ids(db, promised), strict=True):
        start, stop = bisect_right(times, row["at"]), bisect_left(times, _reach(row))
        best: tuple[float, str, int | None] = 0, "open", None
        cosines = matrix[start:stop] @ vector_of[promise.id] if start < stop and promise.id in vector_of else []
        for later, cosine in zip(told[start:stop], cosines, strict=False):
            too_early = later["cue"] == "broken" and later["at"][:10] <= max(row["at"][:10], _eve(row))
            if cosine >= _LEAST_COSINE and not too_early:
                score = float(cosine) + likeness(matter(promise.text), matter(later["text"]))
                rank = score + _DONE_AFTER_ALL * (later["cue"] == "kept")
                if score >= _ENOUGH and rank > best[0]:
                    best = rank, later["cue"], later["id"]
        yield best[1], best[2], promise.id


def _eve(row: Row) -> str:
    """Until this day is over, "not done yet" breaks nothing."""
    return add_days(date.fromisoformat(row["due"]), -1).isoformat() if row["due"] else ""
