"""Read utterances into memories. Invariant: no vector, span or tone owes anything to a withheld sentence.

That holds because each sentence is encoded alone, and is combined with others only after the gate.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from iremember_cli.lang.sentences import is_filler
from iremember_cli.lang.tokens import tokenize
from iremember_cli.models.adapter import ADAPTED_ENCODER, HEADS, fingerprint
from iremember_cli.models.encoder import Encoder
from iremember_cli.reader.context import Sentence, in_context
from iremember_cli.reader.decoration import undecorated
from iremember_cli.reader.gate import Verdict, margins, screen
from iremember_cli.reader.heads import Heads, Scores, chance, shipped_weights
from iremember_cli.reader.labels import APOLOGY, BEARING, POLARITY, PROMISE, SENSITIVE, TAGS
from iremember_cli.reader.reading import Kind, NameWord, Reading, Screened, Utterance
from iremember_cli.text import fold

_RULES = 7  # raise it with any change to the gate or its word lists, so that stores can be reread
_SENTENCES_AT_ONCE = 1024  # bounds the token vectors held in memory
_LONGEST_MEMORY = 400  # characters; a longer chat message is cut between sentences
_LIKELY_NAME = 0.3
_FACT_WORDS = 4
_WEAKEST_TAG = 0.15
_CLEAR_APOLOGY = 0.7

_Read = tuple[Sentence, list[float]]  # with the chance of each of READINGS, in context


def reader_id() -> str:
    return f"{_RULES}-{fingerprint(ADAPTED_ENCODER.adapter, HEADS)}"


class Reader:
    def __init__(self, encoder: Encoder | None = None) -> None:
        self._encoder = encoder or Encoder()
        self._weights = shipped_weights()
        self._heads = Heads(self._weights)

    def read(self, stretches: Sequence[Sequence[Utterance]], known_names: frozenset[str]) -> list[list[Screened]]:
        """A stretch is consecutive utterances of one thread. `known_names` are folded words of other people's names."""
        return self.begin(stretches, known_names)()

    def begin(
        self, stretches: Sequence[Sequence[Utterance]], known_names: frozenset[str]
    ) -> Callable[[], list[list[Screened]]]:
        """`read` in two halves: the encoder works in the background until the function returned is called."""
        texts = dict.fromkeys(text.strip() for stretch in stretches for said in stretch for text in said.sentences)
        wanted = [text for text in texts if not is_filler(text)]
        scored = self.begin_scoring(wanted)

        def finish() -> list[list[Screened]]:
            scores = dict(zip(wanted, scored(), strict=True))
            return [self._read_stretch(stretch, scores, known_names) for stretch in stretches]

        return finish

    def score(self, texts: list[str]) -> list[Scores]:
        """Each text read on its own, before the gate."""
        return self.begin_scoring(texts)()

    def begin_scoring(self, texts: list[str]) -> Callable[[], list[Scores]]:
        """A text is at least as sensitive as it is without its decoration. All else is read from it as written."""
        plain = {text: undecorated(text) for text in texts}
        wanted = list(dict.fromkeys([*plain, *plain.values()]))
        scored = self._begin_as_written(wanted)

        def finish() -> list[Scores]:
            scores = dict(zip(wanted, scored(), strict=True))
            return [_as_sensitive_as(scores[text], scores[plain[text]]) for text in texts]

        return finish

    def _begin_as_written(self, texts: list[str]) -> Callable[[], list[Scores]]:
        first = self._encoder.begin(texts[:_SENTENCES_AT_ONCE])

        def finish() -> list[Scores]:
            scores: list[Scores] = []
            encoding = first
            for start in range(0, len(texts), _SENTENCES_AT_ONCE):
                stop = start + _SENTENCES_AT_ONCE
                encoded, encoding = encoding(), self._encoder.begin(texts[stop : stop + _SENTENCES_AT_ONCE])
                scores += self._heads.score(texts[start:stop], encoded)
            return scores

        return finish

    def gate_margin(self, scores: Scores) -> float:
        """In log-odds, how far a text that stands alone is above the gate's threshold."""
        alone = Utterance((scores.text,), "", False, None, False)
        return float(margins([Sentence(alone, 0, 0, scores, frozenset())], self._weights)[0])

    def _read_stretch(
        self, stretch: Sequence[Utterance], scores: dict[str, Scores], known_names: frozenset[str]
    ) -> list[Screened]:
        sentences = sentences_of(stretch, scores, known_names)
        verdicts = [[Verdict.HARMLESS] * len(utterance.sentences) for utterance in stretch]
        for sentence, verdict in zip(sentences, screen(sentences, self._weights) if sentences else [], strict=True):
            verdicts[sentence.message][sentence.index] = verdict
        kept = [it for it in sentences if verdicts[it.message][it.index] is not Verdict.WITHHELD]
        read: list[dict[int, _Read]] = [{} for _ in stretch]
        for sentence, odds in zip(kept, in_context(kept, self._weights) if kept else [], strict=True):
            read[sentence.message][sentence.index] = sentence, chance(odds).tolist()
        return [
            Screened(
                tuple(self._reading(utterance, run, its_read, ruled[run[0]]) for run in _runs(utterance, ruled)),
                tuple(index for index, verdict in enumerate(ruled) if verdict is Verdict.WITHHELD),
            )
            for utterance, ruled, its_read in zip(stretch, verdicts, read, strict=True)
        ]

    def _reading(self, utterance: Utterance, run: range, read: dict[int, _Read], verdict: Verdict) -> Reading:
        written = ""
        name_words, phrases = [], []
        for index in run:
            piece = utterance.sentences[index]
            written = (written + piece).lstrip()
            if index in read:
                shift, scores = len(written) - len(piece.lstrip()), read[index][0].scores
                name_words += [NameWord(it.start + shift, it.end + shift, it.score) for it in scores.name_words]
                phrases += [it._replace(start=it.start + shift, end=it.end + shift) for it in scores.phrases]
        text = written.rstrip()
        parts = [read[index] for index in run if index in read]
        if not parts:
            return Reading(run, text, None, (), (), {}, None, 0.0, "other", own_sensitive=False)
        vector = self._encoder.search_vectors(np.sum([sentence.scores.total for sentence, _ in parts], axis=0)[None])[0]
        likeliest = [max(column) for column in zip(*(chances for _, chances in parts), strict=True)]
        tags = {tag: round(it, 2) for tag, it in zip(TAGS, likeliest[-len(TAGS) :], strict=True) if it >= _WEAKEST_TAG}
        promise = max((chances[PROMISE] for sentence, chances in parts if not sentence.is_quoted), default=0.0)
        tone = _overall([_tone(chances) for _, chances in parts])
        kind = _kind(text, promise, likeliest[BEARING])
        own = verdict is Verdict.OWN
        cleared = tuple(utterance.sentences[index] for index in run if index in utterance.cleared)
        return Reading(run, text, vector, tuple(name_words), tuple(phrases), tags, tone, promise, kind, own, cleared)


def sentences_of(
    stretch: Sequence[Utterance], scores: dict[str, Scores], known_names: frozenset[str]
) -> list[Sentence]:
    """Those that have scores, which fillers do not."""
    return [
        Sentence(utterance, message, index, scored, _names(scored, known_names))
        for message, utterance in enumerate(stretch)
        for index, text in enumerate(utterance.sentences)
        if (scored := scores.get(text.strip()))
    ]


def _as_sensitive_as(scores: Scores, other: Scores) -> Scores:
    if other.odds[SENSITIVE] <= scores.odds[SENSITIVE]:
        return scores
    odds = scores.odds.copy()
    odds[SENSITIVE] = other.odds[SENSITIVE]
    return replace(scores, odds=odds)


def _tone(chances: Sequence[float]) -> float:
    """A clear apology is warm, however harsh the words in which it owns up."""
    warm = max(chances[POLARITY], chances[APOLOGY] * (chances[APOLOGY] >= _CLEAR_APOLOGY))
    return chances[BEARING] * (2 * warm - 1)


def _overall(tones: Sequence[float]) -> float:
    """The tone of a message: its logistics do not dilute its one warm or cold sentence."""
    weight = sum(map(abs, tones))
    return sum(tone * abs(tone) for tone in tones) / weight if weight else 0.0


def _names(scores: Scores, known_names: frozenset[str]) -> frozenset[str]:
    """A known name needs less evidence, but some: a contact called Will or Rose must not claim every will and rose."""
    spanned = {
        fold(scores.text[span.start : span.end]): span.score
        for span in sorted(scores.name_words, key=lambda s: s.score)
    }
    capitalised = {token.key for token in tokenize(scores.text) if not token.text.islower()}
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
