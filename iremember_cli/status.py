"""The state of a store at a glance. Finding it out loads no model."""

from dataclasses import dataclass

from iremember_cli.reader.reader import reader_id
from iremember_cli.store import doubts, people, rereading, settings, totals
from iremember_cli.store.database import Database


@dataclass(frozen=True, slots=True)
class Status:
    bytes: int
    totals: totals.Totals
    muted: int
    pending_reviews: int
    unfinished: bool  # an ingest stopped before people were resolved
    to_reindex: int  # messages that another version of the reader read


def status_of(database: Database) -> Status:
    with database.reading() as db:
        return Status(
            database.path.stat().st_size,
            totals.totals(db),
            sum(person.muted for person in people.everyone(db)),
            doubts.count(db),
            totals.has_pending_work(db) or bool(settings.get(db, settings.RESOLVE_NEEDED)),
            rereading.messages_read_by_others(db, reader_id()),
        )
