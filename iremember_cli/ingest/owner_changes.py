"""The owner as the store has them: what it knows, and writing down a change."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import partial

from iremember_cli.clock import stamp
from iremember_cli.ingest.keys import account_key
from iremember_cli.ingest.known_chats import WIDEST_SHIFT
from iremember_cli.ingest.owner import Owner
from iremember_cli.ingest.owner_claims import Stored, same_label
from iremember_cli.sources.records import Message
from iremember_cli.store import accounts, messages
from iremember_cli.store.cipher import Connection
from iremember_cli.text import squeeze

_TELLING_CHARACTERS = 30


def stored_owner(db: Connection, incoming: Callable[[], Iterable[Message]] = tuple) -> Stored:
    known = accounts.all_accounts(db)
    owner_ids = {account.id for account in known if account.is_owner}

    def wrote_as_owner(keys: Collection[str]) -> bool | None:
        characters: Counter[bool] = Counter()
        for message in incoming():
            if message.at and account_key(message.chat.app, message.sender) in keys:
                span = stamp(message.at - WIDEST_SHIFT), stamp(message.at + WIDEST_SHIFT)
                for is_owners in {id_ in owner_ids for _, _, id_ in messages.echoes(db, squeeze(message.text), *span)}:
                    characters[is_owners] += len(message.text)
        lead = characters[True] - characters[False]
        return lead > 0 if abs(lead) >= max(_TELLING_CHARACTERS, characters.total() / 2) else None

    return Stored(accounts.owner_names(db), known, partial(accounts.chats_of, db), wrote_as_owner)


def save_owner(db: Connection, owner: Owner) -> bool:
    """True if a stored sender has turned out to be the owner."""
    known = accounts.all_accounts(db)
    found = [account for account in known if account.key in owner.account_keys and not account.is_owner]
    for account in found:
        accounts.mark_owner(db, account.id)
    for account in known:
        if account.key in owner.mistaken:
            accounts.unmark_owner(db, account.id)
    borne = [account.name for account in known if account.key in owner.account_keys]
    wrong = [name for name in owner.mistaken.values() if name not in borne]
    kept = [name for name in accounts.owner_names(db) if not any(same_label(name, it) for it in wrong)]
    accounts.set_owner_names(db, kept + owner.names)
    return bool(found)
