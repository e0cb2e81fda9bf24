"""The roles a person can have in another's life, under language-neutral keys. Their words are in lang/."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Literal

# How many people hold the role for one person: one for life, one at a time, a few, or too many to guess who is meant.
Holders = Literal["one", "successive", "few", "many"]


@dataclass(frozen=True, slots=True)
class RoleKind:
    relation: str
    holders: Holders
    gender: str | None = None
    inverse: str | None = None  # what the other person is in return
    neutral: str | None = None  # the same role with no gender


def _pair(female: str, male: str, neutral: str, relation: str, holders: Holders, inverse: str) -> dict[str, RoleKind]:
    return {
        female: RoleKind(relation, holders, "f", inverse, neutral),
        male: RoleKind(relation, holders, "m", inverse, neutral),
        neutral: RoleKind(relation, "few" if holders == "one" else holders, None, inverse, neutral),
    }


_SERVICES = """accountant lawyer doctor dentist therapist landlord teacher tutor coach nanny cleaner hairdresser
    mechanic plumber electrician builder caretaker banker agent editor vet gardener driver servant supplier"""

KINDS: dict[str, RoleKind] = {
    **_pair("mother", "father", "parent", "parent", "one", "child"),
    **_pair("daughter", "son", "child", "child", "few", "parent"),
    **_pair("sister", "brother", "sibling", "sibling", "few", "sibling"),
    **_pair("wife", "husband", "spouse", "partner", "successive", "spouse"),
    **_pair("girlfriend", "boyfriend", "partner", "partner", "successive", "partner"),
    **_pair("grandmother", "grandfather", "grandparent", "relative", "few", "grandchild"),
    **_pair("granddaughter", "grandson", "grandchild", "relative", "few", "grandparent"),
    **_pair("aunt", "uncle", "aunt_or_uncle", "relative", "few", "niece_or_nephew"),
    **_pair("niece", "nephew", "niece_or_nephew", "relative", "few", "aunt_or_uncle"),
    **_pair("mother_in_law", "father_in_law", "parent_in_law", "relative", "one", "child_in_law"),
    **_pair("daughter_in_law", "son_in_law", "child_in_law", "relative", "few", "parent_in_law"),
    **_pair("sister_in_law", "brother_in_law", "sibling_in_law", "relative", "few", "sibling_in_law"),
    **_pair("stepmother", "stepfather", "stepparent", "relative", "one", "stepchild"),
    **_pair("stepdaughter", "stepson", "stepchild", "relative", "few", "stepparent"),
    **_pair("godmother", "godfather", "godparent", "relative", "one", "godchild"),
    "godchild": RoleKind("relative", "few", None, "godparent"),
    "cousin": RoleKind("relative", "few", None, "cousin"),
    "relative": RoleKind("relative", "few", None, "relative"),
    "acquaintance": RoleKind("other", "few"),
    "friend": RoleKind("friend", "many", None, "friend"),
    "best_friend": RoleKind("friend", "few", None, "friend"),
    "classmate": RoleKind("friend", "many", None, "classmate"),
    "teammate": RoleKind("friend", "many", None, "teammate"),
    "colleague": RoleKind("colleague", "many", None, "colleague"),
    "manager": RoleKind("manager", "successive", None, "employee"),
    "employee": RoleKind("colleague", "many", None, "manager"),
    "assistant": RoleKind("colleague", "successive", None, "manager"),
    "intern": RoleKind("colleague", "successive", None, "manager"),
    "mentor": RoleKind("colleague", "successive"),
    "business_partner": RoleKind("business_partner", "few", None, "business_partner"),
    "client": RoleKind("client", "many"),
    "neighbour": RoleKind("neighbour", "few", None, "neighbour"),
    "housemate": RoleKind("housemate", "few", None, "housemate"),
    "student": RoleKind("other", "many", None, "teacher"),
    "tenant": RoleKind("other", "successive", None, "landlord"),
    **{service: RoleKind("other", "successive") for service in _SERVICES.split()},
}

RELATIONS = (
    *("partner", "ex_partner", "parent", "child", "sibling", "relative", "friend", "colleague", "manager"),
    *("business_partner", "client", "neighbour", "housemate", "other"),
)
FAMILY = frozenset({"parent", "child", "sibling", "relative"})
_WORK = frozenset({"colleague", "manager", "business_partner"})
_ELDERS = ("mother", "father", "grandmother", "grandfather", "aunt", "uncle")
# What someone's relative is to the owner, by what that someone is to the owner and what the relative is to them.
_THROUGH = {
    "parent": {"parent": "grandparent", "sibling": "aunt_or_uncle", "child": "sibling", "partner": "parent"},
    "sibling": {"parent": "parent", "sibling": "sibling", "child": "niece_or_nephew", "partner": "sibling_in_law"},
    "child": {"parent": "partner spouse", "sibling": "child", "child": "grandchild", "partner": "child_in_law"},
    "partner": {"parent": "parent_in_law", "sibling": "sibling_in_law", "child": "child stepchild"},
}


def role_for(relation: str, gender: str | None) -> str:
    """The plainest role that expresses a relation."""
    role = {"ex_partner": "partner", "other": "acquaintance"}.get(relation, relation)
    return with_gender(role, gender) if relation in FAMILY else role


def circle(role: str) -> str:
    """family, partner, work, home, friend or other."""
    relation = KINDS[role].relation
    if relation in FAMILY:
        return "family"
    return "work" if relation in {*_WORK, "client"} else "home" if relation in ("neighbour", "housemate") else relation


def roles_through(possessors_roles: Iterable[str], role: str) -> set[str]:
    """What the holder of somebody else's role may be to the owner: a partner's mother is a mother-in-law."""
    listed = (_THROUGH.get(KINDS[theirs].relation, {}).get(KINDS[role].relation, "") for theirs in possessors_roles)
    wanted = " ".join(listed).split()
    return {key for key, kind in KINDS.items() if kind.neutral in wanted} if wanted else set()


def shared_with(role: str, *, is_call: bool, is_definite: bool) -> tuple[str, ...]:
    """The relations to the owner of those whose <role> is the owner's too."""
    if role in _ELDERS:
        return ("sibling", "parent") if is_call else ("sibling",)
    if role in ("neighbour", "landlord", "cleaner"):
        return "partner", "housemate"
    return ("colleague",) if role == "manager" and is_definite else ()


@cache
def sphere(role: str) -> str | None:
    """Roles of one sphere may be one person's; those of two seldom are. A friend can be anyone."""
    relation = KINDS[role].relation
    if relation in ("friend", "housemate") or role == "acquaintance":
        return None
    if relation in _WORK:
        return "work"
    if relation == "relative":
        return KINDS[role].inverse
    return role if relation == "other" else relation


@cache
def with_gender(role: str, gender: str | None) -> str:
    """'sister' for a female 'sibling'; the role itself where it has no such form."""
    kind = KINDS[role]
    if not gender or kind.gender or not kind.inverse:
        return role
    wanted = (gender, kind.inverse)
    return next((key for key, other in KINDS.items() if (other.gender, other.inverse) == wanted), role)
