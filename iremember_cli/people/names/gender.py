"""The gender a given name points to. Invariant: None in doubt, since a gender keeps people apart and binds pronouns."""

from functools import lru_cache
from typing import Literal

from iremember_cli.lang import pooled
from iremember_cli.lang.given_names import names_nicknamed, names_respelt
from iremember_cli.lang.spelling import plain

Gender = Literal["f", "m"]


@lru_cache(maxsize=65536)
def gender_of(given_name: str) -> Gender | None:
    """From the well-known names and their nicknames, else from a telling ending. Not meant for surnames."""
    genders = _genders(plain(given_name)) or _genders(plain(given_name.partition("-")[0]))
    if not genders:
        genders = {gender for gender in ("female", "male") if _ends_like(plain(given_name), gender)}
    return "f" if genders == {"female"} else "m" if genders == {"male"} else None


def _genders(word: str) -> set[str]:
    return {name.gender for name in names_respelt(word) or names_nicknamed(word)}


def _ends_like(word: str, gender: str) -> bool:
    return len(word) > 5 and word.endswith(tuple(pooled("names", f"{gender}_name_endings")))
