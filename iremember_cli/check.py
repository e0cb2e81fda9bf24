"""Checking a store from its pages up, and rebuilding what is derived."""

from dataclasses import dataclass, field

from iremember_cli.derive import derive
from iremember_cli.errors import DamagedStoreError
from iremember_cli.store import erasure, integrity, reading_progress, settings, totals
from iremember_cli.store.database import Database, transaction


@dataclass
class Findings:
    """None where a lower layer's faults kept the check from running."""

    pages: list[str] = field(default_factory=list)
    structure: list[str] | None = None
    sources: list[str] | None = None
    unfinished_ingest: bool = False

    @property
    def ok(self) -> bool:
        return not (self.pages or self.structure or self.sources)


def check(database: Database) -> Findings:
    with database.reading() as db:
        findings = Findings(pages=integrity.page_faults(db))
        if findings.ok:
            findings.structure = integrity.structure_faults(db)
        if findings.ok:
            findings.sources = integrity.source_faults(db)
            findings.unfinished_ingest = totals.has_pending_work(db)
    return findings


def repair(database: Database) -> None:
    with database.writing() as db:
        if integrity.page_faults(db):
            raise DamagedStoreError("Pages of the file are damaged, which no repair can mend. Restore a backup.")
        with transaction(db):
            integrity.drop_orphans(db)
            integrity.rebuild_word_index(db)
            derive(db, rebuild=True)
            reading_progress.clear(db)
            settings.put(db, settings.SCRUB_DUE, 1)
        erasure.scrub_if_due(db)
