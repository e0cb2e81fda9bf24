"""Recognising a chat that has no message ids.

A renamed contact, a new phone or another time zone changes senders, title and stamps, so the chat is recognised by
runs of the same text at the same intervals. Invariant: one stored message accounts for one draft at most.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from rapidfuzz import fuzz

from iremember_cli.clock import stamp
from iremember_cli.ingest.drafts import Draft
from iremember_cli.ingest.origins import Origins, file_of
from iremember_cli.ingest.roster import Roster
from iremember_cli.reader.secrets import MASK
from iremember_cli.sources.records import Sender
from iremember_cli.store import messages, threads
from iremember_cli.store.cipher import Connection
from iremember_cli.store.messages import StoredMessage
from iremember_cli.text import squeeze

WIDEST_SHIFT = timedelta(hours=23)  # a whole day would match a daily "good night"
_ZONE_STEP = timedelta(minutes=15)
_NO_SHIFT = timedelta(0)
_RUN_MESSAGES = 2
_RUN_CHARACTERS = 30
# What no exchange of greetings reaches: a few messages days apart, a conversation, or a longer one at another hour.
_SPREAD_MESSAGES = 3
_CONVERSATION_MESSAGES = 4
_SHIFTED_CONVERSATION_MESSAGES = 6
_OTHERS_CHARACTERS = 40
_SAME_MESSAGE = 85

Pairs = dict[Draft, StoredMessage]


@dataclass(frozen=True)
class _Comparison:
    """A chat's drafts against one thread."""

    pairs: Pairs
    only_ours: int  # drafts that the thread lacks, in the span that both cover
    only_theirs: int
    is_whole: bool  # one of the two holds all of the other

    @property
    def is_fork(self) -> bool:
        """Two exports of one chat agree wherever they overlap, but for what was deleted from one of them."""
        if len(self.pairs) >= _SHIFTED_CONVERSATION_MESSAGES and not (self.only_ours and self.only_theirs):
            return False
        return len(self.pairs) <= 2 * (self.only_ours + self.only_theirs)

    @property
    def is_shifted(self) -> bool:
        return any(_minute(draft.at) != _minute(stored.at) for draft, stored in self.pairs.items())


@dataclass(frozen=True)
class ChatMatcher:
    """For the dated drafts of one chat."""

    db: Connection
    roster: Roster
    origins: Origins
    drafts: Sequence[Draft]

    def match_in(self, thread_id: int) -> None:
        """Set `stored` on the drafts that are in this thread, which is known to be their chat's."""
        compared = self._compare(thread_id, self._shifts_by_thread().get(thread_id, []))
        if compared.is_fork or not (self._has_same_senders(compared) or self._is_telling(compared)):
            self._settle(self._pair(self._stored(thread_id), [_NO_SHIFT], same_senders=True))
        else:
            self._settle(compared.pairs)

    def find(self, related: Collection[int], sibling_keys: Container[str]) -> int | None:
        """The thread whose messages this chat repeats. `related` are the threads of chats with the same senders."""
        shifts = self._shifts_by_thread()
        presumed = self.origins.presumed(file_of(self.drafts[0].message))
        from_this_file = threads.fed_by(self.db, presumed) if presumed else []
        for thread_id in dict.fromkeys([*shifts, *related, *from_this_file]):
            # Two chats of one file are two chats, however alike.
            if threads.thread_key(self.db, thread_id) in sibling_keys:
                continue
            compared = self._compare(thread_id, shifts.get(thread_id, []))
            # A store that kept no paths may hold two chats in one thread, and this is then a part of it.
            is_part = thread_id in from_this_file and not compared.only_ours and self._has_same_senders(compared)
            if (is_part and self._by_others(compared)) or self._is_same(compared, is_related=thread_id in related):
                self._settle(compared.pairs)
                return thread_id
        return None

    def _is_same(self, compared: _Comparison, *, is_related: bool) -> bool:
        if not compared.pairs or (compared.is_fork and len(compared.pairs) < len(self.drafts)):
            return False
        if self._has_same_senders(compared) and (compared.is_whole or not compared.is_shifted):
            # The owner may send the same lines to many.
            return is_related or (len(compared.pairs) >= _SPREAD_MESSAGES and bool(self._by_others(compared)))
        return not compared.is_fork and self._is_telling(compared)

    def _is_telling(self, compared: _Comparison) -> bool:
        """Whether the text alone shows that it is one chat, though names or clocks differ."""
        times = [_minute(draft.at) for draft in compared.pairs]
        by_others = self._by_others(compared)
        if by_others and len(times) >= _SPREAD_MESSAGES and max(times) - min(times) > WIDEST_SHIFT:
            return sum(len(draft.squeezed) for draft in compared.pairs) >= _OTHERS_CHARACTERS
        is_doubly_changed = compared.is_shifted and not self._has_same_senders(compared)
        needed = _SHIFTED_CONVERSATION_MESSAGES if is_doubly_changed else _CONVERSATION_MESSAGES
        return len(times) >= needed and by_others >= _OTHERS_CHARACTERS

    def _by_others(self, compared: _Comparison) -> int:
        """How many of the shared characters are not the owner's."""
        theirs = (it for it in compared.pairs.values() if not self.roster.by_id[it.account_id].is_owner)
        return sum(message.length for message in theirs)

    def _has_same_senders(self, compared: _Comparison) -> bool:
        return all(self._is_by(draft, stored) for draft, stored in compared.pairs.items())

    def _is_by(self, draft: Draft, stored: StoredMessage) -> bool:
        return self.roster.may_be(draft.message.chat.app, draft.message.sender, stored.account_id)

    def _shifts_by_thread(self) -> dict[int, list[timedelta]]:
        """The clock differences at which each thread repeats this chat, best first. Summer time can give several."""
        found: dict[tuple[int, timedelta], list[int]] = defaultdict(list)
        for draft in self.drafts:
            minute = _minute(draft.at)
            span = stamp(minute - WIDEST_SHIFT), stamp(minute + WIDEST_SHIFT)
            for thread_id, at in {echo[:2] for echo in messages.echoes(self.db, draft.squeezed, *span)}:
                if not (shift := minute - _minute(at)) % _ZONE_STEP:
                    found[thread_id, shift].append(len(draft.squeezed))
        shifts = defaultdict(list)
        for (thread_id, shift), lengths in sorted(found.items(), key=lambda item: -sum(item[1])):
            if len(lengths) >= _RUN_MESSAGES and sum(lengths) >= _RUN_CHARACTERS:
                shifts[thread_id].append(shift)
        return shifts

    def _compare(self, thread_id: int, shifts: list[timedelta]) -> _Comparison:
        stored = self._stored(thread_id)
        pairs = self._pair(stored, [*shifts, _NO_SHIFT], same_senders=not shifts)
        if not pairs:
            return _Comparison({}, 0, 0, is_whole=False)
        shift, paired = shifts[0] if shifts else _NO_SHIFT, {message.id for message in pairs.values()}
        their_first, their_last = map(_minute, threads.span(self.db, thread_id))
        first = max(_minute(self.drafts[0].at) - shift, their_first)
        last = min(_minute(self.drafts[-1].at) - shift, their_last)
        only_ours = sum(draft not in pairs and first <= _minute(draft.at) - shift <= last for draft in self.drafts)
        only_theirs = sum(it.id not in paired and first <= _minute(it.at) <= last for it in stored)
        holds_theirs = (first, last) == (their_first, their_last) and not only_theirs
        return _Comparison(pairs, only_ours, only_theirs, holds_theirs or len(pairs) == len(self.drafts))

    def _stored(self, thread_id: int) -> list[StoredMessage]:
        span = stamp(_minute(self.drafts[0].at) - WIDEST_SHIFT), stamp(_minute(self.drafts[-1].at) + WIDEST_SHIFT)
        return messages.between(self.db, thread_id, *span)

    def _pair(self, stored: list[StoredMessage], shifts: list[timedelta], *, same_senders: bool) -> Pairs:
        free = defaultdict(list)
        for message in stored:
            free[_minute(message.at), message.length, message.digest].append(message)
        app, writers = self.drafts[0].message.chat.app, {message.account_id for message in stored}
        accounts = {
            sender: {id_ for id_ in writers if self.roster.may_be(app, sender, id_)}
            for sender in {draft.message.sender for draft in self.drafts}
        }
        # A new name can only be that of someone whose old name is gone.
        departed = set() if same_senders else writers.difference(*accounts.values())
        paired: Pairs = {}
        for shift in shifts:
            for draft in self.drafts:
                if draft in paired:
                    continue
                slot = _minute(draft.at) - shift, len(draft.squeezed)
                for digest in (messages.digest_of(draft.squeezed), None):
                    candidates = free.get((*slot, digest), [])
                    fitting = (
                        message
                        for message in candidates
                        if message.account_id in (accounts[draft.message.sender] or departed)
                        and _same_second(draft.at, message.at)
                        and message.holds(draft.squeezed)
                    )
                    if found := next(fitting, None):
                        candidates.remove(found)
                        paired[draft] = found
                        break
        return paired | self._pair_changed(stored, paired)

    def _pair_changed(self, stored: list[StoredMessage], paired: Pairs) -> Pairs:
        """A message whose text differs: one of the files was cut short in it, or its file is now read differently."""
        taken = {message.id for message in paired.values()}
        free = defaultdict(list)
        for message in stored:
            if message.id not in taken:
                free[_minute(message.at)].append(message)
        file = file_of(self.drafts[0].message)
        own = self.origins.known(file), self.origins.presumed(file)

        def is_changed(draft: Draft, message: StoredMessage) -> bool:
            is_in_place = message.source_id in own and message.place == draft.message.place
            if not (is_in_place or draft is self.drafts[-1] or message is stored[-1]):
                return False
            old = messages.stored_text(self.db, message.id)
            if draft is self.drafts[-1] and squeeze(old).startswith(draft.squeezed):
                return True
            if message is stored[-1] and old and draft.squeezed.startswith(squeeze(old)):
                return True
            is_unreadable = not old or MASK in draft.text
            return is_in_place and (is_unreadable or fuzz.token_set_ratio(old, draft.text) >= _SAME_MESSAGE)

        changed = {}
        for draft in self.drafts if free else ():
            candidates = [] if draft in paired else free.get(_minute(draft.at), [])
            fitting = (it for it in candidates if _same_second(draft.at, it.at) and self._is_by(draft, it))
            if found := next((message for message in fitting if is_changed(draft, message)), None):
                candidates.remove(found)
                changed[draft] = found
        return changed

    def _settle(self, pairs: Pairs) -> None:
        votes: dict[tuple[str, Sender], Counter[int]] = defaultdict(Counter)
        for draft, stored in pairs.items():
            is_cut_short = draft is self.drafts[-1] and len(draft.squeezed) < stored.length
            draft.stored, draft.edited = stored, not (is_cut_short or stored.holds(draft.squeezed))
            votes[draft.message.chat.app, draft.message.sender][stored.account_id] += len(draft.squeezed)
        for (app, sender), characters in votes.items():
            [(account_id, agreeing)] = characters.most_common(1)
            is_new_name = not (self.roster.find(app, sender) or self.roster.may_be(app, sender, account_id))
            if is_new_name and agreeing >= 0.8 * characters.total():
                self.roster.rename(app, sender, self.roster.by_id[account_id])


def _minute(at: str | None) -> datetime:
    assert at
    return datetime.fromisoformat(at[:16])


def _same_second(ours: str | None, theirs: str | None) -> bool:
    """Some exports keep only minutes, so 00 agrees with anything."""
    return len({at[17:19] for at in (ours, theirs) if at} - {"00"}) < 2
