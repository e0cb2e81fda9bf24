"""irem export"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from iremember_cli.cli.output import count, say, warn


class ExportFormat(StrEnum):
    json = "json"
    markdown = "markdown"
    csv = "csv"


def command(
    context: typer.Context,
    format_: Annotated[ExportFormat, typer.Option("--format", case_sensitive=False)] = ExportFormat.json,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="PATH", help="A file; a folder for Markdown or all CSV tables."),
    ] = None,
    person: Annotated[str | None, typer.Option("--person", metavar="PERSON", help="Only what is held on them.")] = None,
    their_words: Annotated[bool, typer.Option("--their-words", help="With --person: only what they wrote.")] = False,
) -> None:
    """Write out everything, unencrypted.

    Example: irem export --format markdown --output vault
    """
    from iremember_cli.cli.unlock import unlock
    from iremember_cli.export.write import export

    memories = export(unlock(context), format_.value, output, person, their_words=their_words)
    if output:
        say(f"Exported {count(memories, 'memory', 'memories')} to {output}.", stderr=True)
    warn("An export is not encrypted, and `irem forget` cannot reach it.")
