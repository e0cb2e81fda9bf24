"""Latin letters against Arabic, Cyrillic or Devanagari: the best way to spell one word out as the other.

letters.json, made by models/training/names/, gives each script's letters their Latin spellings with a weight, at the
start, in the middle and at the end of a word. The weights of a spelling-out add up to the log odds of one name.
"""

import json
import math
import re
from functools import cache
from pathlib import Path

LETTERS_FILE = Path(__file__).with_name("letters.json")
_DOUBLED = re.compile(r"([^eoوي])\1")  # these four make another sound when doubled

# "<place><native letters>" -> Latin letters -> weight. No native letters: a Latin letter that the other script omits.
Weights = dict[str, dict[str, float]]
Step = tuple[str, str]


@cache
def _letters() -> dict[str, Weights]:
    letters: dict[str, Weights] = json.loads(LETTERS_FILE.read_text(encoding="utf-8"))
    return letters


def likeness(latin: str, native: str, script: str) -> float:
    """The probability, from 0 to 1, that two plain words are one name."""
    odds, _ = spell_out(latin, native, _letters()[script])
    return 1 / (1 + math.exp(min(-odds, 50)))


def spell_out(latin: str, native: str, weights: Weights) -> tuple[float, tuple[Step, ...]]:
    """The best total weight and its steps; minus infinity when the letters cannot be paired."""
    latin, native = _DOUBLED.sub(r"\1", latin), _DOUBLED.sub(r"\1", native)
    rows: list[dict[int, tuple[float, tuple[Step, ...]]]] = [{} for _ in range(len(native) + 1)]
    rows[0][0] = (weights["bias"][""], (("bias", ""),))
    for done, row in enumerate(rows):
        moves = [
            (rows[stop], key, weights[key])
            for stop in range(done, min(done + 2, len(native)) + 1)
            if (key := ("^" if done == 0 else "$" if stop == len(native) else "-") + native[done:stop]) in weights
        ]
        for start in range(len(latin) + 1):
            if start not in row:
                continue
            total, steps = row[start]
            for target, key, spellings in moves:
                for end in range(start, min(start + 4, len(latin)) + 1):
                    weight = spellings.get(latin[start:end])
                    if weight is not None and (end not in target or total + weight > target[end][0]):
                        target[end] = (total + weight, (*steps, (key, latin[start:end])))
    return rows[-1].get(len(latin), (-math.inf, ()))
