"""The Python API. Every method opens its own connection, so an idle program never holds up `irem forget`."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass
from datetime import date, datetime
from typing import TYPE_CHECKING

from iremember_cli import keys
from iremember_cli.answer.router import Answer, Options, answer
from iremember_cli.discretion import leave_out
from iremember_cli.errors import PassphraseError, UsageError
from iremember_cli.people.lookup import require_person
from iremember_cli.profiles.commitments import Commitment, commitments_of
from iremember_cli.profiles.listing import Listed, list_people
from iremember_cli.profiles.period import Period
from iremember_cli.profiles.profile import Profile, profile_of
from iremember_cli.profiles.timeline import Timeline, timeline_of
from iremember_cli.store.cipher import Connection
from iremember_cli.store.database import Database

if TYPE_CHECKING:
    from iremember_cli.ingest.intake import Counts


@dataclass(frozen=True)
class Store:
    """An unlocked store. `person` is always an id or any alias. Failures are subclasses of errors.IremError."""

    _database: Database
    _: KW_ONLY
    allow_write: bool = False
    include_sensitive: bool = False
    include_muted: bool = False

    def ask(
        self,
        question: str,
        *,
        person: str | None = None,
        since: date | None = None,
        until: date | None = None,
        today: date | None = None,
        limit: int | None = None,
    ) -> Answer:
        """`person`, `since` and `until` override what the question says. The encoder, once needed, stays loaded."""
        options = Options(today=today or date.today(), since=since, until=until, person=person)
        return self._told(question, options.citing(limit))

    def brief(self, person: str, *, today: date | None = None, language: str | None = None) -> Answer:
        """What to know before seeing someone."""
        return self._told("", Options(today or date.today(), person=person, intent="brief", language=language))

    def recap(
        self,
        period: str = "",
        *,
        since: date | None = None,
        until: date | None = None,
        today: date | None = None,
        language: str | None = None,
    ) -> Answer:
        """`period` is in words, such as "september". With none, the last 30 days in which anything was written."""
        options = Options(today or date.today(), since=since, until=until, intent="recap", language=language)
        return self._told(period, options)

    def today(self, *, today: date | None = None, language: str | None = None) -> Answer:
        """The reminders of the day are in `details["items"]`."""
        return self._told("", Options(today or date.today(), intent="agenda", language=language))

    def people(self) -> list[Listed]:
        """The most present in the owner's life first."""
        with self._reading() as db:
            everyone, _ = list_people(db, everyone=True)
        return [person for person in everyone if person.standing == "known"]

    def profile(self, person: str, *, as_of: date | None = None) -> Profile:
        """`as_of` ignores what was written later."""
        with self._reading() as db:
            return profile_of(db, require_person(db, person).id, date.today(), as_of)

    def timeline(self, person: str, *, since: date | None = None, until: date | None = None) -> Timeline:
        period = Period(since or date.min, until or date.max)
        if period.first > period.last:
            raise UsageError(f"The period would start on {since}, after its end on {until}.")
        with self._reading() as db:
            return timeline_of(db, require_person(db, person).id, period)

    def commitments(self, person: str | None = None, *, include_closed: bool = False) -> list[Commitment]:
        """Promises made by or to the person, or everyone's, overdue first."""
        with self._reading() as db:
            found = commitments_of(db, require_person(db, person).id if person else None, muted=self.include_muted)
        return [commitment for commitment in found if include_closed or commitment.status == "open"]

    def remember(self, note: str, *, at: datetime | None = None) -> "Counts":
        """Add a note in the owner's voice, dated now unless `at` is given. It passes the privacy gate."""
        if not self.allow_write:
            raise UsageError("This store was opened read-only. Open it with allow_write=True to add notes.")
        from iremember_cli.ingest.note import add_note

        counts = add_note(self._database, note, at or datetime.now())
        gc.collect()  # working out who is who leaves large cycles, which a server would pile up
        return counts

    def _told(self, words: str, options: Options) -> Answer:
        with self._reading() as db:
            return answer(db, words, options)

    @contextmanager
    def _reading(self) -> Iterator[Connection]:
        with self._database.reading() as db:
            leave_out(db, sensitive=not self.include_sensitive, muted=not self.include_muted)
            yield db


def open_store(
    profile: str | None = None,
    *,
    passphrase: str | None = None,
    allow_write: bool = False,
    include_sensitive: bool = False,
    include_muted: bool = False,
) -> Store:
    """Open an existing store with `passphrase`, else IREM_PASSPHRASE, else the keyring. It never prompts."""
    path = keys.store_path(profile)
    database = keys.unlock_silently(path) if passphrase is None else keys.unlock(path, passphrase)
    if database is None:
        raise PassphraseError(
            f"{path} is locked. Set IREM_PASSPHRASE, or run `irem status` in a terminal and keep it in the keyring."
        )
    return Store(database, allow_write=allow_write, include_sensitive=include_sensitive, include_muted=include_muted)
