"""The privacy gate, asked about a label such as a chat's title or a contact's name."""

from dataclasses import dataclass

from iremember_cli.reader import wordlists
from iremember_cli.reader.reader import Reader

# With a word or two to go on, the head alone must be surer than of a sentence.
_SURE_OF_A_LABEL = 1.5
_LIKELY_NAME = 0.5


@dataclass(frozen=True, slots=True)
class ReadLabel:
    sensitive: bool
    name_scores: dict[int, float]  # by the offset of each word that may be a name


def read_labels(reader: Reader, labels: list[str]) -> list[ReadLabel]:
    read = []
    for scores in reader.score(labels):
        telling, suggestive = wordlists.sensitivity(scores.text)
        names = {span.start: span.score for span in scores.name_words}
        is_backed = telling or (suggestive and max(names.values(), default=0.0) >= _LIKELY_NAME)
        read.append(ReadLabel(reader.gate_margin(scores) >= (0 if is_backed else _SURE_OF_A_LABEL), names))
    return read


def is_telling(word: str) -> bool:
    return bool(wordlists.sensitivity(word)[0])
