"""ChatGPT's conversations.json. Only the user's own turns are read, on the branch that they kept."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from iremember_cli.sources.dates import instant, moment
from iremember_cli.sources.files import ExportFile
from iremember_cli.sources.formats import Format, Glimpse
from iremember_cli.sources.jsonstream import Fields, elements, fields, items, string
from iremember_cli.sources.records import OWNER, Chat, Message, Record, Skipped
from iremember_cli.sources.senders import clean_name

_OTHER_FILES = (
    "chat.html",
    "user.json",
    "user_settings.json",
    "export_manifest.json",
    "message_feedback.json",
    "shared_conversations.json",
    "model_comparisons.json",
)


def recognises(start: Glimpse) -> bool:
    return start.has("item.mapping", "mapping") and any(
        path.endswith((".parent", ".message", "current_node")) for path in start.shape
    )


def read(file: ExportFile) -> Iterator[Record]:
    for number, value in items(file, "item" if Glimpse(file).has("item") else ""):
        conversation, place = fields(value), f"conversation {number}"
        if not isinstance(conversation.get("mapping"), dict):
            yield Skipped(file.label, place, "it has no messages")
            continue
        chat_id = string(conversation.get("id") or conversation.get("conversation_id")) or None
        title = clean_name(string(conversation.get("title"))) or "Untitled"
        chat = Chat("chatgpt", title, "notes", chat_id, stable_ids=bool(chat_id))
        at = moment(conversation.get("create_time"))
        for node_id, message in _kept_branch(conversation):
            at = moment(message.get("create_time")) or at  # an undated turn follows the one before it
            if text := _typed(message):
                if at:
                    yield Message(chat, OWNER, at, text, file.label, place, string(message.get("id")) or node_id)
                else:
                    yield Skipped(file.label, place, "its date is missing or unreadable")


def _kept_branch(conversation: Fields) -> list[tuple[str, Fields]]:
    nodes = {node_id: fields(node) for node_id, node in conversation["mapping"].items()}
    node_id = string(conversation.get("current_node"))
    if node_id not in nodes:
        parents = {string(node.get("parent")) for node in nodes.values()}
        leaves = [leaf for leaf in reversed(nodes) if leaf not in parents]
        node_id = max(leaves or nodes, key=lambda leaf: _written(nodes[leaf]), default="")
    branch = []
    while (node := nodes.pop(node_id, None)) is not None:  # popped, so that a loop ends
        branch.append((node_id, fields(node.get("message"))))
        node_id = string(node.get("parent"))
    return branch[::-1]


def _written(node: Fields) -> float:
    at = instant(fields(node.get("message")).get("create_time"))
    return at.timestamp() if at else 0


def _typed(message: Fields) -> str:
    content = fields(message.get("content"))
    if (
        fields(message.get("author")).get("role") != "user"
        or message.get("recipient") not in ("all", None)
        or fields(message.get("metadata")).get("is_visually_hidden_from_conversation")
        or content.get("content_type") not in ("text", "multimodal_text", None)
    ):
        return ""
    parts = (
        part.get("text") if fields(part).get("content_type") == "audio_transcription" else part
        for part in elements(content.get("parts"))
    )
    return "\n".join(filter(None, map(string, parts)))


def _companions(file: ExportFile) -> list[PurePosixPath]:
    uploads = [name for name in file.export.folders[file.path.parent] if name.startswith(("file-", "file_"))]
    return file.neighbours(*_OTHER_FILES, *uploads)


FORMAT = Format("ChatGPT", recognises, read, _companions)
