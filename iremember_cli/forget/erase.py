"""Carrying out a forget: block, delete, derive again, rewrite the file. It cannot be undone."""

from dataclasses import dataclass

from iremember_cli import clock
from iremember_cli.blocklist import UNNAMED, Blocklist
from iremember_cli.derive import derive
from iremember_cli.forget.person import memories_naming, name_pattern
from iremember_cli.forget.scope import Scope
from iremember_cli.people import forgetting
from iremember_cli.store import accounts, blocks, erasure, selections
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
        blocks.add_hashes(db, block_id, _hashes(db, scope, touched))
        forgetting.erase(db, set(scope.people), scope.memory_ids)
        erasure.delete(
            db,
            memory_ids=scope.memory_ids,
            message_ids=[message.id for message in touched if message.texts.keys() <= scope.memory_ids],
            account_ids=scope.account_ids,
            contact_ids=scope.contact_ids,
        )
        names = name_pattern(scope.own_names)
        erasure.blank_labels(db, lambda label: bool(names.search(fold(label))), UNNAMED)
        if phrase := scope.phrase:
            erasure.blank_labels(db, lambda label: phrase in fold(label), UNNAMED)
        if scope.kind == "everything":
            erasure.delete_choices(db)
        derive(db)
        still_named = len(memories_naming(db, scope.all_names))
    erasure.scrub_if_due(db)
    return Forgotten(block_id, still_named)


def _hashes(db: Connection, scope: Scope, touched: list[HeldMessage]) -> set[bytes]:
    blocklist = Blocklist(db)
    hashes = {blocklist.alias_hash(name) for name in scope.own_names}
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
    """A number that a survivor's card holds too, such as a family's landline, blocks nobody."""
    theirs: set[bytes] = set()
    shared: set[bytes] = set()
    for contact_id, (names, phones, emails) in selections.cards(db).items():
        if contact_id not in scope.contact_ids:
            shared |= blocklist.identity_hashes(phones, emails)
            continue
        theirs.add(blocklist.card_hash(names[0], phones))
        if scope.people:
            theirs |= blocklist.identity_hashes(phones, emails)
    for account in accounts.all_accounts(db):
        if account.id in scope.account_ids:
            theirs.add(blocklist.account_hash(account.app, account.platform_id, account.name))
            theirs |= blocklist.identity_hashes([account.phone], [account.email])
    return theirs - shared
