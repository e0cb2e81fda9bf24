"""A Slack workspace export: lists of users and channels, and one file a channel and day."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath

from iremember_cli.sources.dates import instant
from iremember_cli.sources.files import DAMAGE, Export, ExportFile
from iremember_cli.sources.formats import Format, Glimpse
from iremember_cli.sources.jsonstream import Fields, elements, fields, items, string
from iremember_cli.sources.reactions import reactions
from iremember_cli.sources.records import Chat, Message, Record, Sender, Skipped
from iremember_cli.sources.senders import clean_name, sender

_CHANNEL_LISTS = ("channels.json", "groups.json", "mpims.json", "dms.json")
_USER_LISTS = ("users.json", "org_users.json")
_OTHER_FILES = (
    "integration_logs.json",
    "canvases.json",
    "lists.json",
    "file_conversations.json",
    "huddle_transcripts.json",
)
_TYPED = ("", "thread_broadcast", "file_share", "me_message")
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_MARKUP = re.compile(r"<([@#!]|(?=\w+:))([^<>|]*)(?:\|([^<>]*))?>")


@dataclass(frozen=True)
class _Workspace:
    names: dict[str, str]  # of users and channels, by id
    bots: set[str]
    chats: dict[str, Chat]  # by folder name


def recognises(start: Glimpse) -> bool:
    if not start.has("item.ts") or start.has("item.sender"):
        return False
    return start.has("item.type", "item.subtype", "item.user_profile") or bool(_DAY.fullmatch(start.file.path.stem))


def read(file: ExportFile) -> Iterator[Record]:
    folder = file.path.parent
    workspace = file.export.once(_workspace, file.export, folder.parent)
    chat = workspace.chats.get(folder.name) or Chat("slack", folder.name)
    for number, value in items(file, "item"):
        row, place = fields(value), f"message {number}"
        user_id = string(row.get("user"))
        is_bot = row.get("bot_id") or user_id == "USLACKBOT" or user_id in workspace.bots
        if row and (is_bot or string(row.get("subtype")) not in _TYPED or not string(row.get("text"))):
            continue
        if not user_id:
            yield Skipped(file.label, place, "it has no sender")
        elif at := instant(row.get("ts")):
            text, mentioned = _resolved(string(row["text"]), workspace.names)
            writer = _person(user_id, workspace.names)
            given = reactions(
                (_person(string(user), workspace.names), string(kind.get("name")))
                for kind in map(fields, elements(row.get("reactions")))
                for user in elements(kind.get("users"))
            )
            yield Message(chat, writer, at, text, file.label, place, string(row["ts"]), mentioned, given)
        else:
            yield Skipped(file.label, place, "its date is missing or unreadable")


def _person(user_id: str, names: dict[str, str]) -> Sender:
    return sender(names.get(user_id) or user_id, user_id)


def _resolved(text: str, names: dict[str, str]) -> tuple[str, tuple[str, ...]]:
    mentioned = []

    def plain(markup: re.Match[str]) -> str:
        sign, target, label = markup.groups("")
        if sign == "@" and target in names:
            mentioned.append(names[target])
        if sign == "!":
            return label or f"@{target}"
        return sign + (names.get(target) or label or target.removeprefix("mailto:"))

    text = _MARKUP.sub(plain, text).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    return text, tuple(dict.fromkeys(mentioned))


def _name(user: Fields) -> str:
    profile = fields(user.get("profile"))
    spellings = (source.get(key) for key in ("real_name", "display_name", "name") for source in (user, profile))
    return clean_name(next(filter(None, map(string, spellings)), ""))


def _workspace(export: Export, root: PurePosixPath) -> _Workspace:
    def listed(name: str) -> list[Fields]:
        file = export.folders.get(root, {}).get(name)
        with suppress(*DAMAGE):
            return [fields(value) for _, value in items(file, "item")] if file else []
        return []

    users = [user for name in _USER_LISTS for user in listed(name)]
    names = {string(user.get("id")): _name(user) for user in users if _name(user)}
    # Guests from other workspaces are named only on some of their own messages.
    for day in export.by_format[FORMAT.name]:
        with suppress(*DAMAGE):
            for row in (fields(value) for _, value in items(day, "item")) if day.path.parent.parent == root else ():
                if name := _name(fields(row.get("user_profile"))):
                    names.setdefault(string(row.get("user")), name)
    chats = {}
    for list_name in _CHANNEL_LISTS:
        for channel in listed(list_name):
            channel_id, name = string(channel.get("id")), string(channel.get("name"))
            # A channel's members may be a whole company, most of whom the owner never met.
            is_private = list_name in ("mpims.json", "dms.json")
            members = tuple(_person(string(user), names) for user in elements(channel.get("members")) if is_private)
            title = ", ".join(member.name for member in members) or name or channel_id
            is_direct = list_name == "dms.json" and len(set(members)) == 2
            chat = Chat(
                "slack", title, "direct" if is_direct else "group", channel_id or None, members, bool(channel_id)
            )
            chats[name or channel_id] = chat
            names.setdefault(channel_id, name)
    return _Workspace(names, {string(user.get("id")) for user in users if user.get("is_bot")}, chats)


def _companions(file: ExportFile) -> list[PurePosixPath]:
    return [file.path.parent.parent / name for name in _CHANNEL_LISTS + _USER_LISTS + _OTHER_FILES]


FORMAT = Format("Slack", recognises, read, _companions)
