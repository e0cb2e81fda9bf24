"""Train the scorer of who is who: python -m models.training.people [--novels en_litbank.jsonl]

The choices that the scorer meets depend on what it has joined before. So the lives are resolved with the priors, the
weights are fitted to those choices, and the same is done again with the fitted weights.
Every run gives the same result.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

from iremember_cli.people.resolve.scorer import READINGS_FILE, WEIGHTS_FILE, Choice, Scorer
from iremember_cli.store.database import Database
from models.training.life_format import Life, all_lives
from models.training.litbank import novels
from models.training.people.examples import Example, examples_of
from models.training.people.fit import Weights, fit, priors
from models.training.people.measure import measure
from models.training.people.relations import fit_readings, people_of
from models.training.people.stores import store_of

Readings = dict[str, list[list[float]]]  # by life

_FOLDS = 5
_NOVELS_ONE_IN = 3  # more adds time, and nothing to so few weights
_BANDS = (0.04, 0.2, 0.5, 0.7, 0.85, 0.95, 1.01)


def collect(lives: list[tuple[Life, Database]], weights: Weights, readings: Readings) -> list[Example]:
    examples = []
    for life, database in lives:
        with database.writing() as db:
            examples += examples_of(life, db, Scorer(weights, readings.get(life.name, readings[""])))
    return examples


def fit_all_readings(lives: list[tuple[Life, Database]]) -> Readings:
    """Under "" the one that ships. A life is read with one that never saw it, or the scorer would trust it too much."""
    people = []
    for life, database in lives:
        with database.reading() as db:
            people += people_of(life, db)
    readings = {"": fit_readings(people)}
    for fold in folds(lives):
        names = {life.name for life, _ in fold}
        readings |= dict.fromkeys(names, fit_readings([person for person in people if person.life not in names]))
    return readings


def folds(lives: list[tuple[Life, Database]]) -> list[list[tuple[Life, Database]]]:
    return [lives[start::_FOLDS] for start in range(_FOLDS)]


def cross_validate(lives: list[tuple[Life, Database]], examples: list[Example], readings: Readings) -> None:
    """Each life is scored by weights that were fitted without it."""
    counts, faults, guesses = Counter[str](), list[str](), []
    for fold in folds(lives):
        names = {life.name for life, _ in fold}
        scorer = Scorer(fit([it for it in examples if it.life not in names]), readings[min(names)])
        for life, database in fold:
            with database.writing() as db:
                counts += measure(life, db, scorer, faults)
        for it in (it for it in examples if it.life in names):
            chances = scorer.chances(Choice(it.task, None, (), it.options[:-1], it.options[-1]))
            guesses += [(it.task, *guess) for guess in zip(chances, it.right, strict=False)]
    print(*faults, sep="\n")
    print(f"{counts['wrong_merges']} wrong of {counts['merges']} merges")
    print(f"link precision {counts['right'] / counts['links']:.3f}, recall {counts['found'] / counts['labelled']:.3f}")
    for task in priors():
        chances, right = np.array([guess[1:] for guess in guesses if guess[0] == task]).T
        bands = np.digitize(chances, _BANDS)
        shares = (
            f"{low}: {right[bands == band].sum():.0f}/{(bands == band).sum()}"
            for band, low in enumerate(_BANDS[:-1], 1)
        )
        print(f"{task:8} right, from a probability of", *shares, sep="  ")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.training.people", description=__doc__)
    parser.add_argument("--novels", type=Path, help="LitBank's coreference labels; litbank.py gives the format")
    parser.add_argument("--stores", type=Path, default=user_cache_path("iremember-training"), help="where to keep them")
    options = parser.parse_args()
    lives = [(life, store_of(life, options.stores)) for life in all_lives()]
    books = novels(options.novels)[::_NOVELS_ONE_IN] if options.novels else []
    readings = fit_all_readings(lives)
    first = fit(collect(lives, priors(), readings))
    examples = collect(lives + [(book, store_of(book, options.stores)) for book in books], first, readings)
    WEIGHTS_FILE.write_text(json.dumps(fit(examples), indent=1) + "\n", encoding="utf-8")
    READINGS_FILE.write_text(json.dumps(readings[""], separators=(",", ":")) + "\n", encoding="utf-8")
    cross_validate(lives, examples, readings)


main()
