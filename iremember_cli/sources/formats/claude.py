"""Claude's conversations.json. Only the user's own turns are read, without the documents attached to them."""

from collections.abc import Iterator

from iremember_cli.sources.dates import moment
from iremember_cli.sources.files import ExportFile
from iremember_cli.sources.formats import Format, Glimpse
from iremember_cli.sources.jsonstream import Fields, elements, fields, items, string
from iremember_cli.sources.records import OWNER, Chat, Message, Record, Skipped
from iremember_cli.sources.senders import clean_name

_OTHER_FILES = ("users.json", "projects.json", "memories.json")


def recognises(start: Glimpse) -> bool:
    return start.has("item.chat_messages", "chat_messages")


def read(file: ExportFile) -> Iterator[Record]:
    for number, value in items(file, "item" if Glimpse(file).has("item") else ""):
        conversation, place = fields(value), f"conversation {number}"
        if not conversation:
            yield Skipped(file.label, place, "it is not a JSON object")
        chat_id = string(conversation.get("uuid")) or None
        title = clean_name(string(conversation.get("name"))) or "Untitled"
        chat = Chat("claude", title, "notes", chat_id, stable_ids=bool(chat_id))
        at = moment(conversation.get("created_at"))
        for turn in map(fields, elements(conversation.get("chat_messages"))):
            at = moment(turn.get("created_at")) or at  # an undated turn follows the one before it
            if turn.get("sender") == "human" and (text := _typed(turn)):
                if at:
                    yield Message(chat, OWNER, at, text, file.label, place, string(turn.get("uuid")) or None)
                else:
                    yield Skipped(file.label, place, "its date is missing or unreadable")


def _typed(turn: Fields) -> str:
    blocks = (
        string(block.get("text")) for block in map(fields, elements(turn.get("content"))) if block.get("type") == "text"
    )
    return "\n".join(filter(None, blocks)) or string(turn.get("text"))


FORMAT = Format("Claude", recognises, read, lambda file: file.neighbours(*_OTHER_FILES))
