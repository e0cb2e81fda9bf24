"""The commands of `irem` as plain data."""

from collections.abc import Iterator
from dataclasses import dataclass
from inspect import cleandoc
from pathlib import Path
from typing import Any, get_args

import typer

from iremember_cli.cli.main import build_app

_PERSON_WORDS = {"person", "people", "other"}


@dataclass(frozen=True)
class Parameter:
    flags: tuple[str, ...]  # none for an argument
    label: str
    help: str
    takes: str  # "" for a switch, else "person", "file", "text", or the choices separated by commas
    required: bool
    repeats: bool


@dataclass(frozen=True)
class Command:
    path: str
    help: str
    options: list[Parameter]
    arguments: list[Parameter]
    children: list["Command"]
    runs: bool  # False for a group that needs a subcommand

    @property
    def name(self) -> str:
        return self.path.split()[-1]

    @property
    def summary(self) -> str:
        return " ".join(self.help.split("\n\n")[0].split())

    def walk(self) -> Iterator["Command"]:
        yield self
        for child in self.children:
            yield from child.walk()


def commands() -> list[Command]:
    """`irem` itself first, and each group before its subcommands."""
    return list(_command("irem", typer.main.get_command(build_app())).walk())


def _command(path: str, command: Any) -> Command:
    parameters = [_parameter(parameter) for parameter in command.params if not parameter.hidden]
    children = getattr(command, "commands", {})
    return Command(
        path,
        cleandoc(f"{cleandoc(command.help or '')}\n\n{command.epilog or ''}"),
        [parameter for parameter in parameters if parameter.flags],
        [parameter for parameter in parameters if not parameter.flags],
        [_command(f"{path} {name}", child) for name, child in children.items() if not child.hidden],
        runs=not children or command.invoke_without_command,
    )


def _parameter(parameter: Any) -> Parameter:
    is_option = parameter.param_type_name == "option"
    label = (parameter.metavar or parameter.name.upper()).replace("...", "").strip("[]")
    kind = parameter.type_descriptor
    if is_option and parameter.is_flag:
        takes = ""
    elif kind.choices:
        takes = ",".join(getattr(choice, "value", choice) for choice in kind.choices)
        label = takes.replace(",", "|")
    elif _PERSON_WORDS & {parameter.name, label.lower()}:
        takes = "person"
    else:
        takes = "file" if Path in (kind.annotation, *get_args(kind.annotation)) else "text"
    flags = (*parameter.opts, *parameter.secondary_opts) if is_option else ()
    return Parameter(flags, label, parameter.help or "", takes, parameter.required, parameter.nargs == -1)
