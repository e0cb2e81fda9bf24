"""Signal Desktop's own export, main.jsonl: the account, recipients and chats, then one line a message."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field

from iremember_cli.sources.dates import instant
from iremember_cli.sources.files import ExportFile
from iremember_cli.sources.formats import Format, Glimpse
from iremember_cli.sources.jsonstream import Fields, elements, fields, json_lines, nested, string
from iremember_cli.sources.reactions import warmth
from iremember_cli.sources.records import OWNER, Chat, Message, Reaction, Record, Sender, Skipped
from iremember_cli.sources.senders import clean_name, sender

_MENTION = "\ufffc"
_NAMES = (
    ("nickname.given", "nickname.family"),
    ("systemGivenName", "systemFamilyName"),
    ("profileGivenName", "profileFamilyName"),
    ("givenName", "familyName"),
)


@dataclass
class _Directory:
    people: dict[str, Sender] = field(default_factory=dict)  # by recipient id
    chats: dict[str, Chat | None] = field(default_factory=dict)  # by chat id; None for Signal's own announcements


def recognises(start: Glimpse) -> bool:
    return start.has("backupTimeMs", "chatItem.chatId") or (start.has("recipient.id") and start.has("chat.recipientId"))


def read(file: ExportFile) -> Iterator[Record]:
    directory = _directory(file)
    names = {person.platform_id: person.name for person in directory.people.values() if person.platform_id}
    for number, value in json_lines(file):
        item, place = fields(nested(value, "chatItem")), f"line {number}"
        content = fields(item.get("standardMessage") or nested(item, "directStoryReplyMessage.textReply"))
        text, mentioned = _text(fields(content.get("text")), names)
        chat_id, writer = string(item.get("chatId")), directory.people.get(string(item.get("authorId")))
        if not isinstance(value, dict):
            yield Skipped(file.label, place, "it is not a JSON object")
        elif not text or (chat_id in directory.chats and not directory.chats[chat_id]):
            continue
        elif not (writer and (chat := directory.chats.get(chat_id))):
            yield Skipped(file.label, place, "its sender or its chat is not listed in the file")
        elif at := instant(item.get("dateSent")):
            given = tuple(
                Reaction(person, warmth(string(one.get("emoji"))), instant(one.get("sentTimestamp")))
                for one in map(fields, elements(content.get("reactions")))
                if (person := directory.people.get(string(one.get("authorId"))))
            )
            yield Message(chat, writer, at, text, file.label, place, None, mentioned, given)
        else:
            yield Skipped(file.label, place, "its date is missing or unreadable")


def _text(written: Fields, names: dict[str, str]) -> tuple[str, tuple[str, ...]]:
    text = string(written.get("body"))
    ranges = [fields(it) for it in elements(written.get("bodyRanges")) if "mentionAci" in fields(it)]
    ranges.sort(key=lambda it: string(it.get("start")).zfill(9))
    mentioned = [names.get(string(it["mentionAci"]), "") for it in ranges]
    for name in mentioned:
        text = text.replace(_MENTION, f"@{name or 'someone'}", 1)
    return text.replace(_MENTION, "").strip(), tuple(filter(None, mentioned))


def _directory(file: ExportFile) -> _Directory:
    owner = OWNER
    recipients: dict[str, Fields] = {}
    chats: dict[str, str] = {}
    for _, value in json_lines(file):
        if name := _name(fields(nested(value, "account"))):
            owner = sender(name, is_owner=True)
        elif recipient := fields(nested(value, "recipient")):
            recipients[string(recipient.get("id"))] = recipient
        elif chat := fields(nested(value, "chat")):
            chats[string(chat.get("id"))] = string(chat.get("recipientId"))
    people = {id_: _contact(id_, fields(it["contact"])) for id_, it in recipients.items() if "contact" in it}
    people |= {id_: owner for id_, recipient in recipients.items() if "self" in recipient}
    return _Directory(
        people, {id_: _chat(recipients[to], people.get(to)) for id_, to in chats.items() if to in recipients}
    )


def _name(person: Fields) -> str:
    names = (clean_name(" ".join(string(nested(person, key)) for key in keys)) for keys in _NAMES)
    return next(filter(None, names), "")


def _contact(recipient_id: str, contact: Fields) -> Sender:
    number = string(contact.get("e164")).lstrip("+")
    phone = f"+{number}" if number else ""
    name = _name(contact) or phone or string(contact.get("username")) or f"Signal user {recipient_id}"
    return sender(name, string(contact.get("aci")) or None, handle=phone)


def _chat(recipient: Fields, person: Sender | None) -> Chat | None:
    """The ids of recipients and chats are numbered anew in each export, so they identify nothing."""
    if person and person.is_owner:
        return Chat("signal", "Note to Self", "notes", "self")
    if person:
        return Chat("signal", person.name, "direct", person.platform_id or person.phone, (person,))
    if "group" not in recipient:
        return None
    key = string(nested(recipient, "group.masterKey"))  # a secret: only its hash may be kept
    title = clean_name(string(nested(recipient, "group.snapshot.title.title"))) or "Signal group"
    return Chat("signal", title, "group", hashlib.sha256(key.encode()).hexdigest()[:20] if key else None)


FORMAT = Format("Signal", recognises, read, lambda file: file.neighbours("metadata.json", "files"))
