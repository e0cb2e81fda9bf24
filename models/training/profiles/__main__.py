"""Fit the small models of iremember_cli/profiles on the training lives. Run it again whenever the reader changes."""

import argparse
from pathlib import Path
from random import Random

import numpy as np
from safetensors.numpy import save_file

from iremember_cli.profiles.fitted import WEIGHTS
from models.training.life_format import all_lives
from models.training.people.stores import store_of
from models.training.profiles import outcomes, relations


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stores", type=Path, help="a folder in which to keep each life as a store")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    random, promises, people = Random(arguments.seed), [], []
    for life in all_lives():
        with store_of(life, arguments.stores).reading() as db:
            promises.append(outcomes.examples(life, db))
            people += relations.examples(life, db)
    fitted = outcomes.train(promises, random) | relations.train(people, random)
    save_file({name: np.ascontiguousarray(it, np.float32) for name, it in fitted.items()}, WEIGHTS)


main()
