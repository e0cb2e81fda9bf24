"""A file whose dates were once read with day and month the wrong way round: 03/04 as 4 March, when it was 3 April.

Invariant: stored dates move only when the file proves its order or the user gives it. A guess follows the store.
"""

from collections import defaultdict
from dataclasses import replace

from iremember_cli.clock import stamp
from iremember_cli.ingest.drafts import Draft
from iremember_cli.ingest.origins import Origins, file_of
from iremember_cli.store import messages, threads
from iremember_cli.store.cipher import Connection
from iremember_cli.store.messages import StoredMessage

_SHARE = 0.6  # of the doubtful dates of the file or of the stored source, whichever has fewer
_DISTINCTIVE = 30  # characters in all, when the file is not known to be that source


def agree_on_dates(db: Connection, origins: Origins, drafts: list[Draft]) -> None:
    """Moves either the stored messages or the drafts, so that they can then be matched as usual."""
    swapped = {draft: stamp(draft.message.swapped_at) for draft in drafts if draft.message.swapped_at}
    if not swapped:
        return
    file = file_of(drafts[0].message)
    own = {origins.known(file), origins.presumed(file)}
    thread_ids = {id_ for draft, at in swapped.items() for id_ in messages.threads_holding(db, draft.squeezed, at)}
    # A message that was partly withheld has no digest to be found by.
    thread_ids.update(id_ for source_id in own if source_id for id_ in threads.fed_by(db, source_id))
    if not (found := _stored_by_source(db, swapped, thread_ids)):
        return
    (source_id, thread_id), pairs = max(found.items(), key=lambda item: len(item[1]))
    is_own = source_id in own
    doubtful = min(len(swapped), messages.count_swappable(db, source_id, thread_id))
    if len(pairs) < _SHARE * doubtful or not (is_own or sum(it.length for it in pairs.values()) >= _DISTINCTIVE):
        return
    if next(iter(swapped)).message.is_order_guessed:
        for draft, at in swapped.items():
            draft.at = at
            draft.message = replace(draft.message, at=draft.message.swapped_at)
        drafts.sort(key=lambda draft: draft.at or "")
    else:
        messages.redate(db, [(draft.at or "", stored.id) for draft, stored in pairs.items()])


def _stored_by_source(
    db: Connection, swapped: dict[Draft, str], thread_ids: set[int]
) -> dict[tuple[int, int], dict[Draft, StoredMessage]]:
    """The drafts that are stored under their other date and not under their own, by source and thread."""
    found: dict[tuple[int, int], dict[Draft, StoredMessage]] = defaultdict(dict)
    times = [*swapped.values(), *(draft.at or "" for draft in swapped)]
    for thread_id in sorted(thread_ids):
        free = defaultdict(list)
        for stored in messages.at_times(db, thread_id, times):
            free[stored.at].append(stored)
        for draft, at in [(draft, at) for draft, at in swapped.items() if not _take(free[draft.at], draft)]:
            if other := _take(free[at], draft):
                found[other.source_id, thread_id][draft] = other
    return found


def _take(candidates: list[StoredMessage], draft: Draft) -> StoredMessage | None:
    found = next((stored for stored in candidates if stored.holds(draft.squeezed)), None)
    if found:
        candidates.remove(found)
    return found
