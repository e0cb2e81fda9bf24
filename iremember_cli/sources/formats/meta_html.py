"""Messenger's and Instagram's HTML pages, put into the shape of their JSON so that meta.py reads both."""

import re
from typing import TYPE_CHECKING

from iremember_cli.sources import html_text
from iremember_cli.sources.files import ExportFile
from iremember_cli.sources.html_text import child, has_class, text_in
from iremember_cli.sources.jsonstream import Fields

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

# The class names are generated. Each pair is today's and that of downloads before 2022.
_NAME, _BODY, _TIME = ("_a6-h", "_2lek"), ("_a6-p", "_2let"), ("_a72d", "_a6-o", "_2lem")
_REACTIONS = "ul._a6-q, ul._tqp"
_PAGE = re.compile(r"message_\d+")
_REACTION = re.compile(r"(\W+?)\s*(\w.*?)(?: \([^()]*\d[^()]*\))?")


def is_page(file: ExportFile) -> bool:
    """The rest of a download, such as posts and likes, has the same markup."""
    head = file.head()
    is_chat = _PAGE.match(file.path.stem) or file.export.is_single_file
    return bool(is_chat) and has_class(head, *_NAME) and has_class(head, *_TIME)


def header(file: ExportFile) -> Fields:
    page = html_text.page(file)
    title = page.css_first("title")
    written = title.text() if title else ""
    names = dict.fromkeys(row["sender_name"] for row in _rows(page.body))
    folder = file.path.parent.name
    return {"title": written, "participants": list(names), "thread_path": folder if re.search(r"_\d+$", folder) else ""}


def rows(file: ExportFile) -> list[Fields]:
    return _rows(html_text.page(file).body)


def _rows(body: "LexborNode | None") -> list[Fields]:
    found = []
    for name in body.css(", ".join(f".{it}" for it in _NAME)) if body else ():
        content, time = child(name.parent, *_BODY), child(name.parent, *_TIME)
        if content is not None or time is not None:
            given = (
                _REACTION.fullmatch(text_in(item))
                for part in (content.css(_REACTIONS) if content else ())
                for item in part.iter()
            )
            found.append(
                {
                    "sender_name": text_in(name),
                    "timestamp": text_in(time),
                    "reactions": [{"reaction": it[1], "actor": it[2]} for it in given if it],
                    "content": _typed(content),
                }
            )
    return found


def _typed(content: "LexborNode | None") -> str:
    """An empty slot comes first, then what was typed, then link previews, media and calls."""
    wrapper = next(content.iter(), None) if content else None
    slots = [slot for slot in wrapper.iter() if slot.tag == "div"] if wrapper else []
    if len(slots) > 1 and not text_in(slots[0]):
        return text_in(slots[1], _REACTIONS)
    return text_in(content, _REACTIONS)
