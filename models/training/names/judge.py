"""Calibrate the recommended judge on the training lives: python -m models.training.names.judge

It answers the pairs that the scorer leaves in doubt there. A logistic regression weighs its answer with the scorer's
probability, and the threshold is set above every pair of two people.
Run it again when the prompt or the scorer changes.
"""

import argparse
import json
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from iremember_cli.judging import Answering, cases_of
from iremember_cli.models import exam
from iremember_cli.models.calibration import Calibration, log_odds
from iremember_cli.models.choice import MEASURED_FILE
from iremember_cli.models.judge import Case, prompt
from iremember_cli.people.resolve.update import resolve
from iremember_cli.people.review import unplaced
from iremember_cli.store import people
from iremember_cli.store.cipher import Connection
from models.training.life_format import Life, all_lives
from models.training.names.judge_answers import kept_answers
from models.training.people.examples import keys_by_person
from models.training.people.stores import store_of
from models.training.people.truth import Truth

_FOLDS = 5
_ONE_IN = 3  # of the lives that trained the reader, since each pair takes a second or two
_LEAST_THRESHOLD = 0.8  # the scorer's own


class Doubt(NamedTuple):
    life: str
    case: Case
    likelihood: float
    same: bool


def doubts_of(life: Life, db: Connection) -> Iterator[Doubt]:
    """A pair is left out if the labels do not say who either side is."""
    resolve(db, rebuild=True)
    keys = keys_by_person(db, Truth(life, db))
    labelled = {name: key for key, person in life.people.items() for name in (person.name, person.sender)}
    for person in people.everyone(db):
        keys[person.id] = keys.get(person.id) or labelled.get(person.name)
    for record in unplaced(db):
        for candidate, case in cases_of(db, record):
            ours, theirs = keys[record.subject.id], keys[candidate.side.id]
            if ours and theirs and {ours, theirs} != {"?"}:
                yield Doubt(life.name, case, candidate.pair.likelihood, ours == theirs)


def fit(inputs: NDArray[np.float64], same: NDArray[np.bool_]) -> Calibration:
    """Newton's method. The columns are the scorer's log-odds, the judge's, and 1."""
    weights = np.zeros(3)
    for _ in range(25):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        curvature = (inputs.T * chances * (1 - chances)) @ inputs
        weights += np.linalg.solve(curvature, inputs.T @ (same - chances))
    return Calibration(*(round(float(weight), 3) for weight in weights))


def calibrate(doubts: list[Doubt], answer: Answering) -> exam.Result:
    """Each pair's chance comes from a fit on other lives. The threshold also tops the false pairs of the fit on all."""
    answers = np.array([answer(it.case) for it in doubts])
    inputs = np.column_stack(([log_odds(it.likelihood) for it in doubts], answers, np.ones(len(doubts))))
    same = np.array([it.same for it in doubts])
    folds = np.unique([it.life for it in doubts], return_inverse=True)[1] % _FOLDS
    fits = [fit(inputs[folds != fold], same[folds != fold]) for fold in range(_FOLDS)]
    chances = np.array([fits[folds[row]].chance(it.likelihood, answers[row]) for row, it in enumerate(doubts)])
    for name, scores in (("scorer", inputs[:, 0]), ("judge", answers), ("both", chances)):
        ranking = exam.mark(scores[same].tolist(), scores[~same].tolist()).ranking
        print(f"{name:7} AUC {ranking:.2f}; {(scores[same] > scores[~same].max()).sum()} above every false pair")
    for index in sorted(np.flatnonzero(~same), key=lambda index: -chances[index])[:3]:
        print(f"\nTwo people at {chances[index]:.3f} in {doubts[index].life}:\n{prompt(doubts[index].case)}")
    result = exam.mark(chances[same].tolist(), chances[~same].tolist())
    shipped = fit(inputs, same)
    worst = max(shipped.chance(it.likelihood, its) for it, its in zip(doubts, answers, strict=True) if not it.same)
    threshold = float(np.ceil(max(result.threshold, worst, _LEAST_THRESHOLD) * 100) / 100)
    above = int((same & (chances > threshold) & (answers > 0)).sum())
    return replace(result, threshold=threshold, same_above=above, calibration=shipped)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.training.names.judge", description=__doc__)
    parser.add_argument("--stores", type=Path, default=user_cache_path("iremember-training"), help="where to keep them")
    folder = parser.parse_args().stores
    doubts = []
    for life in (life for index, life in enumerate(all_lives()) if life.is_held_out or index % _ONE_IN == 0):
        with store_of(life, folder).writing() as db:
            doubts += doubts_of(life, db)
    print(f"{len(doubts)} pairs, {sum(it.same for it in doubts)} of one person", flush=True)
    result = calibrate(doubts, kept_answers(folder))
    measured = {"edition": exam.edition(), "result": asdict(result)}
    MEASURED_FILE.write_text(json.dumps(measured, indent=2) + "\n", encoding="utf-8")
    print(result)


if __name__ == "__main__":
    main()
