"""One module an export format. Each defines FORMAT, and read.py lists them in the order they are tried."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from iremember_cli.sources.files import ExportFile
from iremember_cli.sources.jsonstream import shape
from iremember_cli.sources.records import Record


class Glimpse:
    """The start of a file, which is all that a format is recognised by."""

    def __init__(self, file: ExportFile) -> None:
        self.file = file
        self.head = file.head()

    @cached_property
    def lines(self) -> list[str]:
        return [line for line in self.head.split("\n", 1000)[:1000] if line.strip()]

    @cached_property
    def shape(self) -> frozenset[str]:
        return shape(self.head)

    def has(self, *json_paths: str) -> bool:
        return not self.shape.isdisjoint(json_paths)


@dataclass(frozen=True)
class Format:
    name: str
    recognises: Callable[[Glimpse], bool]
    read: Callable[[ExportFile], Iterator[Record]]
    # Files and folders that came with this one, such as documents sent in the chat: not to be read on their own.
    companions: Callable[[ExportFile], Iterable[PurePosixPath]] = lambda file: ()
