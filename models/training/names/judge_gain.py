"""Link recall with and without the recommended judge: python -m models.training.names.judge_gain FOLDER_OF_LIVES

The lives are in the format of benchmarks/lives. Each is ingested by the real command, and the judge has no time limit.
"""

import argparse
import os
from math import inf
from pathlib import Path

from platformdirs import user_cache_path

from benchmarks.accuracy.driver import PASSPHRASE, Irem, new_store
from benchmarks.accuracy.life import Alignment, Life
from benchmarks.accuracy.records import score_lines, score_people
from benchmarks.accuracy.tally import Tally
from iremember_cli import keys
from iremember_cli.judging import settle
from iremember_cli.models.choice import Choice, measured
from iremember_cli.models.judges import RECOMMENDED
from models.training.names.judge_answers import kept_answers

_FIGURES = ("link_recall", "link_precision", "unmerged", "relation")


def score(irem: Irem, life: Life, tally: Tally) -> None:
    aligned = Alignment(life, irem.export())
    score_people(aligned, life.truth, tally)
    score_lines(aligned, tally)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.training.names.judge_gain", description=__doc__)
    parser.add_argument("lives", type=Path)
    parser.add_argument("--stores", type=Path, default=user_cache_path("iremember-training"), help="for the answers")
    options = parser.parse_args()
    os.environ["IREM_JUDGE_SECONDS"] = "0"
    choice = Choice(RECOMMENDED.model.name, str(RECOMMENDED.path.absolute()), "", measured())
    answer = kept_answers(options.stores)
    tallies = {"without the judge": Tally(), "with it": Tally()}
    for truth in sorted(options.lives.glob("*/truth.json")):
        life = Life(truth.parent)
        with new_store() as irem:
            life.ingest(irem)
            score(irem, life, tallies["without the judge"])
            database = keys.unlock(irem.folder / "home" / "default.db", PASSPHRASE)
            print(truth.parent.name, settle(database, choice, answer, inf, lambda done, total: None), flush=True)
            score(irem, life, tallies["with it"])
    for title, tally in tallies.items():
        print(title, *(f"{name} {sum(tally.hits[name])}/{len(tally.hits[name])}" for name in _FIGURES), sep="  ")


if __name__ == "__main__":
    main()
