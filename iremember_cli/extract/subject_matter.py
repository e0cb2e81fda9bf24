"""What a promise, or the news of its outcome, is about: its words less names, dates and small words."""

from typing import NamedTuple

from iremember_cli.extract.remark import Remark
from iremember_cli.lang.phrases import phrasebook

_STEM = 5  # letters
_SHORTEST = 3
_SHARED_WORDS = (0.0, 0.3, 0.45, 0.55)  # what none, one, two and more add to the cosine
_RECALLS = 0.2


class Matter(NamedTuple):
    stems: frozenset[str]
    recalls_a_promise: bool  # "as promised", "you said you would"


def matter_of(text: str) -> Matter:
    remark = Remark(text)
    cues = remark.find("commitments")
    small = [
        *(hit for hit in cues if hit.concept != "done"),
        *(hit for topic in ("grammar", "periods", "deadlines") for hit in phrasebook(topic).find(remark.tokens)),
    ]
    skipped = {index for hit in small for index in range(hit.first, hit.stop)}
    words = (token.forms[-1] for index, token in enumerate(remark.tokens) if index not in skipped)
    stems = frozenset(word.removesuffix("s")[:_STEM] for word in words if len(word) >= _SHORTEST)
    return Matter(stems, any(hit.concept in ("honoured", "reminder") for hit in cues))


def likeness(promise: Matter, news: Matter) -> float:
    shared = min(len(promise.stems & news.stems), len(_SHARED_WORDS) - 1)
    return _SHARED_WORDS[shared] + _RECALLS * news.recalls_a_promise
