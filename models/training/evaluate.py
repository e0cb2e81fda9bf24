"""Measure the shipped reader, through llama.cpp, on rows it was not trained on. Needs the package, not PyTorch.

From the repository root: python -m models.training.evaluate DATA
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from random import Random

from iremember_cli.reader.gate import THRESHOLD, evidence
from iremember_cli.reader.heads import chance
from iremember_cli.reader.reader import Reader, reader_id
from iremember_cli.text import WORD
from models.training import corpus
from models.training.corpus import NAME_SETS, Row, split_of

LIVES = Path(__file__).parents[2] / "benchmarks" / "lives"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="folder of the public sets; see models/README.md")
    parser.add_argument("--rows", type=int, default=600, help="the most rows drawn from each public set")
    options = parser.parse_args()
    reader = Reader()
    print(f"reader {reader_id()}")

    def sample(rows: list[Row]) -> list[Row]:
        return Random(0).sample(rows, min(options.rows, len(rows)))

    report_lives(reader, life_rows())
    for file in sorted((options.data / "ner").glob("*.jsonl")):
        rows = corpus.name_rows(options.data, file.stem)
        report_names(reader, sample([row for row in rows if row.source not in NAME_SETS or split_of(row) == "test"]))
    report_sign(reader, sample(corpus.sentiment_rows(options.data, "en_meld")))


def report_names(reader: Reader, rows: list[Row]) -> None:
    """Word by word: a word is called a name at a score of 0.5."""
    called, is_name = [], []
    for row, scores in zip(rows, reader.score([row.text for row in rows]), strict=True):
        starts = {span.start for span in scores.spans if span.score >= 0.5}
        for word in WORD.finditer(row.text):
            called.append(word.start() in starts)
            is_name.append(any(start < word.end() and word.start() < end for start, end in row.names or ()))
    print(f"names, {rows[0].source}: {_f1(called, is_name)}, {sum(is_name)} name words in {len(rows)} rows", flush=True)


def report_sign(reader: Reader, rows: list[Row]) -> None:
    scored = zip(rows, reader.score([row.text for row in rows]), strict=True)
    print(f"tone sign, {rows[0].source}: {_share([(s.polarity > 0) == row.labels['polarity'] for row, s in scored])}")


def report_lives(reader: Reader, rows: list[Row]) -> None:
    """Each line alone, by the main language of its writer."""
    scored = list(zip(rows, reader.score([row.text for row in rows]), strict=True))
    for language in ("all", *sorted({row.language for row in rows})):
        some = [(row, scores) for row, scores in scored if language in ("all", row.language)]
        signs = [(scores.polarity > 0) == row.labels["polarity"] for row, scores in some if "polarity" in row.labels]
        gated = [(row, evidence(scores) >= THRESHOLD) for row, scores in some]
        print(
            f"lives, {language}: tone sign {_share(signs)},",
            f"sensitive caught {_share([stopped for row, stopped in gated if row.labels['sensitive']])},",
            f"harmless kept {_share([not stopped for row, stopped in gated if not row.labels['sensitive']])}",
        )
    promised = [chance(scores.promise) >= 0.5 for _, scores in scored]
    print(f"promises: {_f1(promised, [row.flag == 'promise' for row in rows])}")


def life_rows() -> list[Row]:
    rows = []
    for file in sorted(LIVES.glob("*/lines.jsonl")):
        for line in corpus.read_lines(file):
            flag = line.get("sensitive", "promise" if "promise" in line else "-")
            labels = corpus.read_labels(str(line.get("tone", "?")), flag)
            rows.append(Row(line["text"], file.parent.name, file.parent.name[:2], None, labels, flag))
    return rows


def _share(hits: Sequence[bool]) -> str:
    return f"{sum(hits) / max(len(hits), 1):.3f} of {len(hits)}"


def _f1(called: Sequence[bool], true: Sequence[bool]) -> str:
    right = sum(one and other for one, other in zip(called, true, strict=True))
    precision, recall = right / max(sum(called), 1), right / max(sum(true), 1)
    return f"F1 {2 * right / max(sum(called) + sum(true), 1):.3f} (precision {precision:.3f}, recall {recall:.3f})"


if __name__ == "__main__":
    main()
