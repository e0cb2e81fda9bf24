"""HTML as plain text, for every format that holds any."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from iremember_cli.sources import limits
from iremember_cli.sources.files import ExportFile, Unreadable

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

_HIDDEN = {"head", "script", "style", "template", "title", "svg", "video", "audio", "-comment"}
_BLOCKS = {
    *("p", "div", "li", "ul", "ol", "tr", "td", "th", "table", "pre", "blockquote", "hr", "section", "article"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "header", "footer", "dt", "dd", "figcaption"),
}
_SPACE = re.compile(r"[ \t\r\n\f]+")


def parse(markup: str) -> "LexborHTMLParser":
    from selectolax.lexbor import LexborHTMLParser

    return LexborHTMLParser(markup)


def page(file: ExportFile) -> "LexborHTMLParser":
    if file.size > limits.PAGE_BYTES:
        raise Unreadable(f"one HTML page is limited to {limits.PAGE_BYTES:,} bytes")
    with file.text() as stream:
        return parse(stream.read())


def refuse_if_cut_short(file: ExportFile) -> None:
    """A parser closes whatever is open, so nothing else shows that the end of a page is missing."""
    if not any("</html>" in line.lower() for _, line in file.lines()):
        raise Unreadable("the page ends too early; export it again", "end of file")


def has_class(markup: str, *names: str) -> bool:
    """For recognising a format from the start of a file, without parsing it."""
    classes = rf"""class=["']?(?:[\w-]+ )*(?:{"|".join(names)})(?![\w-])"""
    return markup.lstrip().startswith("<") and bool(re.search(classes, markup))


def classes_of(node: "LexborNode") -> list[str]:
    return (node.attributes.get("class") or "").split()


def child(node: "LexborNode | None", *classes: str) -> "LexborNode | None":
    """The first element directly inside it that has one of the classes."""
    return next((inner for inner in node.iter() if set(classes) & set(classes_of(inner))), None) if node else None


def markup_as_text(markup: str, without: str = "") -> str:
    return text_in(parse(markup).body, without)


def text_in(node: "LexborNode | None", without: str = "") -> str:
    """A line for each block, with "> " before those of a block quote. What the selector `without` finds is removed."""
    if node is None:
        return ""
    for unwanted in reversed(node.css(without)) if without else ():
        unwanted.decompose(recursive=False)
    lines: list[str] = []
    pieces: list[str] = []
    is_quoted = False
    for piece, in_quote in (*_pieces(node), ("", False)):
        if piece not in ("\n", ""):
            pieces.append(piece)
            is_quoted = in_quote
            continue
        line = _SPACE.sub(" ", "".join(pieces)).strip()
        if line or piece:  # only <br> makes an empty line
            lines.append(f"> {line}" if line and is_quoted else line)
        pieces = []
    return "\n".join(lines).strip()


def _pieces(root: "LexborNode") -> Iterator[tuple[str, bool]]:
    """Text, "\\n" for a line break and "" for the edge of a block, each with whether it is in a block quote."""
    waiting: list[tuple[LexborNode | None, bool, bool]] = [(root, False, False)]
    while waiting:
        node, in_quote, in_pre = waiting.pop()
        if node is None:
            yield "", in_quote
        elif node.tag == "br":
            yield "\n", in_quote
        elif node.tag == "-text":
            text = node.text_content or ""
            shown = re.split("(\n)", text) if in_pre else [_SPACE.sub(" ", text)]
            yield from ((piece, in_quote) for piece in shown if piece)
        elif node.tag not in _HIDDEN:
            if node.tag in _BLOCKS:
                yield "", in_quote
                waiting.append((None, in_quote, in_pre))
            inside = in_quote or node.tag == "blockquote", in_pre or node.tag == "pre"
            waiting += [(inner, *inside) for inner in reversed(list(node.iter(include_text=True)))]
