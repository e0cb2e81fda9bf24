"""The accounts of one ingest. Invariant: an account is written only along with something it sent or received."""

from collections.abc import Collection
from dataclasses import replace

from iremember_cli.ingest.keys import account_key
from iremember_cli.sources.records import Sender
from iremember_cli.store import accounts
from iremember_cli.store.accounts import Account
from iremember_cli.store.cipher import Connection


class Roster:
    def __init__(self, db: Connection, owner_keys: Collection[str]) -> None:
        self._db = db
        self._owner_keys = set(owner_keys)
        self._keys: dict[tuple[str, Sender], str] = {}
        self._renamed: dict[str, Account] = {}
        self._by_key: dict[str, Account] = {}
        self._by_handle: dict[tuple[str, str], Account] = {}
        self.by_id: dict[int, Account] = {}
        for account in accounts.all_accounts(db):
            if account.key in owner_keys and not account.is_owner:
                accounts.mark_owner(db, account.id)
                account = replace(account, is_owner=True)
            self._remember(account)

    def key(self, app: str, sender: Sender) -> str:
        return self._keys.get((app, sender)) or self._keys.setdefault((app, sender), account_key(app, sender))

    def find(self, app: str, sender: Sender) -> Account | None:
        """The sender's own account or, under a new name, their earlier one."""
        key = self.key(app, sender)
        handle = sender.platform_id or sender.phone or sender.email or ""
        return self._by_key.get(key) or self._renamed.get(key) or self._by_handle.get((app, handle))

    def is_owner(self, app: str, sender: Sender) -> bool:
        account = self.find(app, sender)
        return self.key(app, sender) in self._owner_keys or bool(account and account.is_owner)

    def rename(self, app: str, sender: Sender, earlier: Account) -> None:
        self._renamed[self.key(app, sender)] = earlier

    def enrol(self, app: str, sender: Sender) -> Account:
        key = self.key(app, sender)
        if key not in self._by_key:
            earlier = self.find(app, sender)
            details = (sender.name, sender.platform_id, sender.phone, sender.email)
            account = Account(0, key, app, *details, self.is_owner(app, sender), earlier.root if earlier else None)
            self._remember(replace(account, id=accounts.add_account(self._db, account)))
        return self._by_key[key]

    def _remember(self, account: Account) -> None:
        self._by_key[account.key] = self.by_id[account.id] = account
        if handle := account.platform_id or account.phone or account.email:
            self._by_handle.setdefault((account.app, handle), account)
