"""Train the question model: python -m models.training.questions.train [--measure [--misses]]

It is seeded, takes about a minute and needs only the product's own packages. --measure writes nothing: it trains
without a fifth of text/mixed.txt and scores those questions.
"""

import argparse
import gzip
import json
from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import Any, cast

from iremember_cli.answer.question.features import Mark, intent_features, language_features, word_features
from iremember_cli.answer.question.model import WEIGHTS, QuestionModel, after_mark, likeliest
from iremember_cli.lang.tokens import tokenize
from models.training.questions.corpus import FILLERS, Example, Line, Writer, read_lines
from models.training.questions.fit import Row, fit

_WORDINGS_OF_A_PATTERN, _WORDINGS_OF_A_QUESTION = 40, 7
_ABOUT_ANYTHING = ("fact", "who.did", "count.other")  # their words are no sign of a question about a relationship


def train(lines: list[Line]) -> dict[str, Any]:
    writer = Writer(lines, Random(0))
    examples = [writer.reworded(line) for line in lines for _ in range(_wordings(line))]
    examples = [example for example in examples if example.tokens]
    fillers = {
        token.key for table in FILLERS.values() for texts in table.values() for token in tokenize(" ".join(texts))
    }
    common = _used_twice(lines) | fillers
    framing = _used_twice(line for line in lines if not line.label.startswith(_ABOUT_ANYTHING) and line.label != "who")
    marks = [row for example in examples for row in _word_rows(example, common)]
    intents = [(intent_features(it.tokens, it.marks, framing), it.line.label) for it in examples]
    languages = [
        (language_features(it.tokens, it.marks, it.names), it.line.language.replace("_", ".")) for it in examples[::2]
    ]
    return {
        "common": " ".join(sorted(common)),
        "framing": " ".join(sorted(framing)),
        "marks": fit(marks, epochs=2, smallest=0.06, dropout=0.15),
        "intents": fit(intents, epochs=3, smallest=0.06, dropout=0.45),
        "languages": fit(languages, epochs=2, smallest=0.06, dropout=0.5),
    }


def _wordings(line: Line) -> int:
    """More for a line with more choices."""
    choices = line.text.count("|") + line.text.count("*")
    return min(12 + choices, _WORDINGS_OF_A_PATTERN) if line.is_pattern else _WORDINGS_OF_A_QUESTION


def _used_twice(lines: Iterable[Line]) -> set[str]:
    """A word of one line only stands, in training, for the words that the model will never have seen."""
    plain = (" ".join(part.rpartition("]")[2] for part in line.text.split("[")) for line in lines)
    uses = Counter(key for text in plain for key in {token.key for token in tokenize(text)})
    return {word for word, count in uses.items() if count >= 2}


def _word_rows(example: Example, common: set[str]) -> list[Row]:
    rows = zip(
        word_features(example.tokens, example.names, common), ["other", *example.marks], example.marks, strict=False
    )
    return [([*features, *after_mark(before, features)], mark) for features, before, mark in rows]


def measure(lines: list[Line], *, show_misses: bool) -> None:
    held_out = [line for line in lines if not line.is_pattern][2::5]
    model = QuestionModel(train([line for line in lines if line not in held_out]))
    right: Counter[str] = Counter()
    for example in map(Writer(lines, Random(1)).as_written, held_out):
        line = example.line
        marks = [cast(Mark, likeliest(chances)) for chances in model.marks(example.tokens, example.names)]
        label, chance = model.label(example.tokens, marks)
        results = {
            "kind": label.startswith(line.label),
            "language": model.language(example.tokens, marks, example.names)[0].partition(".")[0] == line.language,
            **{it: [m == it for m in marks] == [m == it for m in example.marks] for it in ("person", "period")},
        }
        right.update(name for name, is_right in results.items() if is_right)
        if show_misses and (wrong := [name for name, is_right in results.items() if not is_right]):
            print(*wrong, "|", line.label, line.text, "|", label, f"{chance:.2f}", "".join(it[-1] for it in marks))
    print(
        f"{len(held_out)} questions:", ", ".join(f"{name} {count / len(held_out):.3f}" for name, count in right.items())
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--measure", action="store_true")
    parser.add_argument("--misses", action="store_true")
    arguments = parser.parse_args()
    if arguments.measure:
        measure(read_lines(), show_misses=arguments.misses)
    else:
        text = json.dumps(train(read_lines()), ensure_ascii=False, separators=(",", ":"))
        WEIGHTS.write_bytes(gzip.compress(text.encode(), mtime=0))
