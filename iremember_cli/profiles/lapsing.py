"""When an open promise stops being worth a reminder. It stays in `irem commitments` all the same."""

from datetime import date

from iremember_cli.profiles.commitments import Commitment
from iremember_cli.profiles.subjects import speaks_of_money

_FEWEST_DAYS, _MOST_DAYS = 3, 90


def has_lapsed(promise: Commitment, today: date) -> bool:
    """It is kept in mind for as long after its day as it was made before: "tonight" soon lapses. A debt never does."""
    if not promise.day or speaks_of_money(promise.text):
        return False
    if not promise.due:
        return (today - promise.day).days > _MOST_DAYS
    return (today - promise.due).days > min(max((promise.due - promise.day).days, _FEWEST_DAYS), _MOST_DAYS)
