"""Recognising journal entries, undated notes and messages with ids. One that comes back edited replaces the old."""

from collections import defaultdict
from collections.abc import Sequence

from rapidfuzz import fuzz

from iremember_cli.ingest.drafts import Draft
from iremember_cli.store import messages
from iremember_cli.store.cipher import Connection
from iremember_cli.store.messages import StoredMessage

_SAME_ENTRY = 85
_QUOTABLE_LENGTH = 20
_MOST_COMPARED = 20  # entries of one date; keeps the comparison linear


def match_by_id(db: Connection, drafts: Sequence[Draft], thread_id: int) -> None:
    ids = [draft.message.id for draft in drafts if draft.message.id]
    stored = {message.external_id: message for message in messages.with_external_ids(db, thread_id, ids)}
    for draft in drafts:
        if found := stored.get(draft.message.id):
            draft.stored, draft.edited = found, not found.holds(draft.squeezed)


def match_entries(db: Connection, drafts: Sequence[Draft], thread_id: int, *, editable: bool) -> None:
    dated = [draft.at for draft in drafts if draft.at]
    stored = messages.between(db, thread_id, dated[0], dated[-1]) if dated else []
    stored += messages.undated(db, thread_id, drafts[0].message.file, [len(draft.squeezed) for draft in drafts])
    free: dict[str | None, list[StoredMessage]] = defaultdict(list)
    for message in stored:
        free[message.at].append(message)
    for draft in drafts:
        # An undated note may come back with a date.
        if found := next((message for message in free[draft.at] + free[None] if message.holds(draft.squeezed)), None):
            free[found.at].remove(found)
            draft.stored, draft.edited = found, found.at != draft.at
    if editable and any(free[draft.at] for draft in drafts if not draft.stored):
        _match_edits(db, drafts, thread_id, free)


def _match_edits(
    db: Connection, drafts: Sequence[Draft], thread_id: int, free: dict[str | None, list[StoredMessage]]
) -> None:
    """Two journals may share a date, so an entry is replaced only by its likeness or from its own journal."""
    file = drafts[0].message.file
    same_journal = {draft.stored.source for draft in drafts if draft.stored}
    if messages.times_from_source(db, thread_id, file) <= {draft.at for draft in drafts}:
        same_journal.add(file)
    for needs_likeness in (True, False):
        for draft in drafts:
            if draft.stored:
                continue
            candidates = [message for message in free[draft.at] if draft.at or message.source == file][:_MOST_COMPARED]
            fitting = (
                message
                for message in candidates
                if (
                    _alike(messages.stored_text(db, message.id), draft.text)
                    if needs_likeness
                    else message.source in same_journal
                )
            )
            if found := next(fitting, None):
                free[draft.at].remove(found)
                draft.stored, draft.edited = found, True


def _alike(old: str, new: str) -> bool:
    long_enough = min(len(old), len(new)) >= _QUOTABLE_LENGTH
    # token_set_ratio is high when one text only adds to the other.
    return bool((fuzz.token_set_ratio if long_enough else fuzz.ratio)(old, new) >= _SAME_ENTRY)
