"""Sentences that the gate withheld and the user chose to keep."""

from datetime import datetime
from typing import NamedTuple

from iremember_cli.store.cipher import Connection
from iremember_cli.text import squeeze


class FalseAlarm(NamedTuple):
    """The user's word covers these words at this minute, not the same words in another message."""

    minute: str
    squeezed: str

    @classmethod
    def of(cls, sentence: str, at: datetime | None) -> "FalseAlarm":
        return cls(at.isoformat()[:16] if at else "", squeeze(sentence))


def all_false_alarms(db: Connection) -> set[FalseAlarm]:
    query = "SELECT coalesce(substr(at, 1, 16), ''), squeezed FROM false_alarms CROSS JOIN memories ON id = memory_id"
    return {FalseAlarm(*row) for row in db.execute(query)}
