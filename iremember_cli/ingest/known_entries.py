"""Recognising journal entries, undated notes and messages with ids.

Invariant: an entry is revised only from its own journal, or by a text that repeats all of it. Any other text of the
same date is stored beside it.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cached_property

from iremember_cli.ingest.drafts import Draft
from iremember_cli.ingest.origins import File, Origins, file_of
from iremember_cli.ingest.revisions import is_reworded
from iremember_cli.lang.sentences import split_sentences
from iremember_cli.store import messages
from iremember_cli.store.cipher import Connection
from iremember_cli.store.messages import StoredMessage
from iremember_cli.text import squeeze

_DISTINCTIVE = 20  # characters; two journals may both say "Rest day."
_DISTINCTIVE_UNDER_ANOTHER_NAME = 80
_MOST_COMPARED = 20  # entries of one date; keeps the comparison linear
_CLOCK_DIFFERENCE = timedelta(hours=26)  # between the farthest time zones


def match_by_id(db: Connection, drafts: Sequence[Draft], thread_id: int) -> None:
    ids = [draft.message.id for draft in drafts if draft.message.id]
    stored = defaultdict(list)
    for message in messages.with_external_ids(db, thread_id, ids):
        stored[message.external_id].append(message)
    for draft in drafts:
        if found := next((it for it in stored[draft.message.id] if _may_be(draft, it)), None):
            draft.stored, draft.edited = found, not found.holds(draft.squeezed)
            draft.rewords = True


def _may_be(draft: Draft, stored: StoredMessage) -> bool:
    """Telegram numbers messages by account, so a second account gives the same ids to other messages."""
    if draft.message.chat.kind not in ("direct", "group", "unknown") or not (draft.moment and stored.moment):
        return True
    apart = abs(draft.moment - stored.moment)
    return apart <= _CLOCK_DIFFERENCE and not apart % timedelta(minutes=15)


@dataclass
class EntryMatcher:
    """For the drafts of one file."""

    db: Connection
    origins: Origins
    drafts: Sequence[Draft]
    thread_id: int
    _texts: dict[int, list[str]] = field(default_factory=dict)

    @cached_property
    def _file(self) -> File:
        return file_of(self.drafts[0].message)

    @cached_property
    def _own(self) -> int | None:
        return self.origins.known(self._file)

    @cached_property
    def _free(self) -> dict[str | None, list[StoredMessage]]:
        """By date, the stored entries that no draft has been found to be."""
        dated = [draft.at for draft in self.drafts if draft.at]
        stored = messages.between(self.db, self.thread_id, dated[0], dated[-1]) if dated else []
        lengths = [len(draft.squeezed) for draft in self.drafts]
        stored += messages.undated(self.db, self.thread_id, self._own or self.origins.presumed(self._file), lengths)
        free: dict[str | None, list[StoredMessage]] = defaultdict(list)
        for message in sorted(stored, key=lambda message: message.source_id != self._own):
            free[message.at].append(message)
        return free

    def match(self, *, editable: bool) -> None:
        journal = self._same_journal() if editable else set()
        for draft in self.drafts:
            # An undated note may come back with a date.
            held = [it for it in self._free[draft.at] + self._free[None] if it.holds(draft.squeezed)]
            if found := max(held, key=lambda it: bool(it.digest), default=None):
                self._claim(draft, found, edited=found.at != draft.at)
                # Withheld text leaves only its length, which an entry of another journal may have too.
                shown = sum(len(piece) for _, piece in found.pieces)
                draft.unconfirmed = not (found.digest or found.source_id in journal or shown >= _DISTINCTIVE)
        if editable and (rest := [draft for draft in self.drafts if not draft.stored]):
            # A copy that stops before the journal does is an older one, and its wording is no correction.
            last = self.drafts[-1].at or ""
            current = {id_ for id_ in journal if messages.last_time(self.db, id_, self.thread_id) <= last}
            self._match_parts(rest)
            self._match_revisions([draft for draft in rest if not draft.stored], journal, current)

    def _match_parts(self, drafts: Sequence[Draft]) -> None:
        """An entry that was cut short, or lost a sentence, says nothing new."""
        for draft in drafts:
            sentences = set(_sentences(draft))
            for stored in self._candidates(draft):
                texts = self._squeezed(stored)
                if "".join(texts).startswith(draft.squeezed) or sentences <= set(texts):
                    self._claim(draft, stored, edited=False)
                    break

    def _match_revisions(self, drafts: Sequence[Draft], journal: set[int], current: set[int]) -> None:
        pairs = [
            (weight, draft, stored)
            for draft in drafts
            for stored in self._candidates(draft)
            if (weight := self._kinship(draft, stored, is_own=stored.source_id in journal))
        ]
        for _, draft, stored in sorted(pairs, key=lambda pair: -pair[0]):
            if not draft.stored and stored in self._free[stored.at]:
                self._claim(draft, stored, edited=True)
                draft.rewords = stored.source_id in current

    def _kinship(self, draft: Draft, stored: StoredMessage, *, is_own: bool) -> int:
        """How many of the stored entry's characters the draft carries on, or 0 if it is no revision of that entry."""
        sentences = set(_sentences(draft))
        kept = sum(len(text) for text in self._squeezed(stored) if text in sentences)
        if not is_own:
            return kept if kept == stored.length >= _DISTINCTIVE else 0
        if kept:
            return 2 * kept
        new = split_sentences(draft.text)
        return sum(len(old) for old in self._memories(stored) if any(is_reworded(old, it) for it in new))

    def _same_journal(self) -> set[int]:
        """The file's own source, and those that it is a copy of: it repeats most of what they hold for its dates."""
        if self._own:
            return {self._own} | self._copied(but=self._own)
        copied = self._copied(but=None)
        sources = {(it.source_id, it.source) for day in self._free.values() for it in day if it.source_id in copied}
        self.origins.adopt(self._file, sorted(sources))
        return copied

    def _copied(self, but: int | None) -> set[int]:
        presumed = self.origins.presumed(self._file)
        # Daily notes share their names and their templates with those of every other vault.
        is_daily_note = len(self.drafts) == 1 and any(map(str.isdecimal, self._file.name))
        dates, sentences = defaultdict(set), defaultdict(list)
        for draft in self.drafts:
            if any(it.source_id != but for it in self._free[draft.at]):
                for sentence in _sentences(draft):
                    dates[sentence].add(draft.at)
                    sentences[draft.at].append(sentence)
        held: Counter[int] = Counter()
        repeated: Counter[int] = Counter()
        needed = {}
        for at in {draft.at for draft in self.drafts}:
            for stored in self._free[at]:
                source = stored.source_id
                if source == but or (is_daily_note and source != presumed):
                    continue
                # A sentence that comes back day after day is a template.
                texts = [text for text in self._squeezed(stored) if len(dates[text]) < 2]
                if texts and any(it != texts[-1] and it.startswith(texts[-1]) for it in sentences[at]):
                    texts.pop()  # the stored copy was cut short there
                held[source] += sum(map(len, texts))
                repeated[source] += sum(len(text) for text in texts if at in dates[text])
                needed[source] = (
                    _DISTINCTIVE if self._file.shares_name_with(stored.source) else _DISTINCTIVE_UNDER_ANOTHER_NAME
                )
        return {source for source in held if repeated[source] >= needed[source] and 2 * repeated[source] > held[source]}

    def _candidates(self, draft: Draft) -> list[StoredMessage]:
        return self._free[draft.at][:_MOST_COMPARED]

    def _claim(self, draft: Draft, stored: StoredMessage, *, edited: bool) -> None:
        self._free[stored.at].remove(stored)
        draft.stored, draft.edited = stored, edited

    def _memories(self, stored: StoredMessage) -> list[str]:
        if stored.id not in self._texts:
            self._texts[stored.id] = list(messages.memory_texts(self.db, stored.id).values())
        return self._texts[stored.id]

    def _squeezed(self, stored: StoredMessage) -> list[str]:
        return [squeeze(text) for text in self._memories(stored)]


def _sentences(draft: Draft) -> list[str]:
    return [squeeze(sentence) for sentence in split_sentences(draft.text)]
