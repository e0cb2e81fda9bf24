"""Whole lives, before and after ten answers to `irem people review`. docs/accuracy.md explains the figures."""

from pathlib import Path

from benchmarks.accuracy.answers import score_answers
from benchmarks.accuracy.driver import Irem, new_store
from benchmarks.accuracy.life import Alignment, Life
from benchmarks.accuracy.records import score_lines, score_people
from benchmarks.accuracy.tally import Tally

_PAIRS_REVIEWED = 10
_AFTER_REVIEW = {"link_recall", "link_precision", "relation", "trend", "who"}


def score_lives(folder: Path, tally: Tally) -> None:
    reviewed = Tally()
    for truth in sorted(folder.glob("*/truth.json")):
        life = Life(truth.parent)
        with new_store() as irem:
            life.ingest(irem)
            aligned = Alignment(life, irem.export())
            _score(irem, life, aligned, tally)
            _score(irem, life, _review(irem, life, aligned), reviewed)
    for name in reviewed.hits.keys() & _AFTER_REVIEW:
        tally.hits[f"{name}_reviewed"] = reviewed.hits[name]


def _score(irem: Irem, life: Life, aligned: Alignment, tally: Tally) -> None:
    score_people(aligned, life.truth, tally)
    score_lines(aligned, tally)
    score_answers(irem, aligned, life.truth, tally)


def _review(irem: Irem, life: Life, aligned: Alignment) -> Alignment:
    """Answer the first pairs of the queue as the owner would."""
    asked = set()
    for _ in range(_PAIRS_REVIEWED):
        pairs = ((pair["first"]["id"], pair["second"]["id"]) for pair in irem.json("people", "review", "--json"))
        if not (pair := next((pair for pair in pairs if pair not in asked), None)):
            break
        asked.add(pair)
        first, second = map(aligned.key_of.get, pair)
        irem.run("people", *(("merge", *pair, "--yes") if first and first == second else ("different", *pair)))
        aligned = Alignment(life, irem.export())
    return aligned
