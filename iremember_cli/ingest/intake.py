"""The read phase: new messages go through the reader and its gate, and are committed a batch at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, pairwise
from typing import TypeVar

from iremember_cli.blocklist import Blocklist
from iremember_cli.ingest import keep_out
from iremember_cli.ingest.drafts import Draft
from iremember_cli.ingest.filing import Filer, Filing
from iremember_cli.ingest.placing import place, save_placed
from iremember_cli.ingest.reactions import save_reactions
from iremember_cli.ingest.revisions import outliving
from iremember_cli.ingest.stretches import Stretch, batches, stretches
from iremember_cli.ingest.survey import ChatRef, ref_of
from iremember_cli.ingest.utterances import quotations_of, utterance_of
from iremember_cli.reader.reader import Reader
from iremember_cli.reader.reading import Screened, Utterance
from iremember_cli.store import messages, reading_progress
from iremember_cli.store.cipher import Connection
from iremember_cli.store.database import transaction
from iremember_cli.store.false_alarms import FalseAlarm
from iremember_cli.text import words

Progress = Callable[[int, int], None]  # messages done, of how many
_Batch = list[Stretch[Draft]]
_Work = TypeVar("_Work")


@dataclass
class Counts:
    new: int = 0
    edited: int = 0
    withheld: int = 0
    recovered: int = 0  # memories that --reread brought in
    blocked: int = 0  # messages, journal sentences and cards
    purged: int = 0  # sentences that a wrong owner had said of themselves


@dataclass
class Intake:
    db: Connection
    filer: Filer
    blocklist: Blocklist
    known_names: frozenset[str]
    reread: bool
    total: int
    progress: Progress | None
    load_reader: Callable[[], Reader]
    false_alarms: set[FalseAlarm]
    counts: Counts = field(default_factory=Counts)
    _done: int = 0
    _done_early: int = 0

    @cached_property
    def _reader(self) -> Reader:
        """Loaded only once there is something to read."""
        return self.load_reader()

    def take_early(self, chunks: Iterable[dict[ChatRef, list[Draft]]]) -> None:
        """Messages that `take` will be given again, and will count as done then."""
        blocked = self.counts.blocked
        for chunk in chunks:
            self.take(chunk)
        self._done_early, self._done, self.counts.blocked = self._done, 0, blocked

    def take(self, chunk: dict[ChatRef, list[Draft]]) -> None:
        with transaction(self.db):
            filings = {ref: self.filer.recognise(ref, drafts) for ref, drafts in chunk.items()}
        drafts = [draft for its_drafts in chunk.values() for draft in its_drafts]
        self.counts.blocked += sum(draft.blocked for draft in drafts)
        self._done += sum(not self._needs_reading(draft) for draft in drafts)
        for batch, utterances, results in _one_ahead(map(self._begin, batches(self._stretches(chunk)))):
            self._commit(filings, batch, utterances, results())
        with transaction(self.db):
            for ref, its_drafts in chunk.items():
                save_reactions(self.db, self.filer.roster, filings[ref], its_drafts)

    def _begin(self, batch: _Batch) -> tuple[_Batch, list[list[Utterance]], Callable[[], list[list[Screened]]]]:
        utterances = [[self._utterance(draft) for draft in stretch.items] for stretch in batch]
        return batch, utterances, self._reader.begin(utterances, self.known_names)

    def _commit(
        self, filings: dict[ChatRef, Filing], batch: _Batch, said: list[list[Utterance]], results: list[list[Screened]]
    ) -> None:
        self._done += sum(len(stretch.wanted) for stretch in batch)
        done = max(self._done, self._done_early)
        with transaction(self.db):
            for stretch, utterances, screened in zip(batch, said, results, strict=True):
                self._save_stretch(filings[ref_of(stretch.items[0].message)], stretch, utterances, screened)
            reading_progress.note(self.db, done, self.total)
        if self.progress:
            self.progress(done, self.total)

    def _needs_reading(self, draft: Draft) -> bool:
        if draft.stored:
            return draft.edited or draft.unconfirmed or (self.reread and draft.stored.digest is None)
        return not draft.blocked

    def _stretches(self, chunk: dict[ChatRef, list[Draft]]) -> Iterator[Stretch[Draft]]:
        for (chat, _), drafts in chunk.items():
            yield from stretches(drafts, self._needs_reading, entries=chat.kind == "journal")

    def _utterance(self, draft: Draft) -> Utterance:
        by_owner = self.filer.roster.is_owner(draft.message.chat.app, draft.message.sender)
        return utterance_of(draft, self.known_names, self.false_alarms, by_owner=by_owner)

    def _save_stretch(
        self, filing: Filing, stretch: Stretch[Draft], utterances: Sequence[Utterance], results: Sequence[Screened]
    ) -> None:
        after_gap = False
        sieve = keep_out.Sieve(self.blocklist)
        for index, (draft, utterance, screened) in enumerate(zip(stretch.items, utterances, results, strict=True)):
            read = len(screened.readings)
            if self.blocklist:
                kept = messages.stored_text(self.db, draft.stored.id) if draft.stored else ""
                screened = replace(screened, readings=sieve.passing(draft, utterance.sentences, screened, kept))
            if index in stretch.wanted:
                self.counts.blocked += read - len(screened.readings)
                self._save(filing, draft, utterance, screened, after_gap=after_gap)
            ends_whole = screened.readings and screened.readings[-1].sentences.stop == len(utterance.sentences)
            after_gap = draft.blocked or not ends_whole

    def _save(self, filing: Filing, draft: Draft, utterance: Utterance, screened: Screened, *, after_gap: bool) -> None:
        stored = messages.memory_texts(self.db, draft.stored.id) if draft.stored else {}
        read = [reading.text for reading in screened.readings]
        if draft.unconfirmed and not self.reread and not set(read) <= set(stored.values()):
            draft.stored, draft.edited, stored = None, False, {}
        if draft.unconfirmed and draft.stored and not (draft.edited or self.reread):
            return
        if not draft.stored and not screened.readings and self._was_forgotten(draft, utterance, screened):
            # Sentences that the sieve left out are counted already.
            self.counts.blocked += len(screened.withheld) == len(utterance.sentences)
            return
        message_id = draft.message_id = self.filer.file(filing, draft)
        hint_words = {word for hint in draft.message.name_hints for word in words(hint)}
        quotations = quotations_of(draft, self.known_names) if utterance.quoted else []
        memories = place(utterance.sentences, screened.readings, hint_words, quotations, start=0, after_gap=after_gap)
        kept = outliving(stored, draft.text, read, rewords=draft.rewords) if utterance.is_entry and stored else []
        added = save_placed(self.db, message_id, memories, len(draft.squeezed), len(screened.withheld), kept)
        self.counts.withheld += len(screened.withheld)
        if not draft.stored:
            self.counts.new += 1
        elif draft.edited:
            self.counts.edited += 1
        else:
            self.counts.recovered += added

    def _was_forgotten(self, draft: Draft, utterance: Utterance, screened: Screened) -> bool:
        """Of a message with nothing to store: it is still counted as contact, unless the user forgot it."""
        key = self.filer.roster.key(draft.message.chat.app, draft.message.sender)
        in_part = len(screened.withheld) < len(utterance.sentences)
        return in_part or self.blocklist.slot_hash(key, draft.at) in self.blocklist.blocks


def _one_ahead(begun: Iterable[_Work]) -> Iterator[_Work]:
    """Hand each batch on only once the next has begun, so that the encoder works while this thread writes."""
    return (work for work, _ in pairwise(chain(begun, [None])) if work is not None)
