"""The text of a message in Telegram's JSON: a string, a list of styled pieces, or the blocks of a rich message."""

from collections.abc import Iterator
from typing import Any

from iremember_cli.sources.jsonstream import Fields, elements, fields, string
from iremember_cli.sources.prose import as_quotation

_QUOTES = ("blockquote", "quote", "pullquote", "embed_post")
_NOT_PROSE = ("thinking", "code", "math", "related_articles", "button_row", "author_date", "embed", "channel")
_PARTS = ("title", "block", "blocks", "items", "rows", "cells", "caption")


def text_of(row: Fields) -> str:
    return _inline(row.get("text") or row.get("text_entities")).strip() or "\n".join(_lines(row.get("rich_message")))


def mentions_in(row: Fields) -> tuple[str, ...]:
    pieces = map(fields, elements(row.get("text") or row.get("text_entities")))
    return tuple(string(piece.get("text")) for piece in pieces if piece.get("type") == "mention_name")


def _inline(value: Any) -> str:
    if isinstance(value, list):
        text = ""
        for piece in value:
            is_quote, shown = fields(piece).get("type") in _QUOTES, _inline(piece)
            if is_quote:
                text = text.rstrip("\n") + f"\n{as_quotation(shown)}\n"
            else:
                text += shown.removeprefix("\n") if text.endswith("\n") else shown
        return text
    return _inline(value.get("text")) if isinstance(value, dict) else string(value)


def _lines(value: Any) -> Iterator[str]:
    """Blocks nest, and those of a kind that is new are read too."""
    for block in value if isinstance(value, list) else [value]:
        if fields(block).get("type") not in _NOT_PROSE:
            inner = (line for part in _PARTS if part in fields(block) for line in _lines(block[part]))
            lines = filter(None, (_inline(block).strip(), *inner))
            yield from map(as_quotation, lines) if fields(block).get("type") in _QUOTES else lines
