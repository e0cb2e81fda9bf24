"""DiscordChatExporter's JSON: one file a channel, possibly in parts."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from iremember_cli.sources.dates import moment
from iremember_cli.sources.files import DAMAGE, Export, ExportFile
from iremember_cli.sources.formats import Format, Glimpse
from iremember_cli.sources.jsonstream import Fields, elements, fields, first_value, items, string
from iremember_cli.sources.reactions import reactions
from iremember_cli.sources.records import Chat, Message, Record, Sender, Skipped
from iremember_cli.sources.senders import clean_name, sender

_TYPED = ("Default", "Reply", "0", "19", "")
_DELETED = "Deleted User"  # many deleted accounts even share one id
_RAW_MENTION = re.compile(r"<@!?(\d+)>")
_RAW_EMOJI = re.compile(r"<a?(:\w+:)\d+>")


def recognises(start: Glimpse) -> bool:
    return {"channel.id", "messages"} <= start.shape and start.has("guild", "messages.item.author.id")


def read(file: ExportFile) -> Iterator[Record]:
    channel = fields(first_value(file, "channel"))
    channel_id, title = string(channel.get("id")), clean_name(string(channel.get("name"))) or file.path.stem
    partners, owners = file.export.once(_direct_chats, file.export)
    if channel_id in partners:
        chat = Chat("discord", title, "direct", channel_id, (partners[channel_id],), stable_ids=True)
    else:
        server = fields(first_value(file, "guild"))
        if string(server.get("id")) not in ("0", ""):
            title = f"{clean_name(string(server.get('name')))} #{title}"
        chat = Chat(
            "discord", title, "unknown" if _is_direct(channel) else "group", channel_id or None, (), bool(channel_id)
        )
    for number, value in items(file, "messages.item"):
        row, place = fields(value), f"message {number}"
        author = fields(row.get("author"))
        if row and (string(row.get("type")) not in _TYPED or author.get("isBot") or not string(row.get("content"))):
            continue
        if not _name(author):
            yield Skipped(file.label, place, "it has no sender")
        elif at := moment(row.get("timestamp")):
            text, mentioned = _text(row)
            writer = _person(author, channel_id, string(author.get("id")) in owners)
            given = reactions(
                (
                    _person(user, channel_id, string(user.get("id")) in owners),
                    string(fields(kind.get("emoji")).get("name")),
                )
                for kind in map(fields, elements(row.get("reactions")))
                for user in map(fields, elements(kind.get("users")))
            )
            yield Message(chat, writer, at, text, file.label, place, string(row.get("id")) or None, mentioned, given)
        else:
            yield Skipped(file.label, place, "its date is missing or unreadable")


def _is_direct(channel: Fields) -> bool:
    return channel.get("type") == "DirectTextChat"


def _name(user: Any) -> str:
    return clean_name(string(fields(user).get("nickname")) or string(fields(user).get("name")))


def _person(author: Fields, channel_id: str, is_owner: bool = False) -> Sender:
    user_id = string(author.get("id")) or None
    if _name(author) == _DELETED:
        user_id = f"{user_id or 'deleted'}:{channel_id}"
    return sender(_name(author), user_id, is_owner=is_owner)


def _text(row: Fields) -> tuple[str, tuple[str, ...]]:
    names = {string(fields(user).get("id")): _name(user) for user in elements(row.get("mentions"))}
    text = _RAW_MENTION.sub(lambda mention: "@" + names.get(mention[1], "someone"), string(row["content"]))
    return _RAW_EMOJI.sub(r"\1", text), tuple(name for name in names.values() if name and f"@{name}" in text)


def _direct_chats(export: Export) -> tuple[dict[str, Sender], set[str]]:
    """The other party of each direct chat, after whom it is named, and the ids of whoever else writes there."""
    titles: dict[str, str] = {}
    authors: defaultdict[str, dict[str, Fields]] = defaultdict(dict)
    for file in export.by_format[FORMAT.name]:
        with suppress(*DAMAGE):
            if _is_direct(channel := fields(first_value(file, "channel"))):
                channel_id = string(channel.get("id"))
                titles[channel_id] = clean_name(string(channel.get("name")))
                for _, author in items(file, "messages.item.author"):
                    authors[channel_id].setdefault(string(fields(author).get("id")), fields(author))
    partners: dict[str, Sender] = {}
    owners: set[str] = set()
    for channel_id, title in titles.items():
        named = [user for user in authors[channel_id].values() if title in (_name(user), user.get("name"))]
        rest = [user_id for user_id, user in authors[channel_id].items() if user not in named and not user.get("isBot")]
        if title and len(named) <= 1 and len(rest) <= 1:
            owners.update(filter(None, rest))
            if not (named and named[0].get("isBot")):
                partners[channel_id] = _person(named[0] if named else {"name": title}, channel_id)
    return partners, owners


FORMAT = Format("Discord", recognises, read, lambda file: file.neighbours(f"{file.path.name}_Files"))
