"""Recognising a chat that has no message ids.

A renamed contact, a new phone or another time zone changes senders, title and stamps, so the chat is recognised by
runs of the same text at the same intervals. Invariant: one stored message accounts for one draft at most.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from iremember_cli.clock import stamp
from iremember_cli.ingest.drafts import Draft
from iremember_cli.ingest.roster import Roster
from iremember_cli.sources.records import Sender
from iremember_cli.store import messages, threads
from iremember_cli.store.cipher import Connection
from iremember_cli.store.messages import StoredMessage

_WIDEST_SHIFT = timedelta(hours=23)  # a whole day would match a daily "good night"
_ZONE_STEP = timedelta(minutes=15)
_RUN_MESSAGES = 2
_RUN_CHARACTERS = 30
_RUN_SHARE = 0.6  # of the messages in the span that both exports cover
_NO_SHIFT = timedelta(0)

Pairs = list[tuple[Draft, StoredMessage]]


@dataclass(frozen=True)
class ChatMatcher:
    db: Connection
    roster: Roster

    def match(self, drafts: Sequence[Draft], thread_id: int | None, sibling_keys: Container[str]) -> int | None:
        """Set `stored` on the drafts already there, and return the chat's thread if it has one."""
        if not drafts:
            return thread_id
        shifts = self._shifts_by_thread(drafts)
        if thread_id:
            pairs = self._run(drafts, thread_id, shifts.get(thread_id, [])) or self._pair(
                drafts, self._stored(drafts, thread_id), [_NO_SHIFT], same_senders=True
            )
        else:
            thread_id, pairs = self._renamed_thread(drafts, shifts, sibling_keys)
        for draft, stored in pairs:
            draft.stored = stored
        self._learn_renames(pairs)
        return thread_id

    def _renamed_thread(
        self, drafts: Sequence[Draft], shifts: dict[int, list[timedelta]], sibling_keys: Container[str]
    ) -> tuple[int | None, Pairs]:
        for thread_id, its_shifts in shifts.items():
            # Two chats of one file are two chats, however alike; and the owner may send the same lines to many.
            if threads.thread_key(self.db, thread_id) not in sibling_keys:
                pairs = self._run(drafts, thread_id, its_shifts)
                if any(not self.roster.by_id[stored.account_id].is_owner for _, stored in pairs):
                    return thread_id, pairs
        return None, []

    def _shifts_by_thread(self, drafts: Sequence[Draft]) -> dict[int, list[timedelta]]:
        """The clock differences at which each thread repeats this chat, best first. Summer time can give several."""
        found: dict[tuple[int, timedelta], list[int]] = defaultdict(list)
        for draft in drafts:
            minute = _minute(draft.at)
            span = stamp(minute - _WIDEST_SHIFT), stamp(minute + _WIDEST_SHIFT)
            for thread_id, at in set(messages.echoes(self.db, messages.digest_of(draft.squeezed), *span)):
                if not (shift := minute - _minute(at)) % _ZONE_STEP:
                    found[thread_id, shift].append(len(draft.squeezed))
        shifts = defaultdict(list)
        for (thread_id, shift), lengths in sorted(found.items(), key=lambda item: -sum(item[1])):
            if len(lengths) >= _RUN_MESSAGES and sum(lengths) >= _RUN_CHARACTERS:
                shifts[thread_id].append(shift)
        return shifts

    def _run(self, drafts: Sequence[Draft], thread_id: int, shifts: list[timedelta]) -> Pairs:
        """The pairs at these shifts, if they are most of what the two exports should share."""
        stored = self._stored(drafts, thread_id) if shifts else []
        if not stored:
            return []
        ours = [_minute(draft.at) - shifts[0] for draft in drafts]
        theirs = [_minute(message.at) for message in stored]
        first, last = max(ours[0], theirs[0]), min(ours[-1], theirs[-1])
        shared = min(sum(first <= minute <= last for minute in side) for side in (ours, theirs))
        pairs = self._pair(drafts, stored, [*shifts, _NO_SHIFT], same_senders=False)
        return pairs if len(pairs) >= _RUN_SHARE * shared else []

    def _stored(self, drafts: Sequence[Draft], thread_id: int) -> list[StoredMessage]:
        span = stamp(_minute(drafts[0].at) - _WIDEST_SHIFT), stamp(_minute(drafts[-1].at) + _WIDEST_SHIFT)
        return messages.between(self.db, thread_id, *span)

    def _pair(
        self, drafts: Sequence[Draft], stored: list[StoredMessage], shifts: list[timedelta], *, same_senders: bool
    ) -> Pairs:
        free = defaultdict(list)
        for message in stored:
            free[_minute(message.at), message.length, message.digest].append(message)
        writers = {self.roster.by_id[message.account_id].root for message in stored}
        paired: dict[Draft, StoredMessage] = {}
        for shift in shifts:
            for draft in drafts:
                if draft in paired:
                    continue
                account = self.roster.find(draft.message.chat.app, draft.message.sender)
                root = account.root if account else None
                anyone = root not in writers and not same_senders
                slot = _minute(draft.at) - shift, len(draft.squeezed)
                for candidates in (
                    free.get((*slot, messages.digest_of(draft.squeezed)), []),
                    free.get((*slot, None), []),
                ):
                    fitting = (
                        message
                        for message in candidates
                        if (anyone or self.roster.by_id[message.account_id].root == root)
                        and _same_second(draft.at, message.at)
                        and message.holds(draft.squeezed)
                    )
                    if found := next(fitting, None):
                        candidates.remove(found)
                        paired[draft] = found
                        break
        return list(paired.items())

    def _learn_renames(self, pairs: Pairs) -> None:
        votes: dict[tuple[str, Sender], Counter[int]] = defaultdict(Counter)
        for draft, stored in pairs:
            votes[draft.message.chat.app, draft.message.sender][stored.account_id] += len(draft.squeezed)
        for (app, sender), characters in votes.items():
            [(account_id, agreeing)] = characters.most_common(1)
            if not self.roster.find(app, sender) and agreeing >= 0.8 * characters.total():
                self.roster.rename(app, sender, self.roster.by_id[account_id])


def _minute(at: str | None) -> datetime:
    assert at
    return datetime.fromisoformat(at[:16])


def _same_second(ours: str | None, theirs: str | None) -> bool:
    """Some exports keep only minutes, so 00 agrees with anything."""
    return len({at[17:19] for at in (ours, theirs) if at} - {"00"}) < 2
