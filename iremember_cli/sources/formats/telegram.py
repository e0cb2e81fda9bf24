"""Telegram Desktop's result.json: one chat, or a whole account with its contacts."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone
from pathlib import PurePosixPath
from typing import Any

from iremember_cli.sources.dates import instant, moment
from iremember_cli.sources.files import DAMAGE, ExportFile
from iremember_cli.sources.formats import Format, Glimpse
from iremember_cli.sources.formats.telegram_text import mentions_in, text_of
from iremember_cli.sources.jsonstream import Fields, elements, fields, string, values_at
from iremember_cli.sources.reactions import warmth
from iremember_cli.sources.records import Chat, ChatKind, Contact, Message, Notice, Reaction, Record, Sender, Skipped
from iremember_cli.sources.senders import clean_name, sender

_CHATS = ("", "chats.list.item", "left_chats.list.item")
_CONTACTS = "contacts.list.item"
_KINDS: dict[str, ChatKind] = {"personal_chat": "direct", "saved_messages": "notes", "bot_chat": "notes", "": "unknown"}
_NOT_CONVERSATIONS = ("verification_codes", "replies", "public_channel", "private_channel")
_TELEGRAM_ITSELF = "777000"  # sends login codes
_NOT_THEIR_WORDS = ("forwarded_from", "forwarded_from_id", "via_bot", "inline_bot_buttons")
_ACCOUNT_KEYS = ("chats.list", "left_chats.list", "personal_information.user_id", "contacts.list.item.phone_number")
_MESSAGE_KEYS = [f"messages.item.{key}" for key in ("from_id", "actor_id", "date_unixtime", "text_entities")]
_DELETED = "Deleted Account"


def _under_each_chat(*keys: str) -> set[str]:
    return {f"{chat}.{key}".lstrip(".") for chat in _CHATS for key in keys}


def recognises(start: Glimpse) -> bool:
    return (
        start.has(*_ACCOUNT_KEYS, *_MESSAGE_KEYS)
        or {"messages.item.type", "messages.item.date", "messages.item.from"} <= start.shape
    )


def read(file: ExportFile) -> Iterator[Record]:
    headers, owner_id = _headers(file)
    header: Fields = {}
    chat, number, channels = _chat(header), 0, 0
    for path, value in values_at(file, _under_each_chat("messages.item") | {_CONTACTS}, starts=_CHATS):
        if path in _CHATS:
            header = next(headers, {})
            chat, number = _chat(header), 0
            channels += header.get("type", "").endswith("_channel")
        elif path == _CONTACTS:
            yield from _contact(fields(value), file)
        elif header.get("type") not in _NOT_CONVERSATIONS and chat.id != _TELEGRAM_ITSELF:
            number += 1
            place = f"message {string(fields(value).get('id')) or number}"
            if isinstance(value, dict):
                yield from _message(value, chat, header, owner_id, file, place)
            else:
                yield Skipped(file.label, place, "it is not a JSON object")
    if channels:
        yield Notice(file.label, f"Channels ({channels}) were left out: their posts are nobody's words to you.")


def _headers(file: ExportFile) -> tuple[Iterator[Fields], str | None]:
    """Each chat's name, type and id, and the owner's id: in a re-saved file they may follow the messages."""
    headers: list[Fields] = []
    owner_id = None
    with suppress(*DAMAGE):
        wanted = _under_each_chat("name", "type", "id") | {"personal_information.user_id"}
        for path, value in values_at(file, wanted, starts=_CHATS):
            if path in _CHATS:
                headers.append({})
            elif path == "personal_information.user_id":
                owner_id = _user_id(value)
            else:
                headers[-1 if "." in path else 0][path.rpartition(".")[2]] = string(value)
        if len(headers) == 1 and headers[0].get("type") == "personal_chat":
            headers[0]["has_foreign_ids"] = _has_foreign_ids(file, headers[0])
    return iter(headers), owner_id


def _has_foreign_ids(file: ExportFile, header: Fields) -> bool:
    """Old files number chats and users differently, and then the chat's id does not show who the other party is."""
    writers = set()
    for _, from_id in values_at(file, {"messages.item.from_id"}):
        writers.add(_user_id(from_id))
        if len(writers) == 2:
            return _user_id(header.get("id")) not in writers
    return False


def _user_id(value: Any) -> str | None:
    text = string(value)
    return f"user{text}" if text.isdecimal() else text or None


def _chat(header: Fields) -> Chat:
    kind = _KINDS.get(header.get("type", ""), "group")
    unnamed = {"notes": "Saved Messages", "direct": _DELETED}.get(kind, "Telegram chat")
    title = clean_name(header.get("name", "")) or unnamed
    chat_id = header.get("id") or None
    members = (sender(title, _user_id(chat_id)),) if kind == "direct" and not header.get("has_foreign_ids") else ()
    return Chat("telegram", title, kind, chat_id, members, stable_ids=bool(chat_id))


def _message(
    row: Fields, chat: Chat, header: Fields, owner_id: str | None, file: ExportFile, place: str
) -> Iterator[Record]:
    text = text_of(row)
    if row.get("type") == "service" or any(key in row for key in _NOT_THEIR_WORDS) or not text.strip():
        return
    if string(row.get("from_id")).startswith("channel"):  # a post that a group repeats, or a nameless admin
        return
    writer = _writer(row, chat, header, owner_id)
    if header.get("type") == "bot_chat" and not (writer.is_owner and not text.startswith("/")):
        return
    if not (row.get("from") or writer.platform_id):
        yield Skipped(file.label, place, "it has no sender")
    elif at := _time(row):
        given = tuple(
            Reaction(_writer(one, chat, header, owner_id), warmth(string(kind.get("emoji"))), _time(one))
            for kind in map(fields, elements(row.get("reactions")))
            for one in map(fields, elements(kind.get("recent")))
            if one.get("from_id")
        )
        yield Message(chat, writer, at, text, file.label, place, string(row.get("id")) or None, mentions_in(row), given)
    else:
        yield Skipped(file.label, place, "its date is missing or unreadable")


def _writer(row: Fields, chat: Chat, header: Fields, owner_id: str | None) -> Sender:
    user_id = _user_id(row.get("from_id"))
    name = clean_name(string(row.get("from"))) or _DELETED
    if owner_id:
        is_owner = user_id == owner_id
    elif header.get("type") in ("personal_chat", "bot_chat"):
        is_comparable = bool(user_id and chat.id) and not header.get("has_foreign_ids")
        is_owner = is_comparable and user_id != _user_id(chat.id) and name != chat.title
    else:
        is_owner = header.get("type") == "saved_messages"
    return sender(name, user_id, is_owner=is_owner)


def _time(row: Fields) -> datetime | None:
    """`date` is the exporting computer's clock; its distance from `date_unixtime` is the offset."""
    wall, exact = moment(row.get("date")), instant(row.get("date_unixtime"))
    if not (wall and exact) or wall.tzinfo:
        return wall or exact
    offset = wall.replace(tzinfo=UTC) - exact
    is_a_zone = abs(offset) <= timedelta(hours=14) and not offset % timedelta(minutes=15)
    return wall.replace(tzinfo=timezone(offset)) if is_a_zone else wall


def _contact(row: Fields, file: ExportFile) -> Iterator[Contact]:
    if name := clean_name(f"{string(row.get('first_name'))} {string(row.get('last_name'))}"):
        phone = string(row.get("phone_number")).strip()
        phone = "+" + phone[2:] if phone.startswith("00") else phone
        yield Contact(name, phones=(phone,) if phone else (), file=file.label)


def attachments(file: ExportFile) -> list[PurePosixPath]:
    """Sent documents lie in files/ and sent cards in contacts/, beside the export or under chats/chat_N/."""
    chats = file.path.with_name("chats")
    cards = file.export.folders.get(file.path.with_name("contacts"), {}).values()
    return [
        *file.neighbours("files"),
        *(card.path for card in cards if card.path.name.startswith("contact_")),
        *(
            folder
            for folder in file.export.folders
            if folder.parent.name.startswith("chat_") and folder.parent.parent == chats
        ),
    ]


FORMAT = Format("Telegram", recognises, read, attachments)
