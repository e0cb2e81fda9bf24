"""Options that several commands take."""

from typing import Any

import typer


def day_option(help_: str) -> Any:
    """For a parameter of type datetime."""
    return typer.Option(formats=["%Y-%m-%d"], metavar="DAY", help=help_)
