"""The accounts of one ingest. Invariant: an account is written only along with something it sent or received."""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import replace

from iremember_cli.ingest.keys import account_key, stem
from iremember_cli.sources.records import Sender
from iremember_cli.store import accounts
from iremember_cli.store.accounts import Account
from iremember_cli.store.cipher import Connection


class Roster:
    def __init__(self, db: Connection, owner_keys: Collection[str], storable: Callable[[str], str]) -> None:
        """`storable` gives what may be stored of someone else's name."""
        self._db, self._storable = db, storable
        self._owner_keys = set(owner_keys)
        self._keys: dict[tuple[str, Sender], str] = {}
        self._renamed: dict[str, Account] = {}
        self._by_key: dict[str, Account] = {}
        self._by_handle: dict[tuple[str, str], Account] = {}
        self._by_stem: dict[str, list[Account]] = defaultdict(list)
        self.by_id: dict[int, Account] = {}
        for account in accounts.all_accounts(db):
            self._remember(account)

    def key(self, app: str, sender: Sender) -> str:
        return self._keys.get((app, sender)) or self._keys.setdefault((app, sender), account_key(app, sender))

    def find(self, app: str, sender: Sender) -> Account | None:
        """The sender's own account or, under a new name, their earlier one."""
        key = self.key(app, sender)
        handle = "" if sender.namesake else sender.handle or ""
        return self._by_key.get(key) or self._renamed.get(key) or self._by_handle.get((app, handle))

    def labelled(self, app: str, sender: Sender) -> list[Account]:
        """The accounts of everyone whom the app shows like this sender."""
        return self._by_stem[stem(self.key(app, sender))]

    def may_be(self, app: str, sender: Sender, account_id: int) -> bool:
        """Whether the account is the sender's, under this or an earlier name, or a namesake's."""
        account, found = self.by_id[account_id], self.find(app, sender)
        if account.is_owner and account.app == app and self.is_owner(app, sender):
            return True
        return any(it and it.root == account.root for it in (found, *self.labelled(app, sender)))

    def is_owner(self, app: str, sender: Sender) -> bool:
        account = self.find(app, sender)
        return self.key(app, sender) in self._owner_keys or bool(account and account.is_owner)

    def rename(self, app: str, sender: Sender, earlier: Account) -> None:
        self._renamed[self.key(app, sender)] = earlier

    def enrol(self, app: str, sender: Sender) -> Account:
        key = self.key(app, sender)
        if key not in self._by_key:
            earlier = self.find(app, sender)
            name = sender.name if self.is_owner(app, sender) else self._storable(sender.name)
            details = (name, sender.platform_id, sender.phone, sender.email)
            account = Account(0, key, app, *details, self.is_owner(app, sender), earlier.root if earlier else None)
            self._remember(replace(account, id=accounts.add_account(self._db, account)))
        return self._by_key[key]

    def _remember(self, account: Account) -> None:
        self._by_key[account.key] = self.by_id[account.id] = account
        self._by_stem[stem(account.key)].append(account)
        if account.handle:
            self._by_handle.setdefault((account.app, account.handle), account)
