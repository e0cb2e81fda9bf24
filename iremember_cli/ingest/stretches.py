"""Cutting a thread into the stretches that the reader sees together.

Invariant: cuts depend on the messages alone, so a resumed ingest reads them in the same company as a clean one.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Generic, Protocol, TypeVar

_PAUSE = timedelta(hours=6)
_LONGEST = 120
_CONTEXT = 3
_BATCH_CHARACTERS = 12_000


class Timed(Protocol):
    @property
    def moment(self) -> datetime | None: ...

    @property
    def text(self) -> str: ...


Item = TypeVar("Item", bound=Timed)


@dataclass(frozen=True)
class Stretch(Generic[Item]):
    items: Sequence[Item]
    wanted: range  # the others are neighbours, read only as context


def stretches(items: Sequence[Item], wanted: Callable[[Item], bool], *, entries: bool) -> Iterator[Stretch[Item]]:
    for exchange in ([item] for item in items) if entries else exchanges(items):
        start = 0
        while start < len(exchange):
            stop = start
            while stop < min(len(exchange), start + _LONGEST) and wanted(exchange[stop]):
                stop += 1
            if stop > start:
                first = max(0, start - _CONTEXT)
                yield Stretch(exchange[first : stop + _CONTEXT], range(start - first, stop - first))
            start = max(stop, start + 1)


def batches(all_stretches: Iterable[Stretch[Item]]) -> Iterator[list[Stretch[Item]]]:
    """Enough for the encoder to pack well, and little to lose if the process is killed."""
    batch, characters = [], 0
    for stretch in all_stretches:
        batch.append(stretch)
        characters += sum(len(item.text) for item in stretch.items)
        if characters >= _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def exchanges(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    start = 0
    for index in range(1, len(items)):
        before, after = items[index - 1].moment, items[index].moment
        if not before or not after or after - before > _PAUSE:
            yield items[start:index]
            start = index
    yield items[start:]
