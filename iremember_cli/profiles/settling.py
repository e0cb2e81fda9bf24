"""Which later memory shows a commitment kept or broken. In doubt it stays open.

The memory must involve the same person (or be a journal sentence that names nobody), come within reach of the due
day, read as news of something done or not done, and be close to the promise in words and meaning. Invariant: of those,
the best is chosen by a score that depends on the pair alone, so only a change to that memory, or a new one within
reach, can change the status.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from iremember_cli.profiles.period import Period, add_days
from iremember_cli.profiles.statements.outcomes import Outcome, outcome_in, words_around_outcome
from iremember_cli.profiles.statements.remark import Remark
from iremember_cli.profiles.statements.subject_matter import stems_of
from iremember_cli.store import commitments, cues, vectors
from iremember_cli.store.cipher import Connection, Row

_REACH_DAYS = 45  # after the due day
_UNDATED_REACH_DAYS = 150  # after a promise without one
_EARLY_DAYS, _LATE_DAYS = 31, 7  # around the due day, news is timely
# Points. News of a promise is often oblique, so its day and its wording say as much as its likeness.
_FOR_SHARED_STEMS = (0.0, 1.5, 2.5, 3.0)
_FOR_TIMELINESS = 1.3
_FOR_WORDS = {"kept": 0.5, "broken": 1.3}
_FOR_RECALLING = 1.5
_FOR_COSINE = 4.0
_JOURNAL_COSINE, _CHAT_COSINE = 0.3, 0.45  # of unrelated texts
_ENOUGH = 2.4
_DONE_AFTER_ALL = 1.0  # "still not sent", then "sent": the second wins unless it is much less alike
_SHARED_IF_LOOSELY_TIED = 2
_CONCISE = 12  # stems

Circle = str | int | None  # store.cues.news explains it


class _Pair(NamedTuple):
    promise: Row
    news: Row
    outcome: Outcome
    points: float  # all but the vectors'


def settle(db: Connection, changed: Collection[int]) -> None:
    """Judge again the commitments that these memories make or closed, or now may close."""
    judge = _Judge(db)
    fresh: dict[Circle, list[Row]] = defaultdict(list)
    promises = commitments.dated(db)
    for news in cues.news_among(db, changed) if any(row["id"] not in changed for row in promises) else ():
        fresh[news["circle"]].append(news)
    stale: dict[Circle, list[Row]] = defaultdict(list)
    for row in promises:
        lost_its_closer = row["status"] != "open" and (row["closed_by"] is None or row["closed_by"] in changed)
        theirs = fresh[row["circle"]] if row["circle"] else []
        if row["id"] in changed or lost_its_closer or any(judge.pairs(row, theirs, fresh[None])):
            stale[row["circle"]].append(row)
    if stale:
        nameless = cues.news(db, None, _bounds([row for rows in stale.values() for row in rows]))
        outcomes = [it for circle, rows in stale.items() for it in judge.outcomes(circle, rows, nameless)]
        commitments.set_outcomes(db, outcomes)


class _Judge:
    def __init__(self, db: Connection) -> None:
        self._db = db
        self._stems = cache(stems_of)
        self._remark = cache(Remark)
        self._outcome = cache(lambda text, tone: outcome_in(self._remark(text), tone))

    def outcomes(
        self, circle: Circle, promises: Sequence[Row], nameless: Sequence[Row]
    ) -> Iterator[tuple[str, int | None, int]]:
        """(status, the memory that closes it, its own id) for each promise."""
        theirs = cues.news(self._db, circle, _bounds(promises)) if circle else []
        pairs = [pair for promise in promises for pair in self.pairs(promise, theirs, nameless)]
        vector_of = vectors.by_ids(self._db, {row["id"] for pair in pairs for row in (pair.promise, pair.news)})
        best: dict[int, tuple[float, str, int | None]] = {row["id"]: (0, "open", None) for row in promises}
        for pair in pairs:
            promise, news = pair.promise["id"], pair.news["id"]
            cosine = float(vector_of[promise] @ vector_of[news]) if {promise, news} <= vector_of.keys() else 0
            ordinary = _JOURNAL_COSINE if pair.news["in_journal"] else _CHAT_COSINE
            points = pair.points + _FOR_COSINE * (cosine - ordinary)
            rank = points + _DONE_AFTER_ALL * (pair.outcome.status == "kept")
            if points >= _ENOUGH and rank > best[promise][0]:
                best[promise] = rank, pair.outcome.status, news
        return ((status, closer, id_) for id_, (_, status, closer) in best.items())

    def pairs(self, promise: Row, theirs: Sequence[Row], nameless: Sequence[Row]) -> Iterator[_Pair]:
        """Words and dates choose the few pairs whose vectors are worth fetching."""
        for news, least in ((theirs, 0), (nameless, _SHARED_IF_LOOSELY_TIED)):
            start = bisect_right(news, promise["at"], key=itemgetter("at"))
            if start == len(news) or start == (stop := bisect_left(news, _reach(promise), key=itemgetter("at"))):
                continue
            stems = self._stems(promise["text"]) - self._stems(promise["names"] or "")
            early, late = (_after(_due(promise), days) for days in (-_EARLY_DAYS, _LATE_DAYS))
            for later in news[start:stop]:
                timely = bool(promise["due"]) and early < later["at"] < late
                shared = self._shared(stems, later, least if timely else max(least, 1))
                if shared is not None and (outcome := self._outcome(later["text"], later["tone"])):
                    yield from _weighed(promise, later, outcome, shared, timely)

    def _shared(self, stems: frozenset[str], news: Row, least: int) -> int | None:
        """None if too few. A chat or a long sentence shares some by chance, so only those beside its verb count."""
        its_stems = self._stems(news["text"])
        is_long = len(its_stems) > _CONCISE
        least = _SHARED_IF_LOOSELY_TIED if is_long or len(stems) > _CONCISE else least
        shared = stems & its_stems
        if shared and len(shared) >= least and (is_long or not news["in_journal"]):
            shared &= self._stems(words_around_outcome(self._remark(news["text"])))
        return len(shared) if len(shared) >= least else None


def _weighed(promise: Row, news: Row, outcome: Outcome, shared: int, timely: bool) -> Iterator[_Pair]:
    """The pair with its points, unless something rules it out."""
    # Before its day, "not done yet" breaks nothing and a warm word keeps nothing.
    is_due = news["at"] >= _due(promise) and news["at"][:10] > promise["at"][:10]
    if not is_due and not (outcome.status == "kept" and outcome.in_words):
        return
    # A chat says "I forgot" of many things; a journal, of what mattered.
    is_telling = outcome.recalls_a_promise or (news["in_journal"] and outcome.in_words and is_due)
    if not shared and not is_telling:
        return
    if shared == 1 and not (outcome.in_words or timely):
        return
    points = _FOR_SHARED_STEMS[min(shared, len(_FOR_SHARED_STEMS) - 1)] + _FOR_RECALLING * outcome.recalls_a_promise
    points += _FOR_TIMELINESS * timely + _FOR_WORDS[outcome.status] * outcome.in_words
    yield _Pair(promise, news, outcome, points)


def _due(promise: Row) -> str:
    day: str = promise["due"] or promise["at"][:10]
    return day


@cache
def _after(day: str, days: int) -> str:
    return Period(last=add_days(date.fromisoformat(day), days)).bounds[1]


def _reach(promise: Row) -> str:
    """The bound of the times at which its outcome may be told."""
    return _after(_due(promise), _REACH_DAYS if promise["due"] else _UNDATED_REACH_DAYS)


def _bounds(promises: Sequence[Row]) -> tuple[str, str]:
    return min(row["at"] for row in promises), max(map(_reach, promises))
