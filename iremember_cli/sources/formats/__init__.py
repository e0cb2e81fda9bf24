"""One module an export format. Each defines FORMAT, and known.py lists them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from iremember_cli.sources.files import ExportFile
from iremember_cli.sources.jsonstream import shape
from iremember_cli.sources.records import Record
from iremember_cli.sources.stamped import Stamped, is_conversation, opening_records

_LINES = 500


class Glimpse:
    """The start of a file, which is all that a format is recognised by."""

    def __init__(self, file: ExportFile) -> None:
        self.file = file
        self.head = file.head()

    @cached_property
    def is_text(self) -> bool:
        """One stray NUL is not binary data or UTF-16; one character in ten is."""
        return self.head.count("\0", 0, 2000) * 10 < len(self.head[:2000])

    @cached_property
    def all_lines(self) -> list[str]:
        return self.head.split("\n", _LINES)[:_LINES]

    @cached_property
    def lines(self) -> list[str]:
        """Those that are not blank."""
        return [line for line in self.all_lines if line.strip()]

    @cached_property
    def stamped(self) -> list[Stamped]:
        return opening_records(self.all_lines)

    @cached_property
    def is_conversation(self) -> bool:
        return is_conversation(self.stamped, self.all_lines)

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
