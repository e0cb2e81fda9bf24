"""The terminal. Invariant: stored text is printed as text, never as markup or as a control sequence."""

import os
import sys
from functools import cache
from typing import TYPE_CHECKING, Annotated

import typer

from iremember_cli.errors import UsageError
from iremember_cli.text import json_text, one_line, without_controls

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

END_OF_INPUT = "Ctrl-Z then Enter" if os.name == "nt" else "Ctrl-D"

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON value.")]
YesFlag = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask for confirmation.")]


@cache
def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def inert(text: str) -> str:
    """One line, without control characters or direction overrides."""
    return one_line(text)


def styled(text: str, style: str = "") -> "Text":
    from rich.text import Text

    return Text(inert(text), style=style)


def say(text: str = "", style: str = "", *, stderr: bool = False) -> None:
    """Print a message. Its own line breaks and indents are kept, so pass stored text through `inert` first."""
    screen = console(stderr=stderr)
    # In a pipe a line stays whole, for grep.
    screen.print(without_controls(text), style=style, soft_wrap=not screen.is_terminal and "COLUMNS" not in os.environ)


def warn(text: str) -> None:
    say(text, "yellow", stderr=True)


def print_json(value: object) -> None:
    print(json_text(value))


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def interactive() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def confirm(question: str, *, yes: bool) -> None:
    """Go on only with the user's consent."""
    if yes:
        return
    if not interactive():
        raise UsageError("There is no terminal to confirm on. Nothing was changed; add --yes to go ahead.")
    typer.confirm(inert(question), abort=True, err=True)
