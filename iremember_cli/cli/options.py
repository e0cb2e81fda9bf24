"""Options that several commands take."""

import os
from typing import Annotated, Any

import typer

from iremember_cli.lang import LANGUAGES

LanguageOption = Annotated[
    str | None, typer.Option(metavar="CODE", help=f"Of the wording: {', '.join(LANGUAGES)}. Default: the system's.")
]


def language_or_default(language: str | None) -> str | None:
    """None, where the system's is English or none of the five, leaves it to the words that were typed."""
    system = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")[:2]
    return language or (system if system in LANGUAGES and system != "en" else None)


def day_option(help_: str) -> Any:
    """For a parameter of type datetime."""
    return typer.Option(formats=["%Y-%m-%d"], metavar="DAY", help=help_)
