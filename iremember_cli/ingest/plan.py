"""What an ingest would take in. Planning writes nothing, so a bad file or option leaves the store as it was."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from pathlib import Path

from iremember_cli.ingest.owner import AskOwner, Owner, identify_owner
from iremember_cli.ingest.owner_changes import stored_owner
from iremember_cli.ingest.owner_claims import Stored
from iremember_cli.ingest.selection import select
from iremember_cli.ingest.survey import ChatSurvey, Records, Survey, is_recent, ref_of, survey
from iremember_cli.sources.read import read_path
from iremember_cli.sources.records import Message, ReadOptions, Record
from iremember_cli.store import threads
from iremember_cli.store.database import Database

# Up to here the files are parsed once and kept in memory. Longer ones are parsed again for each pass.
_KEPT_RECORDS = 150_000
_KEPT_CHARACTERS = 30_000_000


@dataclass(frozen=True)
class Plan:
    records: Records
    survey: Survey  # of the chosen chats
    excluded: list[ChatSurvey]
    since: date | None

    def messages(self) -> Iterator[Message]:
        for record in self.records():
            if isinstance(record, Message) and is_recent(record, self.since) and ref_of(record) in self.survey.chats:
                yield record


def records_of(paths: Sequence[Path], options: ReadOptions, undated_at: datetime | None = None) -> Records:
    def records() -> Iterator[Record]:
        for path in dict.fromkeys(paths):
            for record in read_path(path, options):
                yield replace(record, at=undated_at) if isinstance(record, Message) and not record.at else record

    return records


def make_plan(
    database: Database | None,
    records: Records,
    *,
    only: Sequence[str] = (),
    exclude: Sequence[str] = (),
    since: date | None = None,
) -> Plan:
    remembered = {}
    if database:
        with database.reading() as db:
            remembered = threads.exclusions(db)
    records = _kept_if_small(records)
    chosen, excluded = select(survey(records, since), only, exclude, remembered)
    return Plan(records, chosen, excluded, since)


def _kept_if_small(records: Records) -> Records:
    whole: list[Record] = []

    def read_and_keep() -> Iterator[Record]:
        kept, characters = [], 0
        rest = iter(records())
        for record in rest:
            yield record
            kept.append(record)
            characters += len(record.text) if isinstance(record, Message) else 0
            if len(kept) > _KEPT_RECORDS or characters > _KEPT_CHARACTERS:
                kept.clear()
                yield from rest
        whole.extend(kept)

    return lambda: whole or read_and_keep()


def find_owner(database: Database | None, plan: Plan, given: Sequence[str], ask: AskOwner | None = None) -> Owner:
    if database is None:
        return identify_owner(plan.survey, given, Stored(), ask)
    with database.reading() as db:
        return identify_owner(plan.survey, given, stored_owner(db, plan.messages), ask)
