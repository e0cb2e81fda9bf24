"""Reading stored memories again with the current reader. What its gate now catches is purged."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from iremember_cli.blocklist import Blocklist
from iremember_cli.derive import derive_if_due, finish_due_work
from iremember_cli.forget.leftovers import forget_leftovers
from iremember_cli.ingest.intake import Progress
from iremember_cli.ingest.labels import Labels
from iremember_cli.ingest.owner import review_owner
from iremember_cli.ingest.owner_changes import save_owner, stored_owner
from iremember_cli.ingest.placing import place, save_placed
from iremember_cli.ingest.stretches import batches, stretches
from iremember_cli.ingest.utterances import cleared_among
from iremember_cli.lang.sentences import split_sentences
from iremember_cli.reader.quotations import Quotation, clipped, find_quotations, merged, quoted_sentences
from iremember_cli.reader.reader import Reader, reader_id
from iremember_cli.reader.reading import Screened, Utterance
from iremember_cli.reader.secrets import mask_pieces
from iremember_cli.store import accounts, labels, rereading, settings
from iremember_cli.store.cipher import Connection
from iremember_cli.store.database import Database, transaction
from iremember_cli.store.false_alarms import FalseAlarm, all_false_alarms
from iremember_cli.store.rereading import KeptMessage
from iremember_cli.text import squeeze, words


@dataclass
class Reindexed:
    messages: int = 0
    purged: int = 0  # sentences
    labels: int = 0  # titles and names that were cut down
    forgotten: int = 0  # memories that an earlier forget had missed


@dataclass(frozen=True)
class _Run:
    """Text that stands together in its message."""

    start: int
    after_gap: bool
    utterance: Utterance
    quotations: list[Quotation]


def reindex(
    database: Database, *, everything: bool = False, me: Sequence[str] = (), progress: Progress | None = None
) -> Reindexed:
    """`me` corrects the owner. Even without it, two senders of one chat do not both stay the owner."""
    current = None if everything else reader_id()
    done = Reindexed()
    load_reader = cache(Reader)
    with database.writing() as db:
        with transaction(db):
            save_owner(db, review_owner(me, stored_owner(db)))
        if total := rereading.messages_read_by_others(db, current):
            for _ in _reread(db, load_reader(), lambda reader: reader != current, done):
                if progress:
                    progress(done.messages, total)
        settings.put(db, settings.OWNER_CORRECTED, 0)
        derive_if_due(db)
        done.forgotten = forget_leftovers(db)
        done.labels = _screen_labels(db, Labels(Blocklist(db), load_reader))
        finish_due_work(db)
        settings.put(db, settings.REINDEX_DUE, 0)
    return done


def reread_for_corrected_owner(db: Connection, load_reader: Callable[[], Reader]) -> int:
    """Purge what the gate let through while it took someone else for the owner, and return how many sentences."""
    done = Reindexed()
    if settings.get(db, settings.OWNER_CORRECTED):
        deque(_reread(db, load_reader(), lambda reader: reader == accounts.OWNER_CORRECTED, done), maxlen=0)
        settings.put(db, settings.OWNER_CORRECTED, 0)
    return done.purged


def _screen_labels(db: Connection, screen: Labels) -> int:
    screen.judge(accounts.names_of_others(db))
    with transaction(db):
        return labels.rewrite_names(db, screen.name, screen.card) + labels.rewrite_titles(db, screen.title, screen.file)


def _reread(db: Connection, reader: Reader, is_stale: Callable[[str], bool], done: Reindexed) -> Iterator[None]:
    known_names = frozenset(word for name in accounts.names_of_others(db) for word in words(name))
    for thread_id, kind in rereading.thread_kinds(db).items():
        yield from _reread_thread(db, reader, known_names, thread_id, kind == "journal", is_stale, done)


def _reread_thread(
    db: Connection,
    reader: Reader,
    known_names: frozenset[str],
    thread_id: int,
    entries: bool,
    is_stale: Callable[[str], bool],
    done: Reindexed,
) -> Iterator[None]:
    """Yields after each committed batch."""
    stale = stretches(
        rereading.kept_messages(db, thread_id),
        lambda message: any(is_stale(piece.reader) for piece in message.pieces),
        entries=entries,
    )
    false_alarms = all_false_alarms(db)
    for batch in batches(stale):
        runs = [
            [
                _runs(
                    message, before.text if before and not entries else "", known_names, false_alarms, is_entry=entries
                )
                for before, message in zip([None, *stretch.items], stretch.items, strict=False)
            ]
            for stretch in batch
        ]
        results = reader.read([[run.utterance for its in each for run in its] for each in runs], known_names)
        with transaction(db):
            for stretch, its_runs, screened in zip(batch, runs, map(iter, results), strict=True):
                for index, (message, message_runs) in enumerate(zip(stretch.items, its_runs, strict=True)):
                    outcomes = [next(screened) for _ in message_runs]
                    if index in stretch.wanted:
                        done.purged += _save(db, message, message_runs, outcomes)
                        done.messages += 1
        yield


def _runs(
    message: KeptMessage, previous: str, known_names: frozenset[str], false_alarms: set[FalseAlarm], *, is_entry: bool
) -> list[_Run]:
    """Cut where the memories were cut, so that each comes back with the same text and keeps its id."""
    texts = mask_pieces([piece.text for piece in message.pieces], previous)
    quotations = _quotations(message, texts, known_names, is_entry=is_entry)
    groups: list[tuple[int, bool, int, list[str]]] = []
    growth = offset = 0
    for piece, text in zip(message.pieces, texts, strict=True):
        if is_entry and groups and not piece.after_gap:
            groups[-1][3].append(text + " ")
        else:
            sentences = [text + " "] if is_entry else split_sentences(text)
            groups.append((piece.position + growth, piece.after_gap, offset, sentences))
        growth += len(squeeze(text)) - len(squeeze(piece.text))
        offset += len(text) + 1
    runs = []
    for start, gap, offset, sentences in groups:
        inside = clipped(quotations, offset, offset + sum(map(len, sentences)))
        said = (message.speaker, message.by_owner, message.moment, is_entry, quoted_sentences(sentences, inside))
        cleared = cleared_among(sentences, message.moment, false_alarms)
        runs.append(_Run(start, gap, Utterance(tuple(sentences), *said, cleared), inside))
    return runs


def _quotations(
    message: KeptMessage, texts: Sequence[str], known_names: frozenset[str], *, is_entry: bool
) -> list[Quotation]:
    """Those found at ingest, and those that the stored text shows. Offsets count in `texts`, one character apart."""
    stored: list[Quotation] = []
    offset = 0
    for piece, text in zip(message.pieces, texts, strict=True):
        # A secret that was masked just now has moved the offsets.
        spans = [[0, len(text)]] if piece.quotations and text != piece.text else piece.quotations
        stored += [(offset + start, offset + stop) for start, stop in spans]
        offset += len(text) + 1
    # Line ends between memories are not stored. Where ingest did not record a quotation's end, it is taken to go on.
    return merged(
        [
            *stored,
            *find_quotations(("\n" if stored else " ").join(texts), known_names, is_entry=is_entry or bool(stored)),
        ]
    )


def _save(db: Connection, message: KeptMessage, runs: Sequence[_Run], outcomes: Sequence[Screened]) -> int:
    hint_words = {word for hint in message.hints for word in words(hint)}
    memories = [
        memory
        for run, screened in zip(runs, outcomes, strict=True)
        for memory in place(
            run.utterance.sentences,
            screened.readings,
            hint_words,
            run.quotations,
            start=run.start,
            after_gap=run.after_gap,
        )
    ]
    purged = sum(len(screened.withheld) for screened in outcomes)
    offered = squeeze("".join(sentence for run in runs for sentence in run.utterance.sentences))
    length = message.length + len(offered) - len(squeeze(message.text))
    save_placed(db, message.id, memories, length, message.withheld + purged)
    return purged
