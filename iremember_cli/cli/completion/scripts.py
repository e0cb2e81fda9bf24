"""A shell's completion script: the template beside this file, filled in from the command tree."""

from collections.abc import Iterator
from pathlib import Path
from shlex import quote

from iremember_cli.cli.tree import Command, Parameter, commands

_HELP = Parameter(("--help",), "", "Show help.", "", required=False, repeats=False)


def script(shell: str) -> str:
    describe = {"bash": _bash, "zsh": _zsh, "fish": _fish}[shell]
    template = Path(__file__).with_name(f"irem.{shell}").read_text(encoding="utf-8")
    return template.replace("# COMMANDS", "\n".join(line for command in commands() for line in describe(command)))


def _bash(command: Command) -> Iterator[str]:
    options = " ".join(f"{flag}={option.takes}" for option in (*command.options, _HELP) for flag in option.flags)
    arguments = " ".join(argument.takes + "..." * argument.repeats for argument in command.arguments)
    lists = {"children": " ".join(child.name for child in command.children), "arguments": arguments, "options": options}
    yield f"    {quote(command.path)}) {' '.join(f'{name}=({items})' for name, items in lists.items() if items)} ;;"


def _zsh(command: Command) -> Iterator[str]:
    def value(parameter: Parameter) -> str:
        actions = {"person": "_irem_people", "file": "_files", "text": " "}
        return f":{parameter.label}:{actions.get(parameter.takes, '(' + parameter.takes.replace(',', ' ') + ')')}"

    specs = []
    for option in (*command.options, _HELP):
        text = option.help.replace("[", r"\[").replace("]", r"\]")
        specs += [f"*{flag}=[{text}]{value(option)}" if option.takes else f"{flag}[{text}]" for flag in option.flags]
    specs += ["*" * argument.repeats + value(argument) for argument in command.arguments]
    yield f"    {quote(command.path)})"
    yield f"      specs=({' '.join(map(quote, specs))})"
    if command.children:
        yield f"      children=({' '.join(quote(f'{child.name}:{child.summary}') for child in command.children)})"
    yield "      ;;"


def _fish(command: Command) -> Iterator[str]:
    def quoted(text: str) -> str:
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"

    def values(parameter: Parameter) -> str:
        known = {"person": " -a '(__irem_people)'", "file": " -F", "text": ""}
        return known.get(parameter.takes, f" -a {quoted(parameter.takes.replace(',', ' '))}")

    here = f"complete -c irem -n '__irem_in {command.path}'"
    for child in command.children:
        yield f"set -a __irem_commands '{child.path}'"
        yield f"{here} -a {child.name} -d {quoted(child.summary)}"
    for option in command.options:
        flags = " ".join(f"-l {flag[2:]}" if flag.startswith("--") else f"-s {flag[1:]}" for flag in option.flags)
        value = "" if not option.takes else (" -r" if option.takes == "file" else " -x") + values(option)
        yield f"{here} {flags}{value} -d {quoted(option.help)}"
    yield from dict.fromkeys(here + values(argument) for argument in command.arguments if values(argument))
