"""Reading stored memories again with the current reader. What its gate now catches is purged."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from iremember_cli.derive import finish_due_work
from iremember_cli.ingest.intake import Progress
from iremember_cli.ingest.placing import place, save_placed
from iremember_cli.ingest.stretches import batches, stretches
from iremember_cli.lang.sentences import split_sentences
from iremember_cli.reader.reader import Reader, reader_id
from iremember_cli.reader.reading import Screened, Utterance
from iremember_cli.reader.secrets import mask_secrets
from iremember_cli.store import accounts, rereading
from iremember_cli.store.cipher import Connection
from iremember_cli.store.database import Database, transaction
from iremember_cli.store.rereading import KeptMessage
from iremember_cli.text import squeeze, words


@dataclass
class Reindexed:
    messages: int = 0
    purged: int = 0  # sentences


@dataclass(frozen=True)
class _Run:
    """Text that stands together in its message."""

    start: int
    after_gap: bool
    utterance: Utterance


def reindex(database: Database, *, everything: bool = False, progress: Progress | None = None) -> Reindexed:
    current = None if everything else reader_id()
    done = Reindexed()
    with database.writing() as db:
        if total := rereading.messages_read_by_others(db, current):
            reader = Reader()
            known_names = frozenset(word for name in accounts.names_of_others(db) for word in words(name))
            for thread_id, kind in rereading.thread_kinds(db).items():
                for _ in _reread_thread(db, reader, known_names, thread_id, kind == "journal", current, done):
                    if progress:
                        progress(done.messages, total)
        finish_due_work(db)
    return done


def _reread_thread(
    db: Connection,
    reader: Reader,
    known_names: frozenset[str],
    thread_id: int,
    entries: bool,
    current: str | None,
    done: Reindexed,
) -> Iterator[None]:
    """Yields after each committed batch."""
    stale = stretches(
        rereading.kept_messages(db, thread_id),
        lambda message: any(piece.reader != current for piece in message.pieces),
        entries=entries,
    )
    for batch in batches(stale):
        runs = [[_runs(message, is_entry=entries) for message in stretch.items] for stretch in batch]
        results = reader.read([[run.utterance for its in each for run in its] for each in runs], known_names)
        with transaction(db):
            for stretch, its_runs, screened in zip(batch, runs, map(iter, results), strict=True):
                for index, (message, message_runs) in enumerate(zip(stretch.items, its_runs, strict=True)):
                    outcomes = [next(screened) for _ in message_runs]
                    if index in stretch.wanted:
                        done.purged += _save(db, message, message_runs, outcomes)
                        done.messages += 1
        yield


def _runs(message: KeptMessage, *, is_entry: bool) -> list[_Run]:
    """Cut where the memories were cut, so that each comes back with the same text and keeps its id."""
    groups: list[tuple[int, bool, list[str]]] = []
    growth = 0
    for piece in message.pieces:
        text = mask_secrets(piece.text)
        if is_entry and groups and not piece.after_gap:
            groups[-1][2].append(text + " ")
        else:
            groups.append(
                (piece.position + growth, piece.after_gap, [text + " "] if is_entry else split_sentences(text))
            )
        growth += len(squeeze(text)) - len(squeeze(piece.text))
    return [
        _Run(start, gap, Utterance(tuple(sentences), message.speaker, message.by_owner, message.moment, is_entry))
        for start, gap, sentences in groups
    ]


def _save(db: Connection, message: KeptMessage, runs: Sequence[_Run], outcomes: Sequence[Screened]) -> int:
    hint_words = {word for hint in message.hints for word in words(hint)}
    memories = [
        memory
        for run, screened in zip(runs, outcomes, strict=True)
        for memory in place(
            run.utterance.sentences, screened.readings, hint_words, start=run.start, after_gap=run.after_gap
        )
    ]
    purged = sum(len(screened.withheld) for screened in outcomes)
    offered = squeeze("".join(sentence for run in runs for sentence in run.utterance.sentences))
    length = message.length + len(offered) - len(squeeze(message.text))
    save_placed(db, message.id, memories, length, message.withheld + purged)
    return purged
