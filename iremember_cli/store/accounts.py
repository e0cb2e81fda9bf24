"""Senders, contact cards and the owner's names."""

import json
from dataclasses import dataclass

from iremember_cli.store import settings
from iremember_cli.store.cipher import Connection


@dataclass(frozen=True, slots=True)
class Account:
    id: int
    key: str
    app: str
    name: str
    platform_id: str | None
    phone: str | None
    email: str | None
    is_owner: int
    same_as: int | None

    @property
    def root(self) -> int:
        return self.same_as or self.id


def all_accounts(db: Connection) -> list[Account]:
    rows = db.execute("SELECT id, key, app, name, platform_id, phone, email, is_owner, same_as FROM accounts")
    return [Account(*row) for row in rows]


def add_account(db: Connection, account: Account) -> int:
    """Store all of the account but its id, and return the id it is given."""
    a = account
    settings.put(db, settings.RESOLVE_NEEDED, 1)
    return int(
        db.execute(
            "INSERT INTO accounts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
            (a.key, a.app, a.name, a.platform_id, a.phone, a.email, a.is_owner, a.same_as),
        ).fetchone()[0]
    )


def mark_owner(db: Connection, account_id: int) -> None:
    db.execute("UPDATE accounts SET is_owner = 1 WHERE id = ?", (account_id,))
    db.execute("UPDATE threads SET partner_id = NULL WHERE partner_id = ?", (account_id,))
    # "My sister" in their messages now means the owner's.
    db.execute("INSERT OR IGNORE INTO pending SELECT id FROM memories WHERE account_id = ?", (account_id,))
    settings.put(db, settings.RESOLVE_NEEDED, 1)


def owner_names(db: Connection) -> list[str]:
    return list(json.loads(settings.get(db, settings.OWNER_NAMES) or "[]"))


def add_owner_names(db: Connection, names: list[str]) -> None:
    known = owner_names(db)
    if (merged := list(dict.fromkeys(known + names))) != known:
        settings.put(db, settings.OWNER_NAMES, json.dumps(merged, ensure_ascii=False))
        settings.put(db, settings.RESOLVE_NEEDED, 1)


def add_contact(db: Connection, source_id: int, name: str, *lists: tuple[str, ...]) -> bool:
    """`lists` are the nicknames, phones and e-mail addresses. False if the very same card is already there."""
    card = (name, *(json.dumps(sorted(values), ensure_ascii=False) for values in lists))
    if db.execute("SELECT 1 FROM contacts WHERE (name, nicknames, phones, emails) = (?, ?, ?, ?)", card).fetchone():
        return False
    db.execute(
        "INSERT INTO contacts (source_id, name, nicknames, phones, emails) VALUES (?, ?, ?, ?, ?)", (source_id, *card)
    )
    settings.put(db, settings.RESOLVE_NEEDED, 1)
    return True


def names_of_others(db: Connection) -> list[str]:
    rows = db.execute(
        "SELECT name FROM accounts WHERE NOT is_owner UNION SELECT name FROM contacts "
        "UNION SELECT value FROM contacts, json_each(nicknames)"
    )
    return [name for (name,) in rows]
