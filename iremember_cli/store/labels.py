"""The stored text that is no memory: chat titles, file names, and the names of senders and cards."""

import json
from collections.abc import Callable, Sequence
from itertools import chain, count

from iremember_cli.store import settings
from iremember_cli.store.cipher import Connection

Card = tuple[str, Sequence[str], Sequence[str]]  # name, nicknames, phones


def card_labels(db: Connection) -> set[str]:
    rows = db.execute("SELECT name FROM contacts UNION SELECT value FROM contacts, json_each(nicknames)")
    return {label for (label,) in rows}


def rewrite_names(db: Connection, name: Callable[[str], str], card: Callable[[Card], Card]) -> int:
    """Return how many changed. The owner's accounts keep their names."""
    changed = 0
    for id_, label in db.execute("SELECT id, name FROM accounts WHERE NOT is_owner").fetchall():
        if (new := name(label)) != label:
            changed += _update(db, "UPDATE accounts SET name = ? WHERE id = ?", new, id_)
    for id_, label, nicknames, phones in db.execute("SELECT id, name, nicknames, phones FROM contacts").fetchall():
        new, *lists = card((label, json.loads(nicknames), json.loads(phones)))
        row = (new, *(json.dumps(sorted(values), ensure_ascii=False) for values in lists))
        if row != (label, nicknames, phones):
            query = "UPDATE OR REPLACE contacts SET (name, nicknames, phones) = (?, ?, ?) WHERE id = ?"
            changed += _update(db, query, *row, id_)
    if changed:
        settings.put(db, settings.RESOLVE_NEEDED, 1)
    return changed


def rewrite_titles(db: Connection, title: Callable[[str], str], file: Callable[[str], str]) -> int:
    """Return how many changed."""
    changed = 0
    for table, key in (("threads", "id"), ("exclusions", "key")):
        for id_, label in db.execute(f"SELECT {key}, title FROM {table}").fetchall():
            if (new := title(label)) != label:
                changed += _update(db, f"UPDATE {table} SET title = ? WHERE {key} = ?", new, id_)
    sources = db.execute("SELECT id, name FROM sources").fetchall()
    taken = {label for _, label in sources}
    for id_, label in sources:
        if (new := file(label)) != label:
            free = next(it for it in chain([new], (f"{new} ({number})" for number in count(2))) if it not in taken)
            taken.add(free)
            changed += _update(db, "UPDATE sources SET name = ? WHERE id = ?", free, id_)
    return changed


def _update(db: Connection, query: str, *parameters: object) -> int:
    settings.put(db, settings.SCRUB_DUE, 1)
    return db.execute(query, parameters).rowcount
