"""Precision and recall of the name matcher on names it was not tuned on: python measure.py NAMES_FOLDER [--tuning]

A pair counts as found only if it also shares a blocking key. --tuning measures the other rows and shows errors.
"""

import random
import sys
from collections import defaultdict
from itertools import combinations
from pathlib import Path

from pairs import WIKIDATA, Blocks, Pair, hard_negatives, held_out, rows, spelt_pairs

from iremember_cli.lang.spelling import plain
from iremember_cli.people.names.gender import gender_of
from iremember_cli.people.names.match import STRONG, WEAK, blocking_keys, compare

TUNING = "--tuning" in sys.argv
SAMPLE = 3000
chance = random.Random(0)


def measured(word: str) -> bool:
    return held_out(word) != TUNING


def some(pairs: list[Pair]) -> list[Pair]:
    return chance.sample(pairs, min(SAMPLE, len(pairs)))


def found(pairs: list[Pair], least: float) -> list[Pair]:
    return [(a, b) for a, b in pairs if compare(a, b).score >= least and blocking_keys(a) & blocking_keys(b)]


def report(title: str, same: list[Pair], different: list[Pair]) -> None:
    print(f"{title}: {len(same)} same, {len(different)} different")
    for label, least in (("strong", STRONG), ("weak or more", WEAK)):
        right, wrong = found(same, least), found(different, least)
        figures = (
            f"precision {len(right) / len(right + wrong):.3f}, recall {len(right) / len(same):.3f}, " if same else ""
        )
        print(f"  {label}: {figures}wrongly accepted {len(wrong) / len(different):.4f}")
        if TUNING:
            errors = wrong if least == STRONG else sorted(set(same) - set(right))
            print("   ", *(f"{a}/{b}:{compare(a, b).reason}" for a, b in some(errors)[:30]))


def across_scripts(title: str, path: Path, trained_on: set[str]) -> None:
    known = spelt_pairs(path)
    same = some([pair for pair in known if measured(pair[0]) and pair[1] not in trained_on])
    report(title, same, hard_negatives(same, known, 1, chance))


def neighbours(words: list[str], blocks: Blocks, same: set[Pair]) -> list[Pair]:
    """One word of the same block for each word, so that there are as many different pairs as same ones."""
    beside = ((a, [b for b in blocks.beside(a) if (a, b) not in same and (b, a) not in same]) for a in words)
    return [(word, chance.choice(others)) for word, others in beside if others]


def latin_variants(path: Path) -> None:
    """Latin spellings that are each given twice or more for one Arabic word."""
    spellings = defaultdict[str, set[str]](set)
    for row in rows(path):
        if row["count"] > 1:
            spellings[plain(row["native"])].add(plain(row["latin"]))
    pairs = {pair for group in spellings.values() for pair in combinations(sorted(group), 2)}
    same = some(sorted(pair for pair in pairs if measured(pair[0])))
    blocks = Blocks(word for group in spellings.values() for word in group)
    report("Latin spellings of one Arabic word", same, neighbours([a for a, _ in same], blocks, pairs))


def nicknames(path: Path) -> None:
    pairs = {(row["name"], nickname) for row in rows(path) for nickname in row["nicknames"]}
    same = some(sorted(pair for pair in pairs if measured(pair[0])))
    blocks = Blocks(word for pair in pairs for word in pair)
    report("English nicknames", same, neighbours([a for a, _ in same], blocks, pairs))


def genders(path: Path) -> None:
    labels = defaultdict[str, set[str]](set)
    for row in rows(path):
        labels[plain(row["name"])].add(row["gender"])
    clear = {name: min(label) for name, label in sorted(labels.items()) if label in ({"f"}, {"m"})}
    names = [name for name in clear if measured(name)]
    answers = [(name, gender_of(name)) for name in names if gender_of(name)]
    wrong = [name for name, gender in answers if gender != clear[name]]
    print(f"Gender, {path.stem}: {len(names)} names, {len(answers) / len(names):.3f} answered", end=", ")
    print(f"{1 - len(wrong) / len(answers):.3f} of them right", *(wrong if TUNING else ()))
    blocks = Blocks(clear)
    pairs = [(a, b) for a in names for b in blocks.beside(a) if clear[a] != clear[b] and a[:3] == b[:3]]
    report("  a man's and a woman's name with the same first three letters", [], some(pairs))


def main(folder: Path) -> None:
    trained_on = {
        native for name in WIKIDATA.values() for latin, native in spelt_pairs(folder / name) if not held_out(latin)
    }
    for name in (*WIKIDATA.values(), "arabic_latin_anetac.jsonl"):
        across_scripts(name, folder / name, set() if TUNING else trained_on)
    latin_variants(folder / WIKIDATA["Arab"])
    nicknames(folder / "nicknames_en.jsonl")
    for name in ("given_names_popular.jsonl", "given_names_gender.jsonl"):
        genders(folder / name)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
