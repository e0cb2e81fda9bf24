"""Which later memory shows a commitment kept or broken. In doubt it stays open.

Dates and people choose the candidates, and two small models say whether each tells how the promise ended, and which
way. Invariant: their answer depends on the pair alone, so only a change to the closing memory, or a new one within
reach, can change the status.
"""

import json
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from functools import lru_cache
from math import exp, log, sqrt
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from iremember_cli.profiles.fitted import Floats, softmax, weights
from iremember_cli.profiles.period import Period, add_days
from iremember_cli.profiles.statements.remark import Remark
from iremember_cli.profiles.statements.subject_matter import stems_of
from iremember_cli.store import commitments, outcomes, vectors
from iremember_cli.store.cipher import Connection, Row
from iremember_cli.store.outcomes import Circle

_LEAST_RELATED = 0.5
_BROKEN_BELOW, _KEPT_ABOVE = 0.2, 0.9  # a flat sentence leans to "kept", so that needs more
_TAGS = ("kept", "broken", "unreal", "plan", "met", "conflict", "apology", "support")
_CONCISE = 12  # stems
_LEAST_OVERLAP = 0.2
_LONGEST_PLAIN = 200  # characters; a longer text tells of many things done
_MOST_SIFTED = 50_000  # changed memories; past that, most promises are within reach of one
_TIMELY_DAYS = 7  # on each side of the due day
_REACH_DAYS = 90  # after the due day
_UNDATED_REACH_DAYS = 240  # after a promise without one


class Pair(NamedTuple):
    promise: Row
    news: Row
    shared: int  # stems
    overlap: float  # the shared stems as a part of both texts'
    is_nameless: bool
    cosine: float = 0


def settle(db: Connection, changed: Collection[int]) -> None:
    """Judge again the commitments that these memories make or closed, or now may close."""
    finder = Finder(db)
    fresh: dict[Circle, list[Row]] = defaultdict(list)
    promises = commitments.dated(db)
    judges_all = len(changed) > _MOST_SIFTED or all(row["id"] in changed for row in promises)
    for news in () if judges_all else outcomes.news_among(db, changed):
        fresh[news["circle"]].append(news)
    stale = [
        row
        for row in promises
        if judges_all
        or row["id"] in changed
        or (row["status"] != "open" and (row["closed_by"] is None or row["closed_by"] in changed))
        or any(finder.among(row, fresh[row["circle"]] if row["circle"] else [], fresh[None]))
    ]
    commitments.set_outcomes(db, [(*verdict(pairs, weights()), id_) for id_, pairs in finder.candidates(stale)])


def verdict(pairs: Sequence[Pair], model: Mapping[str, Floats]) -> tuple[str, int | None]:
    """The status, and the memory that shows it: the likeliest to tell of the promise, of those that tell clearly."""
    best: tuple[float, str, int | None] = _LEAST_RELATED, "open", None
    for pair in filter(_can_be_cited, pairs):
        if (related := _chance(relatedness(pair), model["related"])) > best[0]:
            kept = _chance(wording(pair.news), model["kept"])
            if not _BROKEN_BELOW <= kept <= _KEPT_ABOVE:
                best = related, "kept" if kept > 0.5 else "broken", pair.news["id"]
    return best[1:]


def _can_be_cited(pair: Pair) -> bool:
    """Whoever reads it must see why: it repeats a word of the promise, or plainly tells of something done or not."""
    if not pair.shared and len(pair.news["text"]) > _LONGEST_PLAIN:
        return False
    said = wording(pair.news)
    in_journal = ("done", "not_done", "kept", "broken") if pair.news["in_journal"] else ()
    return pair.shared > 0 or any(said[it] for it in ("honoured", "reminder", "failed", *in_journal))


def relatedness(pair: Pair) -> dict[str, float]:
    """The features of the model that says whether the news tells how this promise ended."""
    promise, news, said = pair.promise, pair.news, wording(pair.news)
    after_promise, after_due = (_days(day, news["at"]) for day in (promise["at"], _due(promise)))
    is_dated = bool(promise["due"])
    return said | {
        "cosine": 3 * pair.cosine,
        "shares_a_stem": pair.shared > 0,
        "shares_two": pair.shared > 1,
        "overlap": 2 * pair.overlap,
        "in_journal": news["in_journal"],
        "nameless": pair.is_nameless,
        "same_thread": news["thread_id"] == promise["thread_id"],
        "same_day": after_promise == 0,
        "delay": log(1 + after_promise) / 3,
        "dated": is_dated,
        "near_due": is_dated * exp(-abs(after_due) / 5),
        "before_due": is_dated and after_due < 0,
        "asks": news["text"].endswith(("?", "؟")),
    }


def wording(news: Row) -> dict[str, float]:
    """The features of the model that says whether it was kept."""
    tags = json.loads(news["tags"])
    return {
        "bias": 1,
        **{tag: sqrt(tags.get(tag, 0)) for tag in _TAGS},
        "warm": sqrt(max(news["tone"], 0)),
        "cold": sqrt(max(-news["tone"], 0)),
        **_listed(news["text"]),
    }


@lru_cache(maxsize=1 << 12)
def _listed(text: str) -> dict[str, bool]:
    remark = Remark(text)
    found = {hit.concept for hit in remark.find("outcomes")}
    denies = remark.has("not", 0, len(remark.tokens))
    return {it: it in found for it in ("honoured", "reminder", "failed")} | {
        "done": "done" in found and not denies,
        "not_done": "done" in found and denies,
        "denies": denies,
    }


def _chance(features: dict[str, float], weights: Floats) -> float:
    return float(softmax(np.array(list(features.values())) @ weights)[1])


class Finder:
    """Finds the pairs worth judging."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self._stems = lru_cache(maxsize=1 << 15)(stems_of)

    def candidates(self, promises: Sequence[Row]) -> Iterator[tuple[int, list[Pair]]]:
        """For each of commitments.dated, by its id."""
        nameless = outcomes.news(self._db, None, _bounds(promises)) if promises else []
        by_circle = defaultdict(list)
        for promise in promises:
            by_circle[promise["circle"]].append(promise)
        for circle, its_promises in by_circle.items():
            theirs = outcomes.news(self._db, circle, _bounds(its_promises)) if circle else []
            found = {promise["id"]: list(self.among(promise, theirs, nameless)) for promise in its_promises}
            vector_of = vectors.by_ids(self._db, {*found, *(it.news["id"] for pairs in found.values() for it in pairs)})
            for id_, pairs in found.items():
                usable = (it for it in pairs if id_ in vector_of and it.news["id"] in vector_of)
                yield id_, [it._replace(cosine=float(vector_of[id_] @ vector_of[it.news["id"]])) for it in usable]

    def among(self, promise: Row, theirs: Sequence[Row], nameless: Sequence[Row]) -> Iterator[Pair]:
        """Those within reach that share a word with the promise, or come near its due day. Both are in time order."""
        reach = _reach(promise)
        early, late = (_after(promise["due"], days) if promise["due"] else "" for days in (-_TIMELY_DAYS, _TIMELY_DAYS))
        for news in (theirs, nameless):
            start = bisect_right(news, promise["at"], key=itemgetter("at"))
            within_reach = news[start : bisect_left(news, reach, key=itemgetter("at"))]
            stems = self._stems(promise["text"]) - self._stems(promise["names"] or "") if within_reach else frozenset()
            for later in within_reach:
                its_stems = self._stems(later["text"])
                shared = len(stems & its_stems)
                overlap = shared and shared / sqrt(len(stems) * len(its_stems))
                if overlap < _LEAST_OVERLAP and max(len(stems), len(its_stems)) > _CONCISE:
                    shared, overlap = 0, 0  # a long text shares a few words by chance
                if shared or (news is theirs and early < later["at"] < late):
                    yield Pair(promise, later, shared, overlap, news is nameless)


def _days(first: str, last: str) -> int:
    return (date.fromisoformat(last[:10]) - date.fromisoformat(first[:10])).days


def _due(promise: Row) -> str:
    day: str = promise["due"] or promise["at"][:10]
    return day


def _after(day: str, days: int) -> str:
    """A bound just past the times of that later day."""
    return Period(last=add_days(date.fromisoformat(day), days)).bounds[1]


def _reach(promise: Row) -> str:
    return _after(_due(promise), _REACH_DAYS if promise["due"] else _UNDATED_REACH_DAYS)


def _bounds(promises: Sequence[Row]) -> tuple[str, str]:
    return min(row["at"] for row in promises), max(map(_reach, promises))
