"""The models that say whether a later memory tells how a promise ended, and whether it was kept."""

from collections import Counter
from itertools import product
from random import Random
from typing import NamedTuple

import numpy as np

from iremember_cli.profiles.fitted import Floats
from iremember_cli.profiles.outcome_candidates import Pair, candidates
from iremember_cli.profiles.settling import relatedness, verdict, wording
from iremember_cli.store import commitments, outcomes
from iremember_cli.store.cipher import Connection
from models.training.life_format import Life
from models.training.profiles.fit import FOLDS, fold_of, lines_by_memory, regression

_MODELS = ("related", "kept")
_PENALTY = 1.0
_ENDINGS = ("kept", "broken")

Labelled = tuple[dict[str, float], bool]


class Promise(NamedTuple):
    status: str
    pairs: list[Pair]
    on_the_day: set[int]  # the memories of the day on which the labels close it


class Examples(NamedTuple):
    life: Life
    promises: list[Promise]
    related: list[Labelled]
    kept: list[Labelled]


def examples(life: Life, db: Connection) -> Examples:
    """Each labelled promise that the product finds, with the candidates that it gives it, and every labelled ending."""
    line_of = lines_by_memory(life, db)
    ends = {line.flags[it]: (it, line) for line in life.lines for it in _ENDINGS if it in line.flags}
    found = Examples(life, [], [], [])
    promises = [row for row in commitments.dated(db) if row["id"] in line_of and "promise" in line_of[row["id"]].flags]
    for id_, pairs in candidates(db, promises):
        key = line_of[id_].flags["promise"]
        status, end = ends.get(key, ("open", None))
        on_the_day = {it for it, line in line_of.items() if end and line.at.date() == end.at.date()}
        found.promises.append(Promise(status, pairs, on_the_day))
        for pair in pairs:
            ends_it = pair.news["id"] in line_of and line_of[pair.news["id"]].flags.get(status) == key
            # One line is labelled, but others of its day often tell the same news.
            if ends_it or pair.news["id"] not in on_the_day:
                found.related.append((relatedness(pair), ends_it))
    endings = (id_ for id_, line in line_of.items() if not line.flags.keys().isdisjoint(_ENDINGS))
    told = {row["id"]: row for row in outcomes.news_among(db, endings)}
    found.kept.extend((wording(row), "kept" in line_of[id_].flags) for id_, row in sorted(told.items()))
    return found


def train(lives: list[Examples], random: Random) -> dict[str, Floats]:
    _make_unseen(lives, random)
    tally: Counter[str] = Counter()
    for fold in range(FOLDS):
        model = _fit([it for it in lives if fold_of(it.life) != fold])
        for promise in (promise for it in lives if fold_of(it.life) == fold for promise in it.promises):
            status, closer = verdict(promise.pairs, model)
            tally["promises"] += 1
            tally["right"] += status == promise.status
            tally["closed"] += closer is not None
            tally["closed the wrong way"] += status not in (promise.status, "open")
            tally["closed on the labelled day"] += closer in promise.on_the_day
    print(f"Each judged by a fit on other lives: {dict(tally)}")
    return _fit(lives)


def _make_unseen(lives: list[Examples], random: Random) -> None:
    """The reader knows its training lines by heart, so they take the two tags of a like example of a held-out life."""
    for name, label in product(_MODELS, (False, True)):
        alike = [(it.life, features) for it in lives for features, its in getattr(it, name) if its == label]
        unseen = [features for life, features in alike if life.is_held_out]
        for features in (features for life, features in alike if not life.is_held_out):
            drawn = random.choice(unseen)
            features.update({tag: drawn[tag] for tag in _ENDINGS})


def _fit(lives: list[Examples]) -> dict[str, Floats]:
    model = {}
    for name in _MODELS:
        labelled = [example for it in lives for example in getattr(it, name)]
        rows = np.array([list(features.values()) for features, _ in labelled], np.float32)
        model[name], _ = regression(rows, np.zeros((len(rows), 2, 0)), [int(it) for _, it in labelled], _PENALTY)
    return model
