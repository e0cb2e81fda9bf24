"""Plain JSON: a list of {"timestamp", "sender", "text"} objects, or one such object a line."""

from collections.abc import Iterator

from iremember_cli.sources.files import ExportFile
from iremember_cli.sources.formats import Format, Glimpse
from iremember_cli.sources.jsonstream import items, json_lines, shape
from iremember_cli.sources.records import Record, Skipped
from iremember_cli.sources.rows import Rows, layout_of, read_rows

LISTS = ("item", "messages.item", "chats.item", "entries.item", "data.item", "items.item")


def keys_under(paths: frozenset[str], parent: str) -> tuple[str, ...]:
    return tuple(sorted(key for path in paths for above, _, key in [path.rpartition(".")] if above == parent and key))


def _holds_messages(paths: frozenset[str], parent: str) -> bool:
    return not layout_of(keys_under(paths, parent)).missing


def _find_messages(start: Glimpse) -> str | None:
    """The path of the messages, "" for objects one after another, or None for JSON Lines."""
    if path := next((path for path in LISTS if _holds_messages(start.shape, path)), None):
        return path
    return "" if start.lines[0].strip() == "{" else None


def recognises(start: Glimpse) -> bool:
    return any(_holds_messages(start.shape, path) for path in ("", *LISTS)) or any(
        line.startswith("{") and _holds_messages(shape(line), "") for line in start.lines[:5] if start.head[0] in "{#/"
    )


def read(file: ExportFile) -> Iterator[Record]:
    path = _find_messages(Glimpse(file))

    def rows() -> Rows:
        for number, value in json_lines(file) if path is None else items(file, path):
            place = f"{'line' if path is None else 'message'} {number}"
            yield (
                place,
                value if isinstance(value, dict) else Skipped(file.label, place, "it is not a valid JSON object"),
            )

    return read_rows(file, rows)


FORMAT = Format("plain JSON and JSON Lines", recognises, read)
