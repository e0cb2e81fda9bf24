"""Carrying out a forget: block, delete, derive again, rewrite the file. It cannot be undone."""

from dataclasses import dataclass
from functools import partial

from iremember_cli import clock
from iremember_cli.blocklist import Blocklist
from iremember_cli.derive import derive
from iremember_cli.forget.labels import UNNAMED, name_without_forgotten, title_without_forgotten
from iremember_cli.forget.person import memories_naming
from iremember_cli.forget.scope import Scope
from iremember_cli.people import forgetting
from iremember_cli.store import accounts, blocks, erasure, labels, selections
from iremember_cli.store.cipher import Connection
from iremember_cli.store.database import transaction
from iremember_cli.store.selections import HeldMessage
from iremember_cli.text import fold


@dataclass(frozen=True)
class Forgotten:
    block: int
    still_named: int  # memories that hold one of the names all the same


def forget(db: Connection, scope: Scope) -> Forgotten:
    with transaction(db):
        touched = selections.held_messages(db, scope.message_ids | selections.messages_of(db, scope.memory_ids))
        block_id = blocks.add_block(db, scope.kind, clock.now())
        blocklist = Blocklist(db)
        hashes = _hashes(db, blocklist, scope, touched)
        blocks.add_hashes(db, block_id, hashes)
        forgetting.erase(db, set(scope.people), scope.memory_ids)
        erasure.delete(
            db,
            memory_ids=scope.memory_ids,
            message_ids=[message.id for message in touched if message.texts.keys() <= scope.memory_ids],
            account_ids=scope.account_ids,
            contact_ids=scope.contact_ids,
        )
        _clear_labels(db, scope, blocklist.only(hashes, scope.own_names))
        if scope.kind == "everything":
            erasure.delete_choices(db)
        derive(db)
        still_named = len(memories_naming(db, scope.all_names))
    erasure.scrub_if_due(db)
    return Forgotten(block_id, still_named)


def _hashes(db: Connection, blocklist: Blocklist, scope: Scope, touched: list[HeldMessage]) -> set[bytes]:
    hashes = blocklist.name_hashes(scope.own_names)
    for message in touched:
        texts = [text for memory_id, text in message.texts.items() if memory_id in scope.memory_ids]
        if not texts:
            hashes.add(blocklist.slot_hash(message.account_key, message.at))
            continue
        for text in {*texts, " ".join(texts)}:
            hashes |= blocklist.text_hashes(text, message.at)
        if message.account_id in scope.account_ids:
            hashes |= blocklist.text_hashes(" ".join(texts), message.at, kind="wrote")
    return hashes | _identity_hashes(db, blocklist, scope)


def _identity_hashes(db: Connection, blocklist: Blocklist, scope: Scope) -> set[bytes]:
    hashes = blocklist.address_hashes(scope.phones, scope.emails)
    for contact_id, (names, phones, _) in selections.cards(db).items():
        if contact_id in scope.contact_ids:
            hashes.add(blocklist.card_hash(names[0], phones))
    for account in accounts.all_accounts(db):
        if account.id in scope.account_ids:
            hashes.add(blocklist.account_hash(account.app, account.platform_id, account.name))
            hashes.add(blocklist.sender_hash(account.key))
    return hashes


def _clear_labels(db: Connection, scope: Scope, blocklist: Blocklist) -> None:
    """Chat titles, file names and other people's labels can name a person too."""

    def title(label: str) -> str:
        return (
            UNNAMED if scope.phrase and scope.phrase in fold(label) else title_without_forgotten(blocklist, label, {})
        )

    name = partial(name_without_forgotten, blocklist)
    labels.rewrite_titles(db, title, title)
    labels.rewrite_names(db, name, lambda card: (name(card[0]), [it for it in card[1] if name(it) == it], card[2]))
