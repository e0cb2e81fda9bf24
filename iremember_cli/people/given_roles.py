"""What the user says that someone is to them. It outranks whatever the text says."""

from typing import NamedTuple

from iremember_cli.errors import UsageError
from iremember_cli.lang.role_kinds import KINDS
from iremember_cli.lang.roles import find_roles
from iremember_cli.store import decisions, people_lists
from iremember_cli.store.cipher import Connection
from iremember_cli.text import fold, words

_FORMER = "former "
_PLAINEST = {"ex_partner": "former partner", "other": "acquaintance"}


class GivenRole(NamedTuple):
    role: str  # a key of KINDS
    former: bool

    @property
    def text(self) -> str:
        """As a decision stores it."""
        return _FORMER * self.former + self.role


def read_role(typed: str) -> GivenRole:
    """From a role's key, or its words in any language: "business_partner", "ma sœur", "former boss"."""
    key = "_".join(words(fold(typed).replace("_", " ").replace("-", " ")))
    if (given := stored_role(_PLAINEST.get(key, key))).role in KINDS:
        return given
    phrases = find_roles(typed) or find_roles(f"my {typed}")
    if len(phrases) != 1 or phrases[0].possessor or phrases[0].whose in ("his", "her", "their"):
        raise UsageError(
            f'"{typed}" is not a role in your life that irem knows. Give one word such as partner, ex, mother, '
            "sister, child, relative, friend, colleague, boss, client, neighbour, housemate or other, "
            'or put "former" before it.'
        )
    return GivenRole(phrases[0].role, phrases[0].former)


def given_roles(db: Connection) -> dict[str, GivenRole]:
    """By person id. The latest word counts."""
    given = {}
    for decision in decisions.all_decisions(db, "relation"):
        meant = (people_lists.at_anchor(db, anchor)[0] for anchor in decision.sides[0])
        if person_id := next(filter(None, meant), None):
            given[person_id] = stored_role(decision.text or "")
    return given


def stored_role(text: str) -> GivenRole:
    return GivenRole(text.removeprefix(_FORMER), text.startswith(_FORMER))
