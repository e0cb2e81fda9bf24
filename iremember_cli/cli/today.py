"""irem today"""

from datetime import date, datetime
from pathlib import Path
from typing import Annotated

import typer

from iremember_cli.cli.options import LanguageOption, day_option, language_or_default
from iremember_cli.cli.output import JsonFlag, count, inert, print_json, say, warn
from iremember_cli.cli.stories import show_answer
from iremember_cli.errors import UsageError


def command(
    context: typer.Context,
    dismiss: Annotated[list[str] | None, typer.Option(metavar="ID", help="Stop showing this reminder.")] = None,
    undismiss: Annotated[list[str] | None, typer.Option(metavar="ID", help="Show it again.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Show the dismissed ones too.")] = False,
    ics: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Write the coming year's dates for a calendar.")
    ] = None,
    today: Annotated[datetime | None, day_option("The day that dates count from.")] = None,
    language: LanguageOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Show what is coming and who has gone quiet.

    Birthdays, other people's events and promises of the next two weeks, ties that cooled, and this day in earlier
    years. Each line starts with the id that dismisses it. `irem people mute` hides a person for good.

    Example: irem today --dismiss p412
    """
    from iremember_cli.answer.options import Options

    day = (today or datetime.now()).date()
    options = Options(day, intent="agenda", language=language_or_default(language), dismissed=everything)
    if dismiss or undismiss:
        _decide(context, day, dismiss or [], undismiss or [])
    if ics:
        _write_calendar(context, ics, day, options.language or "en", as_json=as_json)
    else:
        show_answer(context, "", options, as_json=as_json)


def _decide(context: typer.Context, day: date, dismiss: list[str], undismiss: list[str]) -> None:
    from iremember_cli.answer.reminders import set_dismissed
    from iremember_cli.cli.unlock import unlock

    with unlock(context).writing() as db:
        set_dismissed(db, day, dict.fromkeys(dismiss, True) | dict.fromkeys(undismiss, False))


def _write_calendar(context: typer.Context, path: Path, day: date, language: str, *, as_json: bool) -> None:
    from iremember_cli.cli.unlock import unlock
    from iremember_cli.files import refuse_to_overwrite, write_private
    from iremember_cli.report.calendar import calendar_of, is_calendar

    if path.suffix.lower() != ".ics":
        raise UsageError(f"{path} is not the name of a calendar. Give one that ends in .ics.")
    refuse_to_overwrite(path, lambda start, _: is_calendar(start))
    with unlock(context).reading() as db:
        text, dates = calendar_of(db, day, language)
    write_private(path, [text])
    if as_json:
        print_json({"path": path.absolute(), "dates": dates})
    else:
        say(f"Wrote {count(dates, 'date')} to {inert(str(path))}.")
    warn("The file is not encrypted, `irem forget` cannot reach it, and a calendar may copy it to its server.")
