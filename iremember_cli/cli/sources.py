"""irem sources"""

from dataclasses import asdict

import typer

from iremember_cli.cli.output import JsonFlag, console, inert, print_json, say, styled


def command(context: typer.Context, as_json: JsonFlag = False) -> None:
    """List the files that have been ingested.

    Example: irem sources
    """
    from rich.table import Column, Table

    from iremember_cli.cli.unlock import unlock
    from iremember_cli.inventory import sources_of

    with unlock(context).reading() as db:
        sources, excluded = sources_of(db)
    if as_json:
        print_json([asdict(source) for source in sources])
        return
    table = Table(Column("Source", overflow="fold"), "App", Column("Items", justify="right"), "Dates", box=None)
    for source in sources:
        dates = f"{source.first_day} to {source.last_day}" if source.first_day else ""
        table.add_row(styled(source.name), styled(source.app), f"{source.messages or source.contacts:,}", dates)
    console().print(table if sources else "Nothing is stored. Try `irem ingest FILE`.")
    if excluded:
        say(f"Excluded: {inert(', '.join(excluded))}", "dim")
