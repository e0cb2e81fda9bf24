"""The owner as the store has them: what it knows, and writing down a change."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial

from iremember_cli.clock import stamp
from iremember_cli.ingest.keys import account_key
from iremember_cli.ingest.known_chats import WIDEST_SHIFT
from iremember_cli.ingest.owner import Owner
from iremember_cli.ingest.owner_claims import Stored, same_label
from iremember_cli.ingest.survey import ChatSurvey
from iremember_cli.sources.records import Message
from iremember_cli.store import accounts, messages
from iremember_cli.store.cipher import Connection
from iremember_cli.text import squeeze

_TELLING_CHARACTERS = 30
_ZONE_MINUTES = 15


def stored_owner(db: Connection, incoming: Callable[[], Iterable[Message]] = tuple) -> Stored:
    """`incoming` is read only where names leave a doubt that stored copies of its messages can settle."""
    known = accounts.all_accounts(db)
    owner_ids = {account.id for account in known if account.is_owner}

    def copies(message: Message) -> set[bool]:
        """For each stored copy of the message, whether it is the owner's."""
        if not message.at:
            return set()
        span = stamp(message.at - WIDEST_SHIFT), stamp(message.at + WIDEST_SHIFT)
        echoes = messages.echoes(db, squeeze(message.text), *span)
        return {id_ in owner_ids for _, at, id_ in echoes if (int(at[14:16]) - message.at.minute) % _ZONE_MINUTES == 0}

    def wrote_as_owner(keys: Collection[str]) -> bool | None:
        characters: Counter[bool] = Counter()
        for message in incoming():
            if account_key(message.chat.app, message.sender) in keys:
                characters.update(dict.fromkeys(copies(message), len(message.text)))
        lead = characters[True] - characters[False]
        return lead > 0 if abs(lead) >= max(_TELLING_CHARACTERS, characters.total() / 2) else None

    def turned_round(chats: Sequence[ChatSurvey]) -> ChatSurvey | None:
        keys, apps = {account.key for account in known}, {account.app for account in known}
        with_strangers = {
            chat.chat: chat
            for chat in chats
            if chat.chat.app in apps and any(account_key(chat.chat.app, it) not in keys for it in chat.senders)
        }
        lengths = defaultdict(list)
        for message in incoming() if with_strangers else ():
            if message.chat in with_strangers and copies(message) == {not message.sender.is_owner}:
                lengths[message.chat, message.sender.is_owner].append(len(message.text))

        def is_telling(side: list[int]) -> bool:
            return len(side) > 1 and sum(side) >= _TELLING_CHARACTERS

        turned = (
            it for it in with_strangers.values() if all(is_telling(lengths[it.chat, own]) for own in (True, False))
        )
        return next(turned, None)

    return Stored(accounts.owner_names(db), known, partial(accounts.chats_of, db), wrote_as_owner, turned_round)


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
