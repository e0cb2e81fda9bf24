"""irem ingest"""

from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated, cast

import typer

from iremember_cli.cli.options import day_option
from iremember_cli.cli.output import JsonFlag, inert, interactive, say


class DateOrder(StrEnum):
    dmy = "dmy"
    mdy = "mdy"
    ymd = "ymd"


def command(
    context: typer.Context,
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Export files, folders or zips.")],
    me: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Your name in the chats; remembered.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List what the files hold and store nothing.")] = False,
    only: Annotated[list[str] | None, typer.Option(metavar="TITLE", help="Take only this chat or journal.")] = None,
    exclude: Annotated[list[str] | None, typer.Option(metavar="TITLE", help="Leave this out, now and later.")] = None,
    since: Annotated[datetime | None, day_option("Skip older text.")] = None,
    date: Annotated[datetime | None, day_option("The day of undated notes.")] = None,
    encoding: Annotated[str, typer.Option(metavar="NAME", help="For text that is not UTF-8.")] = "utf-8-sig",
    date_order: Annotated[DateOrder | None, typer.Option(help="How to read 03/04/2026.")] = None,
    reread: Annotated[bool, typer.Option("--reread", help="Give withheld text to the current gate again.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Read journals, chat exports and contacts.

    Example: irem ingest journal.md "WhatsApp Chat with Ada.zip" --me Sam
    """
    from iremember_cli.cli import ingest_report
    from iremember_cli.cli.unlock import unlock, unlock_if_present
    from iremember_cli.export.restore import is_export
    from iremember_cli.ingest.plan import find_owner, make_plan, records_of
    from iremember_cli.lang.dates import DateOrder
    from iremember_cli.sources import records

    if any(map(is_export, paths)):
        from iremember_cli.cli.restore import restore_export

        restore_export(context, paths, narrowed=bool(only or exclude or since), dry_run=dry_run, as_json=as_json)
        return
    options = records.ReadOptions(encoding, cast(DateOrder | None, date_order and date_order.value))
    database = unlock_if_present(context, quietly=dry_run)
    plan = make_plan(
        database, records_of(paths, options, date), only=only or (), exclude=exclude or (), since=since and since.date()
    )
    ingest_report.show_warnings(plan)
    if dry_run:
        ingest_report.show_plan(plan, as_json=as_json)
        return

    from iremember_cli.cli.judge_offer import consult_judge
    from iremember_cli.cli.progress import progress_bar
    from iremember_cli.ingest.pipeline import ingest

    owner = find_owner(database, plan, me or (), _ask_owner if interactive() else None)
    database = database or unlock(context, create=True)
    with progress_bar("Reading", "messages") as progress:
        counts = ingest(database, plan, owner, reread=reread, progress=progress)
    consult_judge(database)
    ingest_report.show_summary(database, plan, owner, counts, as_json=as_json)


def _ask_owner(app: str, names: list[str]) -> str | None:
    shown = names[:20]
    say(f"Which of these are you in the {app} export?", stderr=True)
    for number, name in enumerate(shown, 1):
        say(f"  {number}. {inert(name)}", stderr=True)
    choices = {"0": None, **{name: name for name in names}, **{str(n): name for n, name in enumerate(shown, 1)}}
    while (choice := typer.prompt("Number or name (0 if you wrote nothing there)", err=True).strip()) not in choices:
        say("That is not one of them.", "yellow", stderr=True)
    return choices[choice]
