"""Ingest as a short list of stages, carrying out a plan."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cache

from iremember_cli.blocklist import Blocklist
from iremember_cli.derive import derive_if_due, finish_due_work
from iremember_cli.ingest import keep_out
from iremember_cli.ingest.drafts import chunks
from iremember_cli.ingest.filing import Filer
from iremember_cli.ingest.intake import Counts, Intake, Progress
from iremember_cli.ingest.keys import exclusion_key
from iremember_cli.ingest.labels import Labels
from iremember_cli.ingest.newest import early_rounds
from iremember_cli.ingest.origins import File
from iremember_cli.ingest.owner import Owner
from iremember_cli.ingest.owner_changes import save_owner
from iremember_cli.ingest.plan import Plan
from iremember_cli.ingest.reindex import reread_for_corrected_owner
from iremember_cli.ingest.roster import Roster
from iremember_cli.reader.reader import Reader
from iremember_cli.store import accounts, messages, reading_progress, search, threads
from iremember_cli.store.cipher import Connection
from iremember_cli.store.database import Database, transaction
from iremember_cli.store.false_alarms import FalseAlarm, all_false_alarms
from iremember_cli.store.labels import card_labels
from iremember_cli.text import words

_LARGE_STORE = 200_000  # memories, from which the encoder must make room before people are worked out


def ingest(
    database: Database,
    plan: Plan,
    owner: Owner,
    *,
    reread: bool = False,
    keep: Collection[FalseAlarm] = (),
    progress: Progress | None = None,
    load_reader: Callable[[], Reader] = Reader,
) -> Counts:
    """`keep` are sentences that the user has looked at and wants stored, whatever the gate says."""
    load_reader = cache(load_reader)
    with database.writing() as db:
        blocklist = Blocklist(db)
        labels = Labels(blocklist, load_reader, passed=card_labels(db))
        with transaction(db):
            # What the owner said of themselves was withheld while they were taken for someone else.
            reread |= save_owner(db, owner) or bool(keep)
            _remember_choices(db, plan, labels)
            filer = Filer(db, plan.survey, Roster(db, owner.account_keys, labels.name), blocklist, labels)
            cards_blocked = _save_contacts(db, plan, filer, blocklist, labels)
        purged = reread_for_corrected_owner(db, load_reader)
        names, false_alarms = _known_names(db, plan, filer), all_false_alarms(db).union(keep)
        intake = Intake(db, filer, blocklist, names, reread, plan.survey.messages, progress, load_reader, false_alarms)
        # Among stored messages, part of a chat could be taken for a new one.
        for newest in () if messages.are_any(db) else early_rounds(plan):
            intake.take_early(newest)
            derive_if_due(db)
        for chunk in chunks(plan.messages()):
            intake.take(chunk)
        threads.drop_empty_sources(db)
        counts = intake.counts
        if len(search.id_range(db)) > _LARGE_STORE:
            del intake
            load_reader.cache_clear()
        finish_due_work(db)
        reading_progress.clear(db)
    return replace(counts, purged=purged, blocked=counts.blocked + cards_blocked)


def _remember_choices(db: Connection, plan: Plan, labels: Labels) -> None:
    for surveyed in plan.survey.chats.values():
        threads.include(db, exclusion_key(surveyed), surveyed.chat.app, surveyed.chat.title)
    for surveyed in plan.excluded:
        threads.exclude(db, exclusion_key(surveyed), surveyed.chat.app, labels.title(surveyed.chat.title))


def _save_contacts(db: Connection, plan: Plan, filer: Filer, blocklist: Blocklist, labels: Labels) -> int:
    """Return how many cards a block kept out."""
    labels.judge(label for card in plan.survey.contacts for label in (card.name, *card.nicknames))
    blocked = 0
    for card in plan.survey.contacts:
        filer.origins.adopt(File(card.file, card.path, "contacts"), accounts.sources_of_cards(db, card.name))
    for card in plan.survey.contacts:
        name, nicknames, phones = labels.card((card.name, card.nicknames, card.phones))
        if blocklist and keep_out.blocks_contact(blocklist, card, name):
            blocked += 1
        else:
            source_id = filer.origins.source_id(File(card.file, card.path, "contacts"))
            accounts.add_contact(
                db, source_id, name, tuple(nicknames), tuple(phones), card.emails, birthday=card.birthday
            )
    return blocked


def _known_names(db: Connection, plan: Plan, filer: Filer) -> frozenset[str]:
    """The words of other people's names, which tell the gate whom a sentence is about."""
    senders = (
        sender.name
        for surveyed in plan.survey.chats.values()
        for sender in surveyed.senders
        if not filer.roster.is_owner(surveyed.chat.app, sender)
    )
    return frozenset(word for name in (*accounts.names_of_others(db), *senders) for word in words(name))
