"""Learn the letter weights of people/names/letters.json: python models/training/names/train.py NAMES_FOLDER

Logistic regression on the steps of each pair's best spelling-out. The pairs are Wikidata's (CC0), as aligned by
Merhav and Ash (2018). Devanagari has no such pairs and keeps its starting weights.
"""

import json
import math
import random
import sys
import tomllib
from pathlib import Path

from pairs import WIKIDATA, hard_negatives, held_out, spelt_pairs

from iremember_cli.people.names.scripts import LETTERS_FILE, Weights, spell_out

USUAL, RARE, BIAS = 0.0, -1.5, 2.0
RATES = (0.1, 0.04, 0.015)
NEGATIVES_EACH = 2


def starting_weights(spellings: dict[str, str]) -> Weights:
    weights: Weights = {"bias": {"": BIAS}}
    for letters, listed in spellings.items():
        usual, _, rare = (part.split() for part in listed.partition("|"))
        for place in "^-$":
            weights[place + letters] = {latin.strip("_"): USUAL if latin in usual else RARE for latin in usual + rare}
    return weights


def train(weights: Weights, path: Path, chance: random.Random) -> None:
    known = spelt_pairs(path)
    same = [pair for pair in known if not held_out(pair[0])]
    examples = [(pair, 1) for pair in same] + [
        (pair, 0) for pair in hard_negatives(same, known, NEGATIVES_EACH, chance)
    ]
    for rate in RATES:
        chance.shuffle(examples)
        for (latin, native), label in examples:
            odds, steps = spell_out(latin, native, weights)
            error = label - 1 / (1 + math.exp(min(-odds, 50)))
            for key, spelling in steps:
                weights[key][spelling] += rate * error


def main(folder: Path) -> None:
    spellings = tomllib.loads(Path(__file__).with_name("spellings.toml").read_text(encoding="utf-8"))
    letters = {script: starting_weights(listed) for script, listed in spellings.items()}
    for script, name in WIKIDATA.items():
        train(letters[script], folder / name, random.Random(0))
    # A Latin letter left over at the end is how a feminine name differs from its masculine: Amit, Amita.
    letters["Deva"]["$"]["a"] = RARE
    for weights in letters.values():
        for key, listed in weights.items():
            weights[key] = {latin: round(weight, 2) for latin, weight in listed.items()}
    LETTERS_FILE.write_text(json.dumps(letters, ensure_ascii=False, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
