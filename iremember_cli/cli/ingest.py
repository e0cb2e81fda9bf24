"""irem ingest"""

from datetime import datetime
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Annotated, cast

import typer

from iremember_cli.cli.options import day_option
from iremember_cli.cli.output import JsonFlag, inert, interactive, say
from iremember_cli.errors import UsageError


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
    show_withheld: Annotated[
        bool, typer.Option("--show-withheld", help="With --dry-run: print what the gate would withhold.")
    ] = False,
    review_withheld: Annotated[
        bool, typer.Option("--review-withheld", help="Go through the withheld lines, and keep the false alarms.")
    ] = False,
    no_questions: Annotated[bool, typer.Option("--no-questions", help="Do not offer questions afterwards.")] = False,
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

    if show_withheld and not dry_run:
        raise UsageError("--show-withheld goes with --dry-run. To keep a withheld line, use --review-withheld.")
    if review_withheld and (dry_run or not interactive()):
        raise UsageError("--review-withheld asks about each line, so it needs a terminal and no --dry-run.")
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
    if dry_run and not show_withheld:
        ingest_report.show_plan(plan, as_json=as_json)
        return

    from iremember_cli.cli import withheld
    from iremember_cli.cli.judge_offer import consult_judge, offer_judge
    from iremember_cli.cli.models import fetch_ranker_if_due
    from iremember_cli.cli.progress import progress_bar
    from iremember_cli.ingest.pipeline import ingest
    from iremember_cli.ingest.withheld import withheld_lines
    from iremember_cli.reader.reader import Reader

    owner = find_owner(database, plan, me or (), _ask_owner if interactive() else None)
    load_reader = cache(Reader)
    if dry_run:
        lines = list(withheld_lines(database, plan, owner, load_reader()))
        ingest_report.show_plan(plan, as_json=as_json, withheld=lines)
        if not as_json:
            withheld.show_withheld(lines)
        return
    database = database or unlock(context, create=True)
    kept = withheld.review_withheld(withheld_lines(database, plan, owner, load_reader())) if review_withheld else []
    keep = {line.as_false_alarm for line in kept}
    with progress_bar("Reading", "messages") as progress:
        counts = ingest(database, plan, owner, reread=reread, keep=keep, progress=progress, load_reader=load_reader)
    consult_judge(database)
    ingest_report.show_summary(database, plan, owner, counts, as_json=as_json)
    fetch_ranker_if_due()
    if interactive() and not (as_json or no_questions):
        from iremember_cli.cli.people.asking import offer_questions

        offer_questions(database, counts.new)
        offer_judge(database)


def _ask_owner(app: str, names: list[str]) -> str | None:
    shown = names[:20]
    say(f"Which of these are you in the {app} export?", stderr=True)
    for number, name in enumerate(shown, 1):
        say(f"  {number}. {inert(name)}", stderr=True)
    choices = {"0": None, **{name: name for name in names}, **{str(n): name for n, name in enumerate(shown, 1)}}
    while (choice := typer.prompt("Number or name (0 if you wrote nothing there)", err=True).strip()) not in choices:
        say("That is not one of them.", "yellow", stderr=True)
    return choices[choice]
