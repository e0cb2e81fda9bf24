"""Markdown, as journal apps write it, reduced to prose: one paragraph or bullet a line, and no markup."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import cache
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from iremember_cli.sources import limits
from iremember_cli.sources.records import OWNER, Chat, Message

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_NOT_PROSE = re.compile(
    r"!\[\[[^\[\]\n]*\]\]"  # embed
    r"|\{\{[^{}\n]*\}\}|\(\([0-9a-f-]{36}\)\)"  # Logseq macro and block reference
    r"| \^[A-Za-z0-9-]+$"  # block id
    r"|^[ \t]*(?:- )?[\w-]+::(?: .*)?$"  # property
    r"|^={3,}[ \t]*$"  # underline
    r"|^[ \t]*(?:SCHEDULED|DEADLINE): <.*$"
    r"|</?(?:a|b|i|u|s|em|strong|strike|del|mark|span|font|sub|sup|small|img|ul|ol)(?: [\w-]+=[^<>\n]*)?/?>",
    re.MULTILINE,
)
_HIDDEN = (
    ("%%", "%%"),
    ("<!--", "-->"),
    (":LOGBOOK:", ":END:"),
    (":PROPERTIES:", ":END:"),
    ("#+BEGIN_QUERY", "#+END_QUERY"),
)
_CALLOUT = re.compile(r"\[!([\w-]+)\][+-]?")
_QUOTE_BLOCK = re.compile(
    r"(?:#\+BEGIN_QUOTE|<blockquote[^<>]*>)(.{0,20000}?)(?:#\+END_QUOTE|</blockquote>)", re.I | re.S
)
_HTML_BREAK = re.compile(r"</?(?:br|p|div|li)(?: [\w-]+=[^<>\n]*)? ?/?>", re.IGNORECASE)
_TASK = re.compile(r"^(?:\[[ xX/-]\]|TODO|DONE|DOING|LATER|NOW|WAITING|CANCELL?ED)(?: \[#[ABC]\])?(?: |$)")
_LINK = re.compile(r"#?\[\[([^\[\]|\n]+)(?:\|([^\[\]\n]*))?\]\]")
_HIGHLIGHT = re.compile(r"(==|\^\^)(\w[^=^\n]*)\1")
_MENTION = re.compile(r"(?<![\w@/])@([^\W\d_][\w-]*)")
_YAML_LINE = re.compile(r"[\w -]+:|[ \t-]")
_INNER_STAR = re.compile(r"(?<=\w)\*(?=\w)")  # "Freund*innen" and "2*3*4" are not emphasis
_MARKUP = re.compile(r"[*_`&<>!~\\]")
# No entry has this much markup, and the parser would take minutes over it.
_MOST_BRACKETS = 2000
_MOST_MARKUP = 20_000
_WRAPPED = 40  # nobody wraps text narrower than this, so a shorter line was ended on purpose


def entry(journal: Chat, at: datetime | None, markdown: str, file: str, place: str, id: str | None = None) -> Message:
    """A journal entry or a note, in the owner's words."""
    if len(markdown) > limits.MESSAGE_CHARACTERS:  # refused later; not worth parsing
        return Message(journal, OWNER, at, markdown, file, place, id)
    hints: list[str] = []

    def unlink(link: re.Match[str]) -> str:
        hints.append((link[2] or link[1].partition("#")[0].rpartition("/")[2]).strip())
        return hints[-1]

    markdown = _NOT_PROSE.sub("", _without_hidden(markdown.replace("\0", "")))
    markdown = _HTML_BREAK.sub("\n\n", _HIGHLIGHT.sub(r"\2", _LINK.sub(unlink, markdown)))
    markdown = _QUOTE_BLOCK.sub(lambda block: f"\n\n{as_quotation(block[1])}\n\n", markdown)
    text = "\n".join(line for line in map(str.strip, _lines(markdown)) if line)
    names = dict.fromkeys(hint for hint in hints + _MENTION.findall(text) if hint and not hint[0].isdigit())
    return Message(journal, OWNER, at, text, file, place, id, tuple(names))


def plain_entry(journal: Chat, at: datetime | None, text: str, file: str, place: str, id: str | None = None) -> Message:
    """The same for text in which a star or a bracket is no markup."""
    return Message(journal, OWNER, at, "\n".join(filter(None, map(str.strip, text.split("\n")))), file, place, id)


def as_quotation(text: str) -> str:
    """Somebody else's words are stored with "> " before each line, by which the reader knows them."""
    return "\n".join(f"> {line.strip()}" for line in text.split("\n") if line.strip())


def _without_hidden(text: str) -> str:
    for opening, closing in _HIDDEN:
        kept, position = [], 0
        while (start := text.find(opening, position)) >= 0 and (end := text.find(closing, start + len(opening))) >= 0:
            kept.append(text[position:start])
            position = end + len(closing)
        text = "".join(kept) + text[position:]
    return text


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # People indent paragraphs, write "[1]: a footnote" and put words in <brackets> without meaning Markdown.
    return MarkdownIt("js-default", {"html": False}).disable(["code", "reference"])


def _lines(markdown: str) -> Iterator[str]:
    if markdown.count("[") > _MOST_BRACKETS or len(_MARKUP.findall(markdown)) > _MOST_MARKUP:
        yield from markdown.split("\n")
        return
    prefix = ""
    is_numbering = False
    quotes: list[bool] = []  # of each open block quote, whether it is a quotation and not a callout
    for token in _parser().parse(_INNER_STAR.sub(r"\\*", markdown)):
        if token.type == "blockquote_open":
            quotes.append(True)
        elif token.type == "blockquote_close":
            quotes.pop()
        elif token.type == "ordered_list_open":
            is_numbering = "start" not in token.attrs
        elif token.type == "list_item_open" and token.info and not is_numbering:
            prefix = f"{token.info}{token.markup} "  # "14. März war..." opens a sentence, not a list
        elif token.type == "fence" and not token.info.strip():  # a named language means code or a query
            yield from token.content.split("\n")
        elif token.type == "inline":
            shown = "".join(map(_shown, token.children or []))
            if quotes and (callout := _CALLOUT.match(shown)):
                quotes[-1], shown = callout[1].lower() in ("quote", "cite"), shown[callout.end() :]
            lines = unwrapped((prefix + (_TASK.sub("", shown) if token.level > 1 else shown)).split("\n"))
            yield from map(as_quotation, lines) if any(quotes) else lines
            prefix = ""


def _shown(token: "Token") -> str:
    if token.type in ("softbreak", "hardbreak"):
        return "\n"
    return token.content if token.type in ("text", "code_inline") else ""


def unwrapped(lines: list[str]) -> Iterator[str]:
    width = max(_WRAPPED, 0.8 * max(map(len, lines)))
    paragraph: list[str] = []
    for line in filter(None, map(str.strip, lines)):
        if paragraph:
            would_have_fitted = len(paragraph[-1]) + 1 + len(line.split(maxsplit=1)[0]) <= width
            if would_have_fitted and not line[0].islower() and not paragraph[-1].endswith((",", "،")):
                yield " ".join(paragraph)
                paragraph = []
        paragraph.append(line)
    yield " ".join(paragraph)


def journal_title(path: PurePosixPath) -> str:
    """A journal kept as one file a day or a month is named after the folder that holds them all."""
    names = (PurePosixPath(part).stem for part in reversed(path.parts))
    return next((name for name in names if name and not name[0].isdigit()), path.stem)


def split_front_matter(lines: list[str]) -> tuple[list[str], list[str]]:
    """The YAML lines that open a note, and the rest."""
    fences = [number for number, line in enumerate(lines) if line.rstrip() == "---"][:2]
    if len(fences) == 2 and not any(map(str.strip, lines[: fences[0]])):
        fields = lines[fences[0] + 1 : fences[1]]
        if all(_YAML_LINE.match(line) for line in fields if line.strip()):
            return fields, lines[fences[1] + 1 :]
    return [], lines
