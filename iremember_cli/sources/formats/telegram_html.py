"""Telegram Desktop's HTML export: a folder a chat, with messages.html, messages2.html and so on. It has no user ids."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from iremember_cli.sources import html_text
from iremember_cli.sources.dates import read_date
from iremember_cli.sources.files import DAMAGE, Export, ExportFile
from iremember_cli.sources.formats import Format, Glimpse, telegram
from iremember_cli.sources.html_text import child, classes_of, has_class, text_in
from iremember_cli.sources.reactions import reactions
from iremember_cli.sources.records import Chat, ChatKind, Message, Record, Skipped
from iremember_cli.sources.senders import clean_name, sender

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

_NOT_CONVERSATIONS = ("Telegram", "Verification Codes", "Replies")  # the pages are in English in every language


def recognises(start: Glimpse) -> bool:
    return has_class(start.head, "chat_page") and has_class(start.head, "history")


def read(file: ExportFile) -> Iterator[Record]:
    chat = file.export.once(_chat, file.export, file.path.parent, _title(html_text.parse(file.head())))
    if chat is None:
        return
    people = {member.name: member for member in chat.members}
    for node, name, body in _messages(html_text.page(file)):
        number = (node.id or "").removeprefix("message")
        place, date = f"message {number}", child(body, "date")
        text = text_in(child(body, "text"))
        if not text or name is None or child(body, "bot_buttons_table"):
            continue
        if not name:
            yield Skipped(file.label, place, "it has no sender")
        elif at := read_date((date.attributes.get("title") or "") if date else "").get("dmy"):
            given = reactions(
                (people.get(clean_name(who.attributes.get("title") or "")), text_in(kind.css_first(".emoji")))
                for kind in node.css(".reaction")
                for who in kind.css("[title]")
            )
            yield Message(
                chat, people.get(name) or sender(name), at, text, file.label, place, number or None, (), given
            )
        else:
            yield Skipped(file.label, place, "its date is missing or unreadable")
    html_text.refuse_if_cut_short(file)


def _title(page: "LexborHTMLParser") -> str:
    return clean_name(text_in(page.css_first(".page_header .text")))


def _messages(page: "LexborHTMLParser") -> Iterator[tuple["LexborNode", str | None, "LexborNode | None"]]:
    """Each with its sender and body. The sender is None for what was sent through a bot; a forward has no own text."""
    name: str | None = ""
    for node in page.css(".message.default"):
        body = child(node, "body")
        if heading := child(body, "from_name"):
            name = None if child(heading, "details") else clean_name(text_in(heading))
        elif "joined" not in classes_of(node):
            name = ""
        yield node, name, body


def _chat(export: Export, folder: PurePosixPath, title: str) -> Chat | None:
    """One description for all the pages of a chat. None for a channel, and for Telegram's own messages."""
    names: dict[str, None] = {}
    notices = ""
    for file in export.by_format[FORMAT.name]:
        with suppress(*DAMAGE):
            if file.path.parent == folder and _title(page := html_text.page(file)) == title:
                names.update((name, None) for _, name, _ in _messages(page) if name)
                notices += "".join(f"\n{text_in(node)}" for node in page.css(".message.service"))
    if title in _NOT_CONVERSATIONS or "\nChannel " in notices:
        return None
    kind: ChatKind = "group" if len(names) > 1 else "unknown"
    if title == "Saved Messages" and len(names) == 1:
        kind = "notes"
    elif title in names and len(names) <= 2:
        kind = "direct"
    members = tuple(sender(name, is_owner=kind in ("notes", "direct") and name != title) for name in names)
    return Chat("telegram", title or folder.name, kind, members=members, stable_ids=True)


def _companions(file: ExportFile) -> list[PurePosixPath]:
    root = file.path.parents[2] if file.path.parent.parent.name == "chats" else file.path.parent
    pages = [root / name for name in ("css", "js", "images", "lists", "export_results.html")]
    return [*pages, *telegram.attachments(file)]


FORMAT = Format("Telegram", recognises, read, _companions)
