"""How to answer."""

from dataclasses import dataclass, field, replace
from datetime import date
from typing import TYPE_CHECKING

from iremember_cli.errors import UsageError
from iremember_cli.lang import LANGUAGES

if TYPE_CHECKING:
    from iremember_cli.answer.query import Query
    from iremember_cli.answer.question.intent import Intent

MAX_LIMIT = 200


@dataclass(frozen=True, slots=True)
class Options:
    today: date = field(default_factory=date.today)
    limit: int = 5  # citations; a trend with a verdict has at least three
    budget: float | None = None  # seconds
    since: date | None = None  # these three override what the question says
    until: date | None = None
    person: str | None = None
    intent: "Intent | None" = None  # what is asked for, as by `irem brief`; the question may then be empty
    episodes: int = 7  # that a why quotes
    language: str | None = None  # of the answer, whatever that of the question
    dismissed: bool = False  # the agenda shows dismissed reminders too
    search: bool = False  # search the text, whatever the question seems to ask
    previous_person: str | None = None  # the id that "he" and "she" stand for in a follow-up question
    previous: "Query | None" = None  # the question that "why?" or "and last year?" would follow

    def citing(self, limit: int | None) -> "Options":
        """With the user's limit, if there is one, in place of the usual numbers of citations and of episodes."""
        return self if limit is None else replace(self, limit=limit, episodes=limit)

    def __post_init__(self) -> None:
        if not 1 <= self.limit <= MAX_LIMIT:
            raise UsageError(f"The limit must be between 1 and {MAX_LIMIT} citations.")
        if self.language and self.language not in LANGUAGES:
            raise UsageError(f"The language must be one of {', '.join(LANGUAGES)}.")
        if self.budget is not None and not self.budget > 0:
            raise UsageError("The budget must be a number of seconds above 0.")
        if self.since and self.since > (self.until or self.today):
            raise UsageError(f"The period would start on {self.since}, after its end on {self.until or self.today}.")
