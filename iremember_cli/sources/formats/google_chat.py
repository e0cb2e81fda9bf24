"""Google Chat in a Takeout: a folder a conversation, with messages.json and group_info.json."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import PurePosixPath
from typing import Any

from iremember_cli.sources.dates import leading_date
from iremember_cli.sources.files import DAMAGE, Export, ExportFile
from iremember_cli.sources.formats import Format, Glimpse
from iremember_cli.sources.jsonstream import elements, fields, first_value, items, nested, string
from iremember_cli.sources.reactions import reactions
from iremember_cli.sources.records import Chat, ChatKind, Message, Record, Sender, Skipped
from iremember_cli.sources.senders import clean_name, sender


def recognises(start: Glimpse) -> bool:
    has_dates = start.has("messages.item.created_date", "messages.item.updated_date", "messages.item.deleted_date")
    return has_dates and start.has("messages.item.creator", "messages.item.topic_id")


def read(file: ExportFile) -> Iterator[Record]:
    owners = file.export.once(_owners, file.export)
    chat = _chat(file, owners)
    by_address = {member.email: member for member in chat.members}
    for number, value in items(file, "messages.item"):
        row, place = fields(value), f"message {number}"
        text = string(row.get("text"))
        if row and (not text or nested(row, "creator.user_type") == "Bot"):
            continue
        writer = _person(row.get("creator"), owners, chat.id)
        if not writer.name:
            yield Skipped(file.label, place, "it has no sender")
        elif at := _time(string(row.get("created_date") or row.get("updated_date"))):
            given = reactions(
                (by_address.get(string(address).lower()), string(nested(kind, "emoji.unicode")))
                for kind in elements(row.get("reactions"))
                for address in elements(nested(kind, "reactor_emails"))
            )
            yield Message(chat, writer, at, text, file.label, place, string(row.get("message_id")) or None, (), given)
        else:
            yield Skipped(file.label, place, "its date is missing or unreadable")


def _time(written: str) -> datetime | None:
    """Always UTC, however the account's language spells that."""
    date = leading_date(written)
    at = date.readings.get("dmy") if date and date.has_time else None
    return at if at is None or at.tzinfo else at.replace(tzinfo=UTC).astimezone()


def _person(user: Any, owners: set[str], chat_id: str | None) -> Sender:
    address = string(nested(user, "email")).lower()
    # Deleted accounts have one name and no address.
    platform_id = None if address else f"{string(nested(user, 'name'))}:{chat_id}"
    return sender(string(nested(user, "name")), platform_id, handle=address, is_owner=address in owners)


def _chat(file: ExportFile, owners: set[str]) -> Chat:
    info, chat_id = {}, None
    with suppress(*DAMAGE):
        chat_id = string(first_value(file, "messages.item.message_id")).rpartition("/")[0].partition("/")[0] or None
        if listing := file.export.folders[file.path.parent].get("group_info.json"):
            info = fields(first_value(listing, ""))
    members = tuple(
        _person(it, owners, chat_id) for it in elements(info.get("members")) if nested(it, "user_type") != "Bot"
    )
    folder = file.path.parent.name
    kind: ChatKind = "unknown"
    if folder.startswith("Space ") or len(members) > 2:
        kind = "group"
    elif folder.startswith("DM ") and len(members) == 2:
        kind = "direct"
    others = ", ".join(member.name for member in members if not member.is_owner)
    name = "" if kind == "direct" else clean_name(string(info.get("name")))
    return Chat("googlechat", name or others or folder, kind, chat_id, members, stable_ids=bool(chat_id))


def _owners(export: Export) -> set[str]:
    addresses = set()
    for file in export.files:
        if file.path.name == "user_info.json":
            with suppress(*DAMAGE):
                addresses.add(string(first_value(file, "user.email")).lower())
    return addresses - {""}


def _companions(file: ExportFile) -> list[PurePosixPath]:
    sent = [name for name in file.export.folders[file.path.parent] if name.startswith("File-")]
    root = file.path.parent.parent.parent
    return [*file.neighbours("group_info.json", *sent), root / "Users", root.parent / "archive_browser.html"]


FORMAT = Format("Google Chat", recognises, read, _companions)
