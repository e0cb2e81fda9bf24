"""What an agent may see. Invariant: what is left out is left out before any answer is worked out, not cut from it."""

from iremember_cli.blocklist import Blocklist
from iremember_cli.forget.person import of_people
from iremember_cli.forget.traces import find_traces
from iremember_cli.store import hidden_rows, people
from iremember_cli.store.cipher import Connection


def leave_out(db: Connection, *, sensitive: bool, muted: bool) -> None:
    """From here on, this connection lacks the owner's sensitive memories, and all that forgetting the muted would."""
    theirs = of_people(db, [person.id for person in people.everyone(db) if muted and person.muted])
    memories = theirs.memory_ids | theirs.doubtful_ids | (hidden_rows.own_sensitive(db) if sensitive else set())
    if not memories and not theirs.people:
        return
    names = Blocklist(db).of_names(theirs.all_names)
    hidden_rows.hide(
        db,
        {"memories": memories, "people": theirs.people, "accounts": theirs.account_ids, "messages": theirs.message_ids},
        telling=lambda label: bool(names and find_traces(names, label, {}, is_label=True)),
    )
