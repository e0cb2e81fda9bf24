"""Keys of accounts and threads. Invariant: neither depends on a path.

A key may end in a suffix that tells namesakes apart ("-2"), or two groups with the same members (":" and the title's
hash). What comes before the suffix is the key that format 1 gave them all.
"""

import hashlib
import json

from iremember_cli.ingest.survey import ChatSurvey
from iremember_cli.sources.records import Sender
from iremember_cli.text import fold

PLAIN_APP = "plain"  # the user's own tables, in which a name is one person and a file's name says nothing
_DIGITS = 20


def account_key(app: str, sender: Sender) -> str:
    return _key(app, sender.platform_id, sender.phone, sender.email, fold(sender.name)) + sender.namesake


def stem(key: str) -> str:
    return key[:_DIGITS]


def suffix(key: str) -> str:
    return key[_DIGITS:]


def party_key(surveyed: ChatSurvey) -> str:
    """The same for every chat between these senders, unless the export gives the chat an id."""
    chat = surveyed.chat
    if chat.id or chat.kind == "journal":
        return _key(chat.app, chat.id)
    party = {stem(account_key(chat.app, sender)) for sender in surveyed.party}
    return _key(chat.app, chat.kind == "group", *sorted(party))


def chat_key(surveyed: ChatSurvey) -> str:
    return party_key(surveyed) + (f":{title_hash(surveyed)}" if _is_known_by_title(surveyed) else "")


def title_hash(surveyed: ChatSurvey) -> str:
    return _key(fold(surveyed.chat.title))[:8]


def is_titled(thread_key: str) -> bool:
    return suffix(thread_key).startswith(":")


def exclusion_key(surveyed: ChatSurvey) -> str:
    """Journals without ids share a thread, yet are excluded one at a time. A renamed group keeps its opening."""
    chat = surveyed.chat
    if chat.kind == "journal" and not chat.id:
        return _key(chat.app, chat.title)
    return party_key(surveyed) + (f":{_key(surveyed.opening)[:8]}" if _is_known_by_title(surveyed) else "")


def _is_known_by_title(surveyed: ChatSurvey) -> bool:
    chat = surveyed.chat
    return not chat.id and chat.kind in ("group", "unknown") and chat.app != PLAIN_APP


def _key(*parts: object) -> str:
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=_DIGITS // 2).hexdigest()
