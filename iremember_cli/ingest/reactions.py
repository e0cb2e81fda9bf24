"""Storing the reactions to a chat's messages, new or already stored.

Invariant: a reaction opens no account, so it brings in neither a stranger nor someone who was forgotten.
"""

from collections.abc import Iterable

from iremember_cli.clock import stamp
from iremember_cli.ingest.drafts import Draft
from iremember_cli.ingest.filing import Filing
from iremember_cli.ingest.roster import Roster
from iremember_cli.store import reactions
from iremember_cli.store.cipher import Connection


def save_reactions(db: Connection, roster: Roster, filing: Filing, drafts: Iterable[Draft]) -> None:
    rows = []
    for draft in drafts:
        message_id = draft.message_id or (draft.stored.id if draft.stored else None)
        # Of several by one person, the warmest is written last.
        for reaction in sorted(draft.message.reactions, key=lambda reaction: reaction.warmth):
            sender = filing.namesakes.get(reaction.sender, reaction.sender)
            account = roster.find(draft.message.chat.app, sender)
            if message_id and account and sender != draft.message.sender and sender not in filing.forgotten:
                rows.append((message_id, account.id, reaction.warmth, stamp(reaction.at) if reaction.at else None))
    reactions.add(db, rows)
