"""Which later memory shows a commitment kept or broken. In doubt it stays open.

Dates and people choose the candidates, and two small models say whether each tells how the promise ended, and which
way. Invariant: their answer depends on the pair alone, so only a change to the closing memory, or a new one within
reach, can change the status.
"""

import json
from collections.abc import Collection, Mapping, Sequence
from datetime import date
from functools import lru_cache
from math import exp, log, sqrt

import numpy as np

from iremember_cli.profiles.fitted import Floats, softmax, weights
from iremember_cli.profiles.outcome_candidates import Pair, candidates, due_day
from iremember_cli.profiles.statements.remark import Remark
from iremember_cli.store import commitments
from iremember_cli.store.cipher import Connection, Row

_LEAST_RELATED = 0.5
_BROKEN_BELOW, _KEPT_ABOVE = 0.2, 0.9  # a flat sentence leans to "kept", so that needs more
_TAGS = ("kept", "broken", "unreal", "plan", "met", "conflict", "apology", "support")
_LONGEST_PLAIN = 200  # characters; a longer text tells of many things done
_MOST_SIFTED = 50_000  # changed memories; past that, most promises are within reach of one


def settle(db: Connection, changed: Collection[int]) -> None:
    """Judge again the commitments that these memories make or closed, or now may close."""
    stale: list[Row] = []
    others: list[Row] = []
    for row in commitments.dated(db):
        lost_its_reason = row["status"] != "open" and (row["closed_by"] is None or row["closed_by"] in changed)
        (stale if len(changed) > _MOST_SIFTED or row["id"] in changed or lost_its_reason else others).append(row)
    closable = {id_ for id_, pairs in candidates(db, others, among=changed) if verdict(pairs, weights())[1]}
    stale += [row for row in others if row["id"] in closable]
    commitments.set_outcomes(db, [(*verdict(pairs, weights()), id_) for id_, pairs in candidates(db, stale)])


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
    after_promise, after_due = (_days(day, news["at"]) for day in (promise["at"], due_day(promise)))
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


def _days(first: str, last: str) -> int:
    return (date.fromisoformat(last[:10]) - date.fromisoformat(first[:10])).days
