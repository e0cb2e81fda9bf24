"""Read whatever the user names. Nothing is passed over in silence, and finding nothing is an error that says why."""

import codecs
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath

from iremember_cli.errors import InputError, UsageError
from iremember_cli.sources import limits, unknown
from iremember_cli.sources.files import DAMAGE, Export, ExportFile, Unreadable
from iremember_cli.sources.formats import Format, Glimpse
from iremember_cli.sources.formats.known import FORMATS
from iremember_cli.sources.records import Contact, Message, Notice, ReadOptions, Record, Skipped

_NAMED = 3  # files listed in one notice
_EXPLAINED = 10  # stray files that get a notice of their own


def read_path(path: Path, options: ReadOptions) -> Iterator[Record]:
    """Every message and contact in a file, folder or zip, with what had to be skipped or guessed."""
    with Export(replace(options, encoding=_codec(options.encoding))) as export:
        try:
            export.gather(path)
        except OSError as error:
            raise InputError(f"{path} cannot be opened ({error.strerror}).") from None
        known, strays = _recognise(export)
        problems = list(export.unopened)
        yield from problems
        found_any = False
        for file, format in known.items():
            for record in _read_file(file, format):
                if isinstance(record, Skipped) and len(problems) < 2:
                    problems.append(record)
                if isinstance(record, Message | Contact):
                    found_any, record = True, replace(record, path=str(file.path))
                yield record
        if not found_any:
            raise InputError(_why_nothing(path, known, strays, problems))
        yield from _stray_notices(path, strays)


def _codec(encoding: str) -> str:
    try:
        "".encode(encoding)
        name = codecs.lookup(encoding).name
    except (LookupError, ValueError):
        raise UsageError(f"No encoding is called {encoding!r}. Try --encoding cp1252, cp1256 or utf-16.") from None
    return "utf-8-sig" if name == "utf-8" else name


def _recognise(export: Export) -> tuple[dict[ExportFile, Format], dict[ExportFile, str | None]]:
    """The files to read, and the others with the reason where one is known. Attachments are in neither."""
    known: dict[ExportFile, Format] = {}
    strays: dict[ExportFile, str | None] = {}
    for file in export.files:
        try:
            start = Glimpse(file)
            is_text = start.lines and start.is_text
            if format := next((format for format in FORMATS if is_text and format.recognises(start)), None):
                known[file] = format
            else:
                strays[file] = unknown.diagnose(start)
        except DAMAGE as error:
            strays[file] = _cause(error, file)
    companions: set[PurePosixPath] = set()
    for file, format in known.items() if len(export.files) > 1 else ():
        with suppress(*DAMAGE):
            companions.update(format.companions(file))
    for file in export.files:
        if not companions.isdisjoint((file.path, *file.path.parents)):
            known.pop(file, None)
            strays.pop(file, None)
        elif file in known:
            export.by_format[known[file].name].append(file)
    return known, strays


def _read_file(file: ExportFile, format: Format) -> Iterator[Record]:
    has_begun = False
    try:
        for record in format.read(file):
            if not isinstance(record, Message):
                yield record
            elif len(record.text) > limits.MESSAGE_CHARACTERS:
                yield Skipped(file.label, record.place, f"it is over {limits.MESSAGE_CHARACTERS:,} characters long")
            elif len(record.sender.name) > limits.NAME_CHARACTERS:
                yield Skipped(
                    file.label, record.place, f"its sender's name is over {limits.NAME_CHARACTERS} characters"
                )
            elif text := record.text.replace("\0", "").strip():
                has_begun = True
                yield record if text == record.text else replace(record, text=text)
    except DAMAGE as error:
        cause = _cause(error, file)
        if isinstance(error, UnicodeError) and len(file.export.files) == 1:
            raise InputError(f"{file.label}: {cause}.") from None
        yield Skipped(file.label, error.place if isinstance(error, Unreadable) else "whole file", cause)
        yield Notice(file.label, f"{'The rest of this file' if has_begun else 'This file'} was not read: {cause}.")


def _cause(error: Exception, file: ExportFile) -> str:
    if isinstance(error, Unreadable):
        return str(error)
    if isinstance(error, UnicodeError):
        return unknown.not_decodable(file.encoding)
    if isinstance(error, OSError) and error.strerror:
        return f"it cannot be opened ({error.strerror})"
    if isinstance(error, NotImplementedError):
        return "the zip uses an unusual compression; unpack it first"
    return "the zip is damaged; export it again"


def _why_nothing(
    path: Path, known: dict[ExportFile, Format], strays: dict[ExportFile, str | None], problems: list[Skipped]
) -> str:
    if problems:
        first = problems[0]
        where = first.file if first.place == "whole file" else f"{first.file}, {first.place}"
        return f"Nothing could be read. {where}: {first.reason}."
    if reason := unknown.by_suffix(path.suffix):
        return f"{path}: {reason}."
    if known:
        names = ", ".join(dict.fromkeys(format.name for format in known.values()))
        return (
            f"{path} ({names}) holds no text that a person wrote: it is empty, or has only notices, media,"
            " deleted notes, forwarded text, channel posts, bulk mail or bots' messages."
        )
    if explained := [f"{file.label}: {reason}." for file, reason in strays.items() if reason]:
        return explained[0]
    problem = "is in no known format" if strays else "holds no text files"
    return f"{path} {problem}. The known formats are: {', '.join(dict.fromkeys(f.name for f in FORMATS))}."


def _stray_notices(path: Path, strays: dict[ExportFile, str | None]) -> Iterator[Notice]:
    explained = dict([(file, reason) for file, reason in strays.items() if reason and file.size > 2][:_EXPLAINED])
    for file, reason in explained.items():
        yield Notice(file.label, f"This file was not read: {reason}.")
    if others := [file.path.name for file in strays if file not in explained and file.size > 2]:
        more = f" and {len(others) - _NAMED} more" if len(others) > _NAMED else ""
        yield Notice(path.name or str(path), f"Not read, being in no known format: {', '.join(others[:_NAMED])}{more}.")
