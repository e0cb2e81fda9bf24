"""Print the accuracy figures, with the misses grouped by cause. `make eval` runs it."""

import argparse
from pathlib import Path

from benchmarks.accuracy.gate import score_direct_statements, score_everyday
from benchmarks.accuracy.lives import score_lives
from benchmarks.accuracy.recall import score_recall
from benchmarks.accuracy.tally import Tally


def folder_with(pattern: str, text: str) -> Path:
    if not any(Path(text).glob(pattern)):
        raise argparse.ArgumentTypeError(f"{text} holds no {pattern}")
    return Path(text)


parser = argparse.ArgumentParser(prog="python -m benchmarks.accuracy", description=__doc__)
parser.add_argument("--lives", type=lambda text: folder_with("*/truth.json", text), help="a folder of labelled lives")
parser.add_argument("--conversations", type=lambda text: folder_with("*.chat.json", text), help="for search recall")
parser.add_argument("--everyday", type=lambda text: folder_with("*.jsonl", text), help="harmless sentences")
parser.add_argument("--direct", action="store_true", help="the gate on direct statements")
parser.add_argument("--misses", action="store_true", help="list every miss under its cause")
options = parser.parse_args()
tally = Tally()
if options.lives:
    score_lives(options.lives, tally)
if options.direct:
    score_direct_statements(tally)
if options.conversations:
    score_recall(options.conversations, tally)
if options.everyday:
    score_everyday(options.everyday, tally)
if not tally.hits:
    parser.error("name something to score")
tally.report(details=options.misses)
