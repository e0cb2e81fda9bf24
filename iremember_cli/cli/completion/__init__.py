"""irem completion"""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from iremember_cli.cli.output import say
from iremember_cli.errors import UsageError


class Shell(StrEnum):
    bash = "bash"
    zsh = "zsh"
    fish = "fish"


def command(
    shell: Annotated[Shell | None, typer.Argument(metavar="[SHELL]", help="Default: your login shell.")] = None,
    install: Annotated[bool, typer.Option("--install", help="Put it where the shell looks for it.")] = False,
) -> None:
    """Print or install Tab completion for bash, zsh or fish.

    Example: irem completion --install
    """
    from iremember_cli.cli.completion.loaders import loader_for
    from iremember_cli.cli.completion.scripts import script

    name = shell.value if shell else Path(os.environ.get("SHELL", "")).name
    if name not in Shell.__members__:
        raise UsageError("Name the shell: irem completion bash, zsh or fish.")
    if not install:
        print(script(name), end="")
        return
    loader = loader_for(name)
    loader.install()
    say(f"Wrote {loader.path}. {loader.advice}")
