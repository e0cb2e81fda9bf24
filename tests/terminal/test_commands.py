"""What holds of every command, so that a new one cannot arrive without it."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from rich.text import Text

from iremember_cli import errors
from iremember_cli.cli.tree import commands

ROOT = Path(__file__).parents[2]
COMMANDS = {command.path: command for command in commands()}
REFERENCE = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
# These print a confirmation at most, or have a format of their own.
WITHOUT_JSON = {"completion", "export", "mcp", "lock", "passphrase", "blocks lift", "memory tone"} | {
    f"people {verb}"
    for verb in (
        *("merge", "split", "different", "relation", "rename", "ignore"),
        *("mute", "unmute", "undo", "alias add", "alias remove"),
    )
}
TERMINAL = {"TTY_COMPATIBLE": "1", "TERM": "xterm"}
COLOUR = re.compile(r"\x1b\[(\d+;)*[39]\d[;m]")


@pytest.mark.parametrize("path", COMMANDS)
def test_help_has_an_example_that_uses_real_options(path):
    _, _, example = COMMANDS[path].help.partition("Example: ")
    assert COMMANDS[path].summary and not COMMANDS[path].summary.startswith("Example")
    assert path in example
    words = shlex.split(example)
    used = [command for name, command in COMMANDS.items() if name in example]
    flags = {flag for command in used for option in command.options for flag in option.flags}
    assert {word for word in words if word.startswith("-")} <= flags


def test_commands_that_print_data_have_json():
    lacking = {
        path.removeprefix("irem ")
        for path, command in COMMANDS.items()
        if command.runs and not any("--json" in option.flags for option in command.options)
    }
    assert lacking <= WITHOUT_JSON


def test_the_reference_follows_the_commands():
    done = subprocess.run([sys.executable, ROOT / "docs/list_commands.py", "--check"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert all(re.search(rf"\| `{path}[ `]", REFERENCE) for path, command in COMMANDS.items() if command.runs)


def test_the_reference_has_every_variable_and_exit_status():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "iremember_cli").rglob("*.py"))
    assert set(re.findall(r"IREM_[A-Z_]+", source)) == set(re.findall(r"IREM_[A-Z_]+", REFERENCE))
    statuses = {0, errors.IremError.exit_status, *(kind.exit_status for kind in errors.IremError.__subclasses__())}
    assert statuses == set(map(int, re.findall(r"^\| (\d+) \|", REFERENCE, re.MULTILINE)))


@pytest.mark.parametrize(
    "line",
    ["status", "sources", "people", "people show Zoé", "timeline Zoé", "commitments", "ask 'is it better with Zoé?'"],
)
def test_output_suits_a_pipe_and_a_narrow_terminal_without_colour(friends, line):
    assert "\x1b" not in friends(*shlex.split(line)).stdout
    shown = friends(*shlex.split(line), COLUMNS="60", NO_COLOR="1", **TERMINAL).stdout
    assert not COLOUR.search(shown)
    assert max(row.cell_len for row in Text.from_ansi(shown).split()) <= 60


def test_a_terminal_otherwise_gets_colour(friends):
    assert COLOUR.search(friends("timeline", "Zoé", NO_COLOR="", **TERMINAL).stdout)


def test_output_is_utf8_whatever_the_locale(irem):
    journal = irem.write("journal.md", "## 2026-01-05\n\nCafé مع سلمى\n")
    report = irem.json("ingest", journal, "--dry-run", LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert report["preview"][0]["text"] == "Café مع سلمى"
