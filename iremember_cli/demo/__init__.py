"""An invented year, and a throwaway store to read it into. The user's own stores and keyring play no part."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from iremember_cli.ingest.intake import Progress
from iremember_cli.ingest.pipeline import ingest
from iremember_cli.ingest.plan import find_owner, make_plan, records_of
from iremember_cli.sources.records import ReadOptions
from iremember_cli.store.cipher import Key
from iremember_cli.store.database import Database

FOLDER = Path(__file__).with_name("year")
OWNER = "Salma"
TODAY = date(2025, 11, 30)
QUESTION = "is it better with Karim since spring?"
WHY = "what did Karim and I argue about?"


@contextmanager
def demo_store(progress: Progress | None = None) -> Iterator[Database]:
    with TemporaryDirectory(prefix="irem-demo-") as home:
        database = Database(Path(home, "demo.db"), Key.derive(secrets.token_urlsafe()))
        database.create()
        plan = make_plan(database, records_of([FOLDER], ReadOptions()))
        ingest(database, plan, find_owner(database, plan, [OWNER]), progress=progress)
        yield database
