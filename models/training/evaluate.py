"""Measure the shipped reader, through llama.cpp, on public rows that it was not trained on.

From the repository root: python -m models.training.evaluate DATA
"""

import argparse
from pathlib import Path
from random import Random

from iremember_cli.lang.tokens import tokenize
from iremember_cli.reader.labels import POLARITY
from iremember_cli.reader.reader import Reader, reader_id
from models.training import corpus
from models.training.corpus import NAME_SETS, Row, split_of


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="folder of the public sets; see models/README.md")
    parser.add_argument("--rows", type=int, default=600, help="the most rows drawn from each public set")
    options = parser.parse_args()
    reader = Reader()
    print(f"reader {reader_id()}")

    def sample(rows: list[Row]) -> list[Row]:
        return Random(0).sample(rows, min(options.rows, len(rows)))

    for file in sorted((options.data / "ner").glob("*.jsonl")):
        rows = corpus.name_rows(options.data, file.stem)
        report_names(reader, sample([row for row in rows if row.source not in NAME_SETS or split_of(row) == "test"]))
    report_sign(reader, sample(corpus.sentiment_rows(options.data, "en_meld")))


def report_names(reader: Reader, rows: list[Row]) -> None:
    """Word by word: a word is called a name at a score of 0.5."""
    called = named = right = 0
    for row, scores in zip(rows, reader.score([row.text for row in rows]), strict=True):
        ours = {word.start for word in scores.name_words if word.score >= 0.5}
        theirs = {
            it.start for it in tokenize(row.text) for span in row.spans if span.start < it.stop and it.start < span.end
        }
        called, named, right = called + len(ours), named + len(theirs), right + len(ours & theirs)
    figures = f"F1 {2 * right / (called + named):.3f} (precision {right / called:.3f}, recall {right / named:.3f})"
    print(f"names, {rows[0].source}: {figures}, {named} name words in {len(rows)} rows", flush=True)


def report_sign(reader: Reader, rows: list[Row]) -> None:
    scored = zip(rows, reader.score([row.text for row in rows]), strict=True)
    right = sum((scores.odds[POLARITY] > 0) == row.labels["polarity"] for row, scores in scored)
    print(f"tone sign, {rows[0].source}: {right / len(rows):.3f} of {len(rows)}")


if __name__ == "__main__":
    main()
