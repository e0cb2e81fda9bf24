"""Senders, contact cards and the owner's names."""

import json
from collections.abc import Collection
from dataclasses import dataclass

from iremember_cli.store import settings
from iremember_cli.store.cipher import Connection

OWNER_CORRECTED = "owner corrected"  # stands for the reader of a memory that was gated for the wrong owner
_IDS = "(SELECT value FROM json_each(?))"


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

    @property
    def handle(self) -> str | None:
        return self.platform_id or self.phone or self.email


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


def unmark_owner(db: Connection, account_id: int) -> None:
    """Their chats must be read again: the gate let through what they said of themselves."""
    db.execute("UPDATE accounts SET is_owner = 0 WHERE id = ?", (account_id,))
    theirs = "(SELECT thread_id FROM messages WHERE account_id = ?1)"
    db.execute(f"UPDATE memories SET reader = ?2 WHERE thread_id IN {theirs}", (account_id, OWNER_CORRECTED))
    db.execute(
        "UPDATE threads SET partner_id = (SELECT coalesce(same_as, id) FROM accounts WHERE id = ?1) "
        f"WHERE kind = 'direct' AND partner_id IS NULL AND id IN {theirs}",
        (account_id,),
    )
    settings.put(db, settings.OWNER_CORRECTED, 1)
    settings.put(db, settings.RESOLVE_NEEDED, 1)


def chats_of(db: Connection, account_ids: Collection[int]) -> set[tuple[int, int]]:
    """Thread and source of what they wrote, or were written in private."""
    ids = json.dumps(list(account_ids))
    rows = db.execute(
        f"SELECT thread_id, source_id FROM messages WHERE account_id IN {_IDS} UNION "
        f"SELECT thread_id, source_id FROM threads t JOIN messages ON thread_id = t.id WHERE partner_id IN {_IDS}",
        (ids, ids),
    )
    return set(map(tuple, rows))


def move_messages(db: Connection, from_id: int, to_id: int, thread_ids: Collection[int]) -> None:
    """Give what one account wrote in these threads to another."""
    values = (to_id, from_id, json.dumps(list(thread_ids)))
    for table in ("messages", "memories"):
        db.execute(f"UPDATE {table} SET account_id = ? WHERE account_id = ? AND thread_id IN {_IDS}", values)
    in_threads = f"(SELECT id FROM messages WHERE thread_id IN {_IDS})"
    db.execute(
        f"UPDATE OR REPLACE reactions SET account_id = ? WHERE account_id = ? AND message_id IN {in_threads}", values
    )
    db.execute(f"UPDATE threads SET partner_id = ? WHERE partner_id = ? AND id IN {_IDS}", values)
    db.execute(f"INSERT OR IGNORE INTO pending SELECT id FROM memories WHERE thread_id IN {_IDS}", values[2:])


def owner_names(db: Connection) -> list[str]:
    return list(json.loads(settings.get(db, settings.OWNER_NAMES) or "[]"))


def set_owner_names(db: Connection, names: list[str]) -> None:
    if (distinct := list(dict.fromkeys(names))) != owner_names(db):
        settings.put(db, settings.OWNER_NAMES, json.dumps(distinct, ensure_ascii=False))
        settings.put(db, settings.RESOLVE_NEEDED, 1)


def add_contact(
    db: Connection, source_id: int, name: str, *lists: tuple[str, ...], birthday: str | None = None
) -> None:
    """`lists` are the nicknames, phones and e-mail addresses. A card that is already there only takes the birthday."""
    card = (name, *(json.dumps(sorted(values), ensure_ascii=False) for values in lists))
    columns = "name, nicknames, phones, emails"
    same_card = f"FROM contacts WHERE ({columns}) = (?, ?, ?, ?)"
    if not db.execute(f"SELECT 1 {same_card}", card).fetchone():
        db.execute(f"INSERT INTO contacts (source_id, {columns}) VALUES (?, ?, ?, ?, ?)", (source_id, *card))
        settings.put(db, settings.RESOLVE_NEEDED, 1)
    if birthday:
        db.execute(f"INSERT OR REPLACE INTO card_birthdays SELECT id, ? {same_card}", (birthday, *card))


def sources_of_cards(db: Connection, name: str) -> list[tuple[int, str]]:
    """Id and name of the sources that brought a card of this name."""
    query = "SELECT s.id, s.name FROM contacts c JOIN sources s ON s.id = c.source_id WHERE c.name = ?"
    return [tuple(row) for row in db.execute(query, (name,))]


def names_of_others(db: Connection) -> list[str]:
    rows = db.execute(
        "SELECT name FROM accounts WHERE NOT is_owner UNION SELECT name FROM contacts "
        "UNION SELECT value FROM contacts, json_each(nicknames)"
    )
    return [name for (name,) in rows]
