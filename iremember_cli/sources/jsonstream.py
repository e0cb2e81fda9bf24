"""JSON read piece by piece, so that memory follows the largest record and not the file.

A path names a place in a document with dots, and "item" stands for any element of a list: "chats.list.item.name".
"""

import io
import json
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, TextIO

import ijson

from iremember_cli.sources import limits
from iremember_cli.sources.files import ExportFile, Unreadable

Fields = dict[str, Any]
Event = tuple[str, Any]

_OPENS = ("start_map", "start_array")
_CLOSES = ("end_map", "end_array")
_SHAPE_VALUES = 3000
_MENDABLE_BYTES = 10**7
_TOO_DEEP = f"the JSON is nested more than {limits.NESTING} deep, which no export is"
_HALF_PAIR = re.compile(r"(\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f]\w\w", re.IGNORECASE)
_SURROGATE_ESCAPE = re.compile(r"\\u[dD]")
_FIRST_HALF = re.compile(r"\\ud[89ab]\w\w", re.IGNORECASE)


class _Source:
    """Text as the bytes that ijson wants, in pieces that never end inside an escape."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._held = ""
        self.record_bytes = 0

    def read(self, size: int) -> bytes:
        fresh = self._stream.read(size)
        text, self._held = self._held + fresh, ""
        if size and len(fresh) == size and (cut := text.find("\\", -12)) >= 0:
            cut -= 6 if _FIRST_HALF.match(text, cut - 6) else 0
            cut -= (cut - len(text[:cut].rstrip("\\"))) % 2
            text, self._held = text[:cut], text[cut:]
        self.record_bytes += len(text)
        if self.record_bytes > limits.RECORD_BYTES:
            raise Unreadable(f"one record is over the limit of {limits.RECORD_BYTES:,} bytes")
        return _without_half_pairs(text).encode()


def shape(head: str) -> frozenset[str]:
    """The paths that occur at the start of a document; none if it is not JSON."""
    paths: set[str] = set()
    if head.lstrip().startswith(("{", "[")):
        # The head may end inside a long text. Closing that lets its key be seen.
        events = ijson.basic_parse(
            _Source(io.StringIO(head.rstrip("\\") + '    "')), multiple_values=True, buf_size=4096
        )
        # The head usually ends in mid-value, and real damage is reported when the file is read.
        with suppress(ijson.JSONError, Unreadable, ValueError, ArithmeticError):
            for path, _ in islice(_located(events, lambda path: True), _SHAPE_VALUES):
                paths.add(path)
    return frozenset(paths)


def values_at(file: ExportFile, paths: Collection[str], starts: Collection[str] = ()) -> Iterator[tuple[str, Any]]:
    """Each value found at one of the paths, in file order, and None where an object opens at one of `starts`."""
    on_the_way = {""} | {path[:end] for path in paths for end, character in enumerate(path) if character == "."}
    on_the_way -= set(paths)
    count = 0
    with file.text() as stream:
        source = _Source(stream)
        events = ijson.basic_parse(source, multiple_values=True)
        try:
            for path, event in _located(events, on_the_way.__contains__):
                source.record_bytes = 0
                if path in paths:
                    yield path, _build(event, events, 0)
                    count += path.endswith("item")
                elif path in starts:
                    yield path, None
                elif event[0] in _OPENS and path not in on_the_way:
                    _pass_over(events, source)
        except UnicodeError:
            raise
        except (ijson.JSONError, ValueError, ArithmeticError):
            fault = syntax_fault(file) or "the JSON is cut short or damaged; export it again"
            raise Unreadable(fault, f"after record {count}" if count else "before the first record") from None


def syntax_fault(file: ExportFile) -> str | None:
    """Where a file small enough to mend by hand is wrong. The streaming parser cannot tell."""
    if file.size > _MENDABLE_BYTES:
        return None
    constants: list[str] = []
    try:
        with file.text() as stream:
            json.load(stream, parse_constant=constants.append)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        return (
            f"it is not valid JSON at line {error.lineno}, column {error.colno} ({cause}); mend it or export it again"
        )
    except RecursionError:
        return _TOO_DEEP
    except ValueError:
        return None
    return f"it holds {constants[0]}, which JSON does not allow; write null instead" if constants else None


def items(file: ExportFile, path: str) -> Iterator[tuple[int, Any]]:
    return enumerate((value for _, value in values_at(file, {path})), 1)


def first_value(file: ExportFile, path: str) -> Any:
    return next((value for _, value in values_at(file, {path})), None)


def json_lines(file: ExportFile) -> Iterator[tuple[int, Any]]:
    """The value on each line, or None where a line is not JSON."""
    for number, line in file.lines():
        if line := line.strip("\ufeff \t,"):
            try:
                yield number, json.loads(_without_half_pairs(line), strict=False, parse_constant=lambda _: None)
            except (ValueError, RecursionError):
                yield number, None


def fields(value: Any) -> Fields:
    """Any key of an export may be missing, null or of a new type: these three read such a key as empty."""
    return value if isinstance(value, dict) else {}


def elements(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def string(value: Any) -> str:
    return "" if value is None or isinstance(value, dict | list | bool) else str(value)


def nested(value: Any, path: str) -> Any:
    """What lies under a dotted path of keys, or None."""
    for key in path.split("."):
        value = fields(value).get(key)
    return value


def _without_half_pairs(text: str) -> str:
    """Apps that cut a string short leave half an emoji, which is no character at all."""
    if not _SURROGATE_ESCAPE.search(text):
        return text
    return _HALF_PAIR.sub(lambda escape: escape[1] or r"\ufffd", text)


def _located(events: Iterator[Event], enters: Callable[[str], bool]) -> Iterator[tuple[str, Event]]:
    """The path and first event of each value. The caller consumes the rest of any that is not entered."""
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
            if kind in _OPENS and enters(path):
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


def _pass_over(events: Iterator[Event], source: _Source) -> None:
    depth = 1
    for kind, _ in events:
        if kind in _OPENS:
            _refuse_deep(depth := depth + 1)
            source.record_bytes = 0
        elif kind in _CLOSES and not (depth := depth - 1):
            return


def _refuse_deep(depth: int) -> None:
    if depth >= limits.NESTING:
        raise Unreadable(_TOO_DEEP)
