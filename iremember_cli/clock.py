"""Times as the store writes them."""

from datetime import datetime


def stamp(moment: datetime) -> str:
    """The wall clock, without its offset."""
    return moment.replace(tzinfo=None).isoformat(timespec="seconds")


def offset_of(moment: datetime) -> str | None:
    return moment.isoformat(timespec="seconds")[19:] or None


def now() -> str:
    return stamp(datetime.now())
