"""Private files that appear whole or not at all."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from iremember_cli.errors import DiskError, UsageError

_EDGE_BYTES = 4096


def draft_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.draft")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A new 0600 file beside `path` that takes its place once the block has succeeded."""
    draft = draft_of(path)
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600, exist_ok=False)
    try:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def refuse_to_overwrite(path: Path, is_earlier_output: Callable[[bytes, bytes], bool]) -> None:
    """A command replaces only an empty file, or its own earlier output, which it knows by the first and last bytes."""
    if not path.is_file():
        return
    with path.open("rb") as file:
        start = file.read(_EDGE_BYTES)
        file.seek(max(path.stat().st_size - _EDGE_BYTES, 0))
        if start and not is_earlier_output(start, file.read()):
            raise UsageError(f"{path} already exists and holds something else. Choose another name, or delete it.")


def write_private(path: Path, pieces: Iterable[str], encoding: str = "utf-8") -> None:
    if path.exists() and not path.is_file():
        raise UsageError(f"{path} is not a file. Give the name of a file to write.")
    try:
        with replacing(path) as draft, draft.open("w", encoding=encoding, newline="") as file:
            file.writelines(pieces)
    except OSError as error:
        raise DiskError(f"Cannot write {path}: {error.strerror}. Choose another place or free some space.") from None
