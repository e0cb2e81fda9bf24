"""Read utterances into memories. Invariant: no vector, span or tone owes anything to a withheld sentence.

That holds because each sentence is encoded alone, and is combined with others only after the gate.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from iremember_cli.lang.sentences import is_filler
from iremember_cli.models.adapter import ADAPTER, CORRECTION, HEADS, fingerprint
from iremember_cli.models.encoder import Encoder
from iremember_cli.reader.exchange import Sentence
from iremember_cli.reader.gate import Verdict, screen
from iremember_cli.reader.heads import Heads, Scores, chance
from iremember_cli.reader.reading import Kind, Reading, Screened, Span, Utterance
from iremember_cli.reader.tone import overall, tones
from iremember_cli.text import WORD, fold

_RULES = 5  # raise it with any change to the gate, its word lists or the tone rules, so that stores can be reread
_SENTENCES_AT_ONCE = 512  # bounds the token vectors held in memory
_LONGEST_MEMORY = 400  # characters; a longer chat message is cut between sentences
_LIKELY_NAME = 0.3
_FACT_WORDS = 4


def reader_id() -> str:
    return f"{_RULES}-{fingerprint(ADAPTER, HEADS, CORRECTION)}"


class Reader:
    def __init__(self) -> None:
        self._encoder = Encoder()
        self._heads = Heads()

    def read(self, stretches: Sequence[Sequence[Utterance]], known_names: frozenset[str]) -> list[list[Screened]]:
        """A stretch is consecutive utterances of one thread. `known_names` are folded words of other people's names."""
        texts = dict.fromkeys(text.strip() for stretch in stretches for said in stretch for text in said.sentences)
        wanted = [text for text in texts if not is_filler(text)]
        scores = dict(zip(wanted, self.score(wanted), strict=True))
        return [self._read_stretch(stretch, scores, known_names) for stretch in stretches]

    def score(self, texts: list[str]) -> list[Scores]:
        """Each text read on its own, before the gate."""
        scores: list[Scores] = []
        for start in range(0, len(texts), _SENTENCES_AT_ONCE):
            some = texts[start : start + _SENTENCES_AT_ONCE]
            scores += map(self._heads.score, some, self._encoder.encode(some))
        return scores

    def _read_stretch(
        self, stretch: Sequence[Utterance], scores: dict[str, Scores], known_names: frozenset[str]
    ) -> list[Screened]:
        sentences = [
            Sentence(utterance, message, index, scored, _names(scored, known_names))
            for message, utterance in enumerate(stretch)
            for index, text in enumerate(utterance.sentences)
            if (scored := scores.get(text.strip()))
        ]
        verdicts = [[Verdict.HARMLESS] * len(utterance.sentences) for utterance in stretch]
        for sentence, verdict in zip(sentences, screen(sentences, self.score), strict=True):
            verdicts[sentence.message][sentence.index] = verdict
        kept = [
            sentence for sentence in sentences if verdicts[sentence.message][sentence.index] is not Verdict.WITHHELD
        ]
        toned: list[dict[int, tuple[Scores, float]]] = [{} for _ in stretch]
        for sentence, tone in zip(kept, tones(kept), strict=True):
            toned[sentence.message][sentence.index] = sentence.scores, tone
        return [
            Screened(
                tuple(self._reading(utterance, run, read, ruled[run[0]]) for run in _runs(utterance, ruled)),
                tuple(index for index, verdict in enumerate(ruled) if verdict is Verdict.WITHHELD),
            )
            for utterance, ruled, read in zip(stretch, verdicts, toned, strict=True)
        ]

    def _reading(
        self, utterance: Utterance, run: range, read: dict[int, tuple[Scores, float]], verdict: Verdict
    ) -> Reading:
        written = ""
        spans = []
        for index in run:
            piece = utterance.sentences[index]
            written = (written + piece).lstrip()
            if index in read:
                shift = len(written) - len(piece.lstrip())
                spans += [Span(span.start + shift, span.end + shift, span.score) for span in read[index][0].spans]
        text = written.rstrip()
        parts = [read[index] for index in run if index in read]
        if not parts:
            return Reading(run, text, None, (), None, 0.0, "other", own_sensitive=False)
        vector = self._encoder.search_vectors(np.sum([scores.total for scores, _ in parts], axis=0)[None])[0]
        own = (read[index][0] for index in run if index in read and index not in utterance.quoted)
        promise = max((chance(scores.promise) for scores in own), default=0.0)
        kind = _kind(text, promise, chance(max(scores.bearing for scores, _ in parts)))
        tone = overall([tone for _, tone in parts])
        return Reading(run, text, vector, tuple(spans), tone, promise, kind, verdict is Verdict.OWN)


def _names(scores: Scores, known_names: frozenset[str]) -> frozenset[str]:
    """A known name needs less evidence, but some: a contact called Will or Rose must not claim every will and rose."""
    spanned = {
        fold(scores.text[span.start : span.end]): span.score for span in sorted(scores.spans, key=lambda s: s.score)
    }
    capitalised = {fold(word) for word in WORD.findall(scores.text) if not word.islower()}
    likely = {word for word, score in spanned.items() if score >= _LIKELY_NAME}
    return frozenset(likely | ((spanned.keys() | capitalised) & known_names))


def _runs(utterance: Utterance, verdicts: list[Verdict]) -> Iterator[range]:
    """The sentences of each memory. No run crosses a withheld sentence or mixes flagged text with the rest."""
    for verdict, group in groupby(range(len(verdicts)), verdicts.__getitem__):
        if verdict is Verdict.WITHHELD:
            continue
        indexes = list(group)
        start, length = indexes[0], 0
        for index in indexes:
            length += len(utterance.sentences[index])
            if index > start and (utterance.is_entry or length > _LONGEST_MEMORY):
                yield range(start, index)
                start, length = index, len(utterance.sentences[index])
        yield range(start, indexes[-1] + 1)


def _kind(text: str, promise: float, bearing: float) -> Kind:
    if promise >= 0.5:
        return "commitment"
    if bearing >= 0.5:
        return "relation"
    return "fact" if len(text.split()) >= _FACT_WORDS and not text.endswith(("?", "؟")) else "other"
