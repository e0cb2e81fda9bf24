"""Who promised what to whom, and by when. The user's word on one outranks what was read."""

from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

from iremember_cli import clock
from iremember_cli.errors import NotFoundError
from iremember_cli.store import commitments
from iremember_cli.store.cipher import Connection, Row
from iremember_cli.store.database import transaction

Status = Literal["open", "kept", "broken", "dismissed"]


@dataclass(frozen=True, slots=True)
class Commitment:
    memory_id: int
    day: date | None
    text: str
    by: str  # a person id, or 'me'
    by_name: str
    to: str | None  # None for a group, or nobody named
    to_name: str | None
    due: date | None
    status: Status
    closed_by: int | None  # the later memory that gives the status
    closed_on: date | None
    by_user: bool  # the status is the user's decision
    overdue: bool

    @property
    def memory_ids(self) -> tuple[int, ...]:
        return (self.memory_id, self.closed_by) if self.closed_by else (self.memory_id,)

    def to_json(self) -> dict[str, Any]:
        return {
            "memory": self.memory_id,
            "day": self.day and self.day.isoformat(),
            "text": self.text,
            "by": self.by,
            "to": self.to,
            "due": self.due and self.due.isoformat(),
            "status": self.status,
            "overdue": self.overdue,
            "closed_by": self.closed_by,
            "decided_by_user": self.by_user,
        }


def commitments_of(
    db: Connection,
    person_id: str | None = None,
    today: date | None = None,
    *,
    as_of: date = date.max,
    muted: bool = False,
) -> list[Commitment]:
    """Made by or to the person, or everyone's: overdue first, then other open ones, then closed ones.

    Muted people's are left out unless asked for by person or with `muted`. `as_of` ignores what was written later.
    """
    today = min(today or date.today(), as_of)
    found = [
        _commitment(row, today, as_of)
        for row in commitments.listed(db, person_id=person_id)
        if (person_id or muted or not row["muted"]) and row["decided"] != "dismissed"
    ]
    return sorted((it for it in found if (it.day or date.min) <= as_of), key=_urgency)


def decide(db: Connection, memory_id: int, status: Status) -> Commitment:
    """Close or reopen a commitment, or dismiss a memory that is none."""
    with transaction(db):
        if not 0 < memory_id < 2**63 or not commitments.listed(db, memory_id=memory_id):
            raise NotFoundError(f"Memory {memory_id} is not a commitment. `irem commitments --all` shows their ids.")
        commitments.decide(db, memory_id, status, clock.now())
        return _commitment(commitments.listed(db, memory_id=memory_id)[0], date.today(), date.max)


def _commitment(row: Row, today: date, as_of: date) -> Commitment:
    status: Status = "open"
    closed_by, closed_on = None, None
    decided_on, read_on, due = _day(row["decided_at"]), _day(row["closed_at"]), _day(row["due"])
    by_user = decided_on is not None and decided_on <= as_of
    if by_user:
        status, closed_on = row["decided"], None if row["decided"] == "open" else decided_on
    elif read_on and read_on <= as_of:
        status, closed_by, closed_on = row["status"], row["closed_by"], read_on
    parties = row["by_id"], row["by_name"], row["to_id"], row["to_name"]
    overdue = status == "open" and due is not None and due < today
    return Commitment(
        row["memory_id"], _day(row["at"]), row["text"], *parties, due, status, closed_by, closed_on, by_user, overdue
    )


def _day(stamp: str | None) -> date | None:
    return date.fromisoformat(stamp[:10]) if stamp else None


def _urgency(it: Commitment) -> tuple[int, int]:
    """What fell due last comes before what fell due years ago; what falls due next, before what falls due later."""
    if it.status == "open" and it.due:
        return (0, -it.due.toordinal()) if it.overdue else (1, it.due.toordinal())
    return 2 if it.status == "open" else 3, -(it.day or date.min).toordinal()
