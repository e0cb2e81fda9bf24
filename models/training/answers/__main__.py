"""Train what chooses an answer's quotations: python -m models.training.answers STORES [--from STAGE]

Each stage asks the lives' questions with the weights that the one before it wrote. All are seeded.
"""

import argparse
import json
from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from random import Random

from iremember_cli.answer.fitted import FILE, weights
from models.training.answers import judgements, stories
from models.training.answers.asking import from_every_life
from models.training.answers.candidates import searches_of
from models.training.answers.measure import report
from models.training.life_format import all_lives


def write(fitted: Mapping[str, Mapping[str, float]]) -> None:
    rounded = {model: {name: round(it, 2) for name, it in theirs.items()} for model, theirs in fitted.items()}
    FILE.write_text(json.dumps(weights() | rounded, indent=1) + "\n", encoding="utf-8")
    weights.cache_clear()


def _search(stores: Path) -> None:
    from models.training.answers import first_pass, ranker  # these alone need PyTorch

    found = from_every_life(stores, searches_of)
    ranker.train([search for life in found for search in life.searches], Random(0))
    write({"search": first_pass.train(found, Random(0))})


def _judgements(stores: Path) -> None:
    by_life = from_every_life(stores, judgements.searched_in)
    searched = list(chain(*by_life))
    write({"ranking": judgements.fit_blend(searched)})
    write(judgements.fit_judgements([example for it in searched for example in judgements.judgements_of(it)]))
    report([it for life, its in zip(all_lives(), by_life, strict=False) if life.is_held_out for it in its])


def _stories(stores: Path) -> None:
    write(judgements.fit_judgements(list(chain(*from_every_life(stores, stories.stories_of)))))


_STAGES = {"search": _search, "judgements": _judgements, "stories": _stories}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.training.answers", description=__doc__)
    parser.add_argument("stores", type=Path, help="a folder in which to keep each life as a store")
    parser.add_argument("--from", dest="first", choices=_STAGES, default="search", help="skip the stages before it")
    options = parser.parse_args()
    for stage in list(_STAGES)[list(_STAGES).index(options.first) :]:
        print(stage, flush=True)
        _STAGES[stage](options.stores)


if __name__ == "__main__":
    main()
