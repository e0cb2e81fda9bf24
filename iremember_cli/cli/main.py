"""The `irem` command: finds the module of the command asked for, and turns failures into messages."""

import gc
import os
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from iremember_cli.cli.output import say
from iremember_cli.errors import DiskError, IremError

# Each is a module of this package with a `command` function, or an `app` of subcommands. They import the library
# inside their functions, so that --help and completion stay quick.
GROUPS = {
    "Every day": ("ask", "today", "brief", "recap", "add"),
    "Getting text in": ("demo", "ingest", "sources", "status"),
    "Looking closer": ("people", "timeline", "commitments", "memory", "report"),
    "Keeping it safe": ("forget", "blocks", "backup", "restore", "export", "passphrase", "lock"),
    "Upkeep and agents": ("check", "reindex", "models", "mcp", "completion"),
}
COMMANDS = tuple(name for names in GROUPS.values() for name in names)
_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000  # a command makes many objects and few cycles


class _Grouped(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        longest = max(map(len, COMMANDS))
        room = formatter.width - longest - 6
        for title, names in GROUPS.items():
            with formatter.section(title):
                formatter.write_dl(
                    [(name.ljust(longest), self.commands[name].get_short_help_str(room)) for name in names]
                )


def build_app() -> typer.Typer:
    app = typer.Typer(
        cls=_Grouped, no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False
    )
    app.callback(epilog="Example: irem demo")(_options)
    for name in COMMANDS:
        module = import_module(f"iremember_cli.cli.{name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:
            app.command(name)(module.command)
    return app


def _options(
    context: typer.Context,
    profile: Annotated[str | None, typer.Option(metavar="NAME", help="Whose store; also IREM_PROFILE.")] = None,
) -> None:
    """A private memory of the people in your journal and chats. Nothing leaves this machine."""
    context.obj = profile


def run() -> None:
    # A pipe on Windows, or an ASCII locale, could not carry Arabic. Windows would also double the CR of a CSV row.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    _start_unlocking(sys.argv[1:])
    try:
        build_app()(prog_name="irem")
    except IremError as error:
        say(str(error), "red", stderr=True)
        sys.exit(error.exit_status)
    except OSError as error:
        say(f"{error.filename or 'System error'}: {error.strerror or error}.", "red", stderr=True)
        sys.exit(DiskError.exit_status)
    finally:
        gc.freeze()  # or Python would walk every object once more on its way out


def _start_unlocking(words: list[str]) -> None:
    """Deriving a key takes as long as importing a command, so the two run side by side."""
    if os.environ.get("IREM_PASSPHRASE") and words and words[0] in COMMANDS and "--help" not in words:
        from iremember_cli import keys

        keys.start_unlocking()
