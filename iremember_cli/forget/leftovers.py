"""What an earlier release's forget missed, found again through its block."""

from iremember_cli.blocklist import Blocklist
from iremember_cli.forget import person
from iremember_cli.forget.erase import forget
from iremember_cli.forget.labels import is_name_of_forgotten
from iremember_cli.forget.traces import unjudged_traces
from iremember_cli.store import accounts, blocks, selections
from iremember_cli.store.cipher import Connection
from iremember_cli.text import word_parts


def forget_leftovers(db: Connection) -> int:
    """Return how many memories went. A lone name is left: it may be one that the user chose to keep."""
    if all(block.kind != "person" for block in blocks.all_blocks(db)):
        return 0
    blocklist = Blocklist(db)
    senders = [
        account.id
        for account in accounts.all_accounts(db)
        if not account.is_owner
        and (_is_run_together(blocklist, account.name) or blocklist.has_phone(account.phone or ""))
    ]
    people = selections.people_of_accounts(db, senders)
    scope = person.of_people(db, sorted(people))
    for id_, text in selections.all_texts(db):
        if any(trace.sure for trace in unjudged_traces(blocklist, text, {})):
            scope.memory_ids.add(id_)
    if scope:
        forget(db, scope)
    return len(scope.memory_ids)


def _is_run_together(blocklist: Blocklist, label: str) -> bool:
    """A label with the name spelt out was in plain sight at the time, so it is a namesake's."""
    return " " not in label and len(list(word_parts(label))) > 1 and is_name_of_forgotten(blocklist, label)
