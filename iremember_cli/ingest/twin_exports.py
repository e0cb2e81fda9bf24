"""One chat in two formats, of which only one gives the ids of the chat and its senders: Telegram's JSON and HTML.

Both give the messages' ids, and a message with the same id, text and time is the same message.
"""

from collections import Counter
from collections.abc import Sequence

from iremember_cli.clock import stamp
from iremember_cli.ingest.drafts import Draft
from iremember_cli.ingest.known_chats import WIDEST_SHIFT
from iremember_cli.ingest.roster import Roster
from iremember_cli.store import messages, threads
from iremember_cli.store.cipher import Connection


def twin_thread(db: Connection, roster: Roster, drafts: Sequence[Draft], key: str) -> int | None:
    """The thread that holds some of these messages. If they bring the chat's id, it becomes the thread's key."""
    found = []
    for draft in drafts:
        message = draft.message
        if message.id and draft.moment:
            span = stamp(draft.moment - WIDEST_SHIFT), stamp(draft.moment + WIDEST_SHIFT)
            for thread_id, account_id in messages.twins(db, message.chat.app, message.id, draft.squeezed, *span):
                # Two chats that both have ids are two chats.
                if not (message.chat.id and roster.by_id[account_id].handle):
                    found.append((thread_id, message, account_id))
    if not found:
        return None
    [(thread_id, _)] = Counter(thread_id for thread_id, _, _ in found).most_common(1)
    for _, message, account_id in (it for it in found if it[0] == thread_id):
        if not roster.find(message.chat.app, message.sender):
            roster.rename(message.chat.app, message.sender, roster.by_id[account_id])
    if drafts[0].message.chat.id:
        threads.set_key(db, thread_id, key)
    return thread_id
