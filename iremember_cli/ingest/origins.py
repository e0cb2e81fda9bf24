"""The source that a file's text is cited from. Invariant: a shared name alone never makes two files one source."""

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import chain, count
from pathlib import PurePosixPath
from typing import NamedTuple

from iremember_cli import clock
from iremember_cli.sources.records import Message
from iremember_cli.store import source_paths, threads
from iremember_cli.store.cipher import Connection


class File(NamedTuple):
    label: str
    path: str  # empty for a typed note
    app: str

    @property
    def name(self) -> str:
        return PurePosixPath(self.label).name

    def shares_name_with(self, source: str) -> bool:
        return PurePosixPath(source).name == self.name


def file_of(message: Message) -> File:
    return File(message.file, message.path, message.chat.app)


class Origins:
    def __init__(self, db: Connection, storable: Callable[[str], str]) -> None:
        """`storable` gives what may be stored of a file's name."""
        self._db, self._storable = db, storable
        self._written: dict[File, int] = {}

    @cached_property
    def _without_path(self) -> dict[tuple[str, str], int]:
        return source_paths.sources_without_path(self._db)

    def known(self, file: File) -> int | None:
        """The source that was read from this very file."""
        found = source_paths.sources_at(self._db, file.path) if file.path else []
        return next((id_ for id_, _, app in found if app == file.app), None)

    def presumed(self, file: File) -> int | None:
        """The source of this name from a store that kept no paths. It may be this file or a namesake."""
        return self._without_path.get((file.label, file.app)) or self._without_path.get((file.name, file.app))

    def adopt(self, file: File, repeated: Iterable[tuple[int, str]]) -> None:
        """A file that has the name of a source and repeats its text is that source, moved or exported again.

        `repeated` are the ids and names of the sources whose text it repeats.
        """
        earlier = next((id_ for id_, name in repeated if file.shares_name_with(name)), None)
        if earlier and file.path and not self.known(file):
            source_paths.record_path(self._db, earlier, file.path)

    def source_id(self, file: File) -> int:
        """The file's source, written if it is new."""
        if file not in self._written:
            if source_id := self.known(file):
                source_paths.touch(self._db, source_id, clock.now())
            else:
                source_id = threads.source_id(self._db, self._free_name(file), file.app, clock.now())
                if file.path:
                    source_paths.record_path(self._db, source_id, file.path)
            self._written[file] = source_id
        return self._written[file]

    def _free_name(self, file: File) -> str:
        """A second journal.md is called work/journal.md, or journal.md (2) if that is taken too."""
        label = self._storable(file.label)
        if not file.path:
            return label
        parts = PurePosixPath(file.path).parts[1:]
        with_folder = "/".join(parts[-len(PurePosixPath(file.label).parts) - 1 :])
        names = chain([label], map(self._storable, [with_folder]), (f"{label} ({number})" for number in count(2)))
        return next(name for name in names if not source_paths.source_named(self._db, name, file.app))
