"""Renaming and muting change how someone is shown and not who anyone is, so they need nobody identified again.

Invariant: the rows end as the next derive would leave them.
"""

from iremember_cli.lang.tokens import folded
from iremember_cli.store import decisions, people_writes
from iremember_cli.store.cipher import Connection
from iremember_cli.store.people import Person


def relabel(db: Connection, person: Person, kind: str, text: str | None) -> bool:
    """Apply a decision to rename, mute or unmute. False if that needs a derive after all."""
    if kind != "rename":
        people_writes.set_muted(db, person.id, muted=kind == "mute")
        return True
    assert text
    if any(folded(it.text or "") == folded(text) for it in decisions.all_decisions(db) if it.text and it.kind != kind):
        return False  # it is, or was, an alias that the user added or removed
    people_writes.rename(db, person, text, folded(text))
    return True
