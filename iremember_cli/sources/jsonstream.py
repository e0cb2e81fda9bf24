"""JSON read piece by piece, so that memory follows the largest record and not the file.

A path names a place in a document with dots, and "item" stands for any element of a list: "chats.list.item.name".
"""

import io
import json
import re
from collections.abc import Collection, Iterator
from typing import Any, TextIO

import ijson

from iremember_cli.sources import limits
from iremember_cli.sources.files import ExportFile, Unreadable

Fields = dict[str, Any]
Event = tuple[str, Any]

_OPENS = ("start_map", "start_array")
_CLOSES = ("end_map", "end_array")
_SHAPE_EVENTS = 3000
_HALF_PAIR = re.compile(r"(\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f]\w\w", re.IGNORECASE)
_SURROGATE_ESCAPE = re.compile(r"\\u[dD]")
_OPEN_ESCAPE = re.compile(r"\\[^\\]{0,10}\Z")


class _Source:
    """Text as the bytes ijson wants, less the halves of emoji that apps leave when they cut a string short."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self.record_bytes = 0

    def read(self, size: int) -> bytes:
        text = self._stream.read(size)
        while _OPEN_ESCAPE.search(text[-11:]) and len(text) < 2 * size and (more := self._stream.read(12)):
            text += more
        self.record_bytes += len(text)
        if self.record_bytes > limits.RECORD_BYTES:
            raise Unreadable(f"one record is over the limit of {limits.RECORD_BYTES:,} bytes")
        if _SURROGATE_ESCAPE.search(text):
            text = _HALF_PAIR.sub(lambda escape: escape[1] or escape[0][:2] + "fffd", text)
        return text.encode()


def shape(head: str) -> frozenset[str]:
    """The paths that occur at the start of a document; none if it is not JSON."""
    paths: set[str] = set()
    if head.lstrip().startswith(("{", "[")):
        events = ijson.basic_parse(_Source(io.StringIO(head)), multiple_values=True, buf_size=4096)
        try:
            for _, (path, _event) in zip(range(_SHAPE_EVENTS), _located(events, ()), strict=False):
                paths.add(path)
        except (ijson.JSONError, Unreadable, ValueError):
            pass  # the head usually ends in mid-value, and real damage is reported when the file is read
    return frozenset(paths)


def values_at(file: ExportFile, paths: Collection[str]) -> Iterator[tuple[str, Any]]:
    """Each value found at one of the paths, in the order of the file."""
    count = 0
    with file.text() as stream:
        source = _Source(stream)
        events = ijson.basic_parse(source, multiple_values=True)
        try:
            for path, event in _located(events, paths):
                source.record_bytes = 0
                if path in paths:
                    yield path, _build(event, events, 0)
                    count += path.endswith("item")
        except ijson.JSONError as error:
            fault = "ends too early" if "EOF" in str(error) or "Incomplete" in str(error) else "has a syntax error"
            place = f"after record {count}" if count else "before the first record"
            raise Unreadable(f"the JSON {fault}; export it again or mend it", place) from None


def items(file: ExportFile, path: str) -> Iterator[tuple[int, Any]]:
    return enumerate((value for _, value in values_at(file, {path})), 1)


def first_value(file: ExportFile, path: str) -> Any:
    return next((value for _, value in values_at(file, {path})), None)


def json_lines(file: ExportFile) -> Iterator[tuple[int, Any]]:
    """The value on each line, or None where a line is not JSON."""
    for number, line in file.lines():
        if line := line.strip("\ufeff \t,"):
            try:
                yield number, json.loads(line, strict=False)
            except (ValueError, RecursionError):
                yield number, None


def fields(value: Any) -> Fields:
    """Any key of an export may be missing, null or of a new type: these three read such a key as empty."""
    return value if isinstance(value, dict) else {}


def elements(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def string(value: Any) -> str:
    return "" if value is None or isinstance(value, dict | list | bool) else str(value)


def _located(events: Iterator[Event], taken: Collection[str]) -> Iterator[tuple[str, Event]]:
    """The path and first event of each value. The caller consumes the rest of those at a path in `taken`."""
    path = ""
    enclosing: list[str] = []
    for event in events:
        kind = event[0]
        if kind == "map_key":
            path = f"{enclosing[-1]}.{event[1]}" if enclosing[-1] else event[1]
        elif kind in _CLOSES:
            path = enclosing.pop()
        else:
            yield path, event
            if kind in _OPENS and path not in taken:
                _refuse_deep(len(enclosing))
                enclosing.append(path)
                if kind == "start_array":
                    path = f"{path}.item" if path else "item"


def _build(event: Event, events: Iterator[Event], depth: int) -> Any:
    kind, value = event
    if kind not in _OPENS:
        return value
    _refuse_deep(depth)
    if kind == "start_array":
        found = []
        while (event := next(events))[0] != "end_array":
            found.append(_build(event, events, depth + 1))
        return found
    mapping = {}
    while (key := next(events))[0] != "end_map":
        mapping[key[1]] = _build(next(events), events, depth + 1)
    return mapping


def _refuse_deep(depth: int) -> None:
    if depth >= limits.NESTING:
        raise Unreadable(f"the JSON is nested more than {limits.NESTING} deep, which no export is")
