"""From the reader's readings to rows: where each sits in its message, and what is missing before it."""

from collections.abc import Collection, Sequence
from itertools import accumulate

from iremember_cli import clock
from iremember_cli.reader.quotations import Quotation, clipped
from iremember_cli.reader.reader import reader_id
from iremember_cli.reader.reading import Reading
from iremember_cli.store import memory_writes, messages, vectors
from iremember_cli.store.cipher import Connection
from iremember_cli.store.memory_writes import NewMemory
from iremember_cli.text import WORD, fold, squeeze


def place(
    sentences: Sequence[str],
    readings: Sequence[Reading],
    hint_words: Collection[str],
    quotations: Sequence[Quotation],
    *,
    start: int,
    after_gap: bool,
) -> list[NewMemory]:
    """`start` is the position of the first sentence; `after_gap`, whether the text before it is missing."""
    positions = list(accumulate((len(squeeze(sentence)) for sentence in sentences), initial=start))
    offsets = list(accumulate(map(len, sentences), initial=0))
    memories, expected = [], 0
    for reading in readings:
        first = reading.sentences.start
        offset = offsets[first + 1] - len(sentences[first].lstrip())
        memories.append(
            NewMemory(
                position=positions[first],
                after_gap=first != expected or (first == 0 and after_gap),
                text=reading.text,
                kind=reading.kind,
                tone=None if reading.tone is None else round(float(reading.tone), 3),
                promise=round(float(reading.promise), 3),
                own_sensitive=bool(reading.own_sensitive),
                vector=None if reading.vector is None else vectors.pack(reading.vector),
                spans=_spans(reading, hint_words),
                phrases=reading.phrases,
                tags=reading.tags,
                false_alarms={squeeze(sentence) for sentence in reading.cleared},
                quotations=clipped(quotations, offset, offset + len(reading.text)),
            )
        )
        expected = reading.sentences.stop
    return memories


def save_placed(
    db: Connection, message_id: int, memories: Sequence[NewMemory], length: int, withheld: int, kept: Sequence[int] = ()
) -> int:
    """Make these the message's memories, and return how many are new. A message with a part missing has no digest."""
    stored = squeeze("".join(memory.text for memory in memories if memory.position < length))
    messages.describe_text(
        db, message_id, length, withheld, messages.digest_of(stored) if len(stored) == length else None
    )
    return memory_writes.replace_memories(db, message_id, memories, reader_id(), clock.now(), kept)


def _spans(reading: Reading, hint_words: Collection[str]) -> list[tuple[int, int, float, bool]]:
    spans = {span.start: (span.start, span.end, round(float(span.score), 3), False) for span in reading.spans}
    for word in WORD.finditer(reading.text) if hint_words else ():
        if fold(word[0]) in hint_words:
            start, stop, score, _ = spans.get(word.start(), (word.start(), word.end(), 0.0, True))
            spans[start] = (start, stop, score, True)
    return list(spans.values())
