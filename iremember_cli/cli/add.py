"""irem add"""

import sys
from dataclasses import asdict
from datetime import datetime
from typing import Annotated

import typer

from iremember_cli.cli.output import JsonFlag, count, print_json, say
from iremember_cli.errors import InputError


def command(
    context: typer.Context,
    text: Annotated[
        list[str] | None, typer.Argument(metavar="[TEXT]", help="Else standard input, or a prompt.")
    ] = None,
    date: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d", "%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M"], metavar="DAY", help="Default: now."),
    ] = None,
    undated: Annotated[bool, typer.Option("--undated", help="Searchable, but in no trend.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Remember a quick note.

    Without TEXT it prompts, which keeps the note out of your shell history.

    Example: irem add "Ada drove me to the station." --date 2026-03-14
    """
    from iremember_cli.cli.unlock import unlock
    from iremember_cli.ingest.note import LONGEST_NOTE, add_note

    database = unlock(context, create=True)
    note = " ".join(text) if text and text != ["-"] else _read_note(LONGEST_NOTE + 1)
    counts = add_note(database, note, None if undated else date or datetime.now())
    if as_json:
        print_json(asdict(counts))
        return
    say("Noted." if counts.new else "Not stored: you forgot this." if counts.blocked else "Already noted.")
    if counts.withheld:
        say(f"Withheld {count(counts.withheld, 'sensitive sentence')} about other people.")


def _read_note(limit: int) -> str:
    if sys.stdin.isatty():
        say("Type your note, and end it with an empty line.", "dim", stderr=True)
        return "".join(iter(lambda: sys.stdin.readline().lstrip("\n"), ""))
    try:
        return sys.stdin.buffer.read(4 * limit).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("Standard input is not UTF-8. Save it to a file and use `irem ingest --encoding`.") from None
