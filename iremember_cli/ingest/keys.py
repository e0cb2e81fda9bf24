"""Keys of accounts and threads. Invariant: neither depends on a path or a file name."""

import hashlib
import json

from iremember_cli.ingest.survey import ChatSurvey
from iremember_cli.sources.records import Sender
from iremember_cli.text import fold


def account_key(app: str, sender: Sender) -> str:
    return _key(app, sender.platform_id, sender.phone, sender.email, fold(sender.name))


def chat_key(surveyed: ChatSurvey) -> str:
    chat = surveyed.chat
    if chat.id or chat.kind == "journal":
        return _key(chat.app, chat.id)
    party = {account_key(chat.app, sender) for sender in (*surveyed.senders, *chat.members)}
    return _key(chat.app, chat.kind == "group", *sorted(party))


def exclusion_key(surveyed: ChatSurvey) -> str:
    """Journals without ids share a thread, yet are excluded one at a time."""
    chat = surveyed.chat
    return _key(chat.app, chat.title) if chat.kind == "journal" and not chat.id else chat_key(surveyed)


def _key(*parts: object) -> str:
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=10).hexdigest()
