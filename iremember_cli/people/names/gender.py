"""The gender a given name points to, or None in doubt."""

from typing import Literal

from iremember_cli.lang import pooled
from iremember_cli.text import fold

Gender = Literal["f", "m"]


def gender_of(given_name: str) -> Gender | None:
    female, male = (fold(given_name) in map(fold, pooled("names", key)) for key in ("female", "male"))
    return None if female == male else "f" if female else "m"
