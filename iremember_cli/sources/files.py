"""The files of an export, whether they lie in a folder or in a zip. Nothing is ever unpacked to disk."""

import io
import json
import mimetypes
import re
import unicodedata
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, TypeVar

from iremember_cli.errors import InputError
from iremember_cli.sources import limits
from iremember_cli.sources.records import ReadOptions, Skipped

T = TypeVar("T")

_HEAD_BYTES = 256 * 1024
_ENDS_A_TEXT = re.compile(rb'[\r\n\0]|(?<!\\)"')
_MEDIA_TYPES = ("image/", "audio/", "video/", "font/")
_MEDIA_SUFFIXES = {".webp", ".tgs", ".was", ".m4a", ".ogg", ".oga", ".amr", ".caf", ".mkv", ".3gp", ".pdf"}
_CLUTTER = {"__MACOSX", "node_modules", "Thumbs.db", "desktop.ini", "no-data.txt"}
_STALE_COPIES = re.compile(r"/logseq/(?:bak/|version-files/|[^/]*\.(?:edn|css)$)")
_media_type = mimetypes.MimeTypes().guess_type  # Python's own table, the same on every machine


class Unreadable(Exception):
    """The rest of one file cannot be read. The message gives the cause and the remedy, and quotes no text."""

    def __init__(self, reason: str, place: str = "whole file") -> None:
        super().__init__(reason)
        self.place = place


# What a file can raise while it is read. A first pass may ignore these: the pass that yields records meets them again.
DAMAGE = (Unreadable, UnicodeError, OSError, EOFError, NotImplementedError, zipfile.BadZipFile, zlib.error)


@dataclass(eq=False)
class ExportFile:
    export: "Export"
    path: PurePosixPath  # absolute; a zip counts as a folder
    label: str
    size: int
    open: Callable[[], IO[bytes]]

    @cached_property
    def encoding(self) -> str:
        """A byte-order mark settles it. --encoding is for the other files, and only those that are not UTF-8."""
        with self.open() as stream:
            start = stream.read(200)
        if (marked := json.detect_encoding(start)) in ("utf-8-sig", "utf-16", "utf-32"):
            return marked
        named = self.export.options.encoding
        return "utf-8-sig" if named == "utf-8-sig" or (b"\0" not in start and self._is_utf8()) else named

    def _is_utf8(self) -> bool:
        with io.TextIOWrapper(self.open(), encoding="utf-8") as stream, suppress(UnicodeError):
            while stream.read(_HEAD_BYTES):
                pass
            return True
        return False

    def text(self, newline: str | None = None) -> io.TextIOWrapper:
        """Lines end at LF, CRLF or CR only: U+2028 and U+0085 occur inside messages."""
        return io.TextIOWrapper(self.open(), encoding=self.encoding, newline=newline)

    def lines(self, *, with_ends: bool = False) -> Iterator[tuple[int, str]]:
        with self.text("" if with_ends else None) as stream:
            for number, line in enumerate(iter(partial(stream.readline, limits.RECORD_BYTES), ""), 1):
                if len(line) == limits.RECORD_BYTES:
                    raise Unreadable(f"a line is over the limit of {limits.RECORD_BYTES:,} bytes", f"line {number}")
                yield number, line if with_ends else line.removesuffix("\n")

    def head(self) -> str:
        """Enough to tell the format by. Bytes that do not decode are refused later, by whoever reads the file."""
        with self.open() as stream:
            start = more = stream.read(_HEAD_BYTES)
            # One huge message at the top would fill the head, and hide what comes after it.
            while more and len(start) < limits.RECORD_BYTES and not _ENDS_A_TEXT.search(more, len(more) // 2):
                start += (more := stream.read(len(start)))
        return io.TextIOWrapper(io.BytesIO(start), encoding=self.encoding, errors="replace").read()

    def neighbours(self, *names: str) -> list[PurePosixPath]:
        return [self.path.with_name(name) for name in names]


class Body(list[str]):
    """The lines of one message. It stops growing well past the limit at which the message is refused anyway."""

    size = 0

    def add(self, line: str) -> None:
        if self.size <= 2 * limits.MESSAGE_CHARACTERS:
            self.append(line)
            self.size += len(line) + 1


class Export(ExitStack):
    """Everything under the one path that the user gave."""

    def __init__(self, options: ReadOptions) -> None:
        super().__init__()
        self.options = options
        self.files: list[ExportFile] = []
        self.folders: defaultdict[PurePosixPath, dict[str, ExportFile]] = defaultdict(dict)
        self.by_format: defaultdict[str, list[ExportFile]] = defaultdict(list)
        self.unopened: list[Skipped] = []
        self.is_single_file = False
        self._answers: dict[Hashable, Any] = {}

    def once(self, question: Callable[..., T], *about: Hashable) -> T:
        """What many files need to know, such as a workspace's users, worked out a single time."""
        if (question, about) not in self._answers:
            self._answers[question, about] = question(*about)
        answer: T = self._answers[question, about]
        return answer

    def gather(self, path: Path) -> None:
        if path.is_dir():
            path = path.resolve()
            self._gather_folder(path, 0)
            self._label_namesakes(self._on_disk(path).path)
        elif not path.is_file():
            problem = "is not a regular file; save it to one first" if path.exists() else "does not exist"
            raise InputError(f"{path} {problem}.")
        else:
            file = self._on_disk(path)
            self.is_single_file = not _starts_like_zip(file)
            if self.is_single_file:
                self._add(file)
            else:
                self._gather_zip(file, 1)

    def _on_disk(self, path: Path) -> ExportFile:
        # Lone surrogates, which stand for undecodable bytes in a name, could be neither stored nor printed.
        name = _composed(path.absolute().as_posix().encode(errors="replace").decode())
        return ExportFile(
            self, PurePosixPath(name), PurePosixPath(name).name, path.stat().st_size, lambda: path.open("rb")
        )

    def _label_namesakes(self, folder: PurePosixPath) -> None:
        """A base name such as result.json does not say which of several files a citation comes from."""
        counts = Counter(file.label for file in self.files)
        for file in self.files:
            if counts[file.label] > 1:
                file.label = str(file.path.relative_to(folder))

    def _gather_folder(self, folder: Path, depth: int) -> None:
        if depth > limits.FOLDER_DEPTH:
            raise InputError(f"{folder} lies more than {limits.FOLDER_DEPTH} folders deep. Name a folder nearer to it.")
        for path in sorted(folder.iterdir()):
            try:
                if _is_clutter(path.name):
                    continue
                if path.is_dir() and not path.is_symlink():
                    self._gather_folder(path, depth + 1)
                elif path.is_file() and not is_media(path.name):
                    self._add_or_enter(self._on_disk(path), 0)
            except OSError as error:
                self.unopened.append(Skipped(path.name, "whole file", f"cannot be opened ({error.strerror})"))

    def _gather_zip(self, file: ExportFile, depth: int) -> None:
        if depth > limits.ZIP_DEPTH:
            raise InputError(f"{file.label}: zips are nested more than {limits.ZIP_DEPTH} deep. Unpack the outer one.")
        try:
            archive = self.enter_context(zipfile.ZipFile(self.enter_context(file.open())))
        except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError, EOFError):
            self.unopened.append(Skipped(file.label, "whole file", "the zip is damaged or cut short; export it again"))
            return
        members = {
            name: member
            for member in archive.infolist()
            if (name := _member_name(member)).name
            and not (member.is_dir() or is_media(name.name) or any(map(_is_clutter, name.parts)))
        }
        _refuse_oversized(file, list(members.values()))
        for name, member in sorted(members.items()):
            label = f"{file.label}/{name}"
            if member.flag_bits & 1:
                self.unopened.append(Skipped(label, "whole file", "the zip has a password; unpack it first"))
            else:
                opener = partial(archive.open, member)
                self._add_or_enter(ExportFile(self, file.path / name, label, member.file_size, opener), depth)

    def _add_or_enter(self, file: ExportFile, depth: int) -> None:
        if _STALE_COPIES.search(str(file.path)):
            return
        if file.path.suffix.lower() == ".zip":
            self._gather_zip(file, depth + 1)
        else:
            self._add(file)

    def _add(self, file: ExportFile) -> None:
        if len(self.files) >= limits.FILES:
            raise InputError(f"{file.label}: over the limit of {limits.FILES:,} files. Name a smaller folder.")
        self.files.append(file)
        self.folders[file.path.parent][file.path.name] = file


def is_media(name: str) -> bool:
    suffix = PurePosixPath(name).suffix.lower()
    return suffix in _MEDIA_SUFFIXES or (
        suffix != ".org" and (_media_type("a" + suffix)[0] or "").startswith(_MEDIA_TYPES)
    )


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in _CLUTTER


def _starts_like_zip(file: ExportFile) -> bool:
    with file.open() as stream:
        return stream.read(4) in (b"PK\x03\x04", b"PK\x05\x06")


def _composed(name: str) -> str:
    """macOS writes accents in file names apart from their letters."""
    return unicodedata.normalize("NFC", name)


def _member_name(member: zipfile.ZipInfo) -> PurePosixPath:
    parts = _composed(member.filename).replace("\\", "/").split("/")
    return PurePosixPath(*(part for part in parts if part != ".."))


def _refuse_oversized(file: ExportFile, members: list[zipfile.ZipInfo]) -> None:
    """Declared sizes can be trusted: zipfile never reads past them."""
    unpacked = sum(member.file_size for member in members)
    if unpacked > min(limits.UNPACKED_BYTES, max(limits.RECORD_BYTES, file.size * limits.PACKING_RATIO)):
        raise InputError(
            f"{file.label} would unpack to {unpacked:,} bytes. The limit is {limits.UNPACKED_BYTES // 10**9} GB, and"
            f" {limits.PACKING_RATIO} times the zip's own size. If you trust it, unpack it and name the folder."
        )
