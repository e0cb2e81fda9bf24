"""irem recap"""

from datetime import datetime
from typing import Annotated

import typer

from iremember_cli.cli.options import LanguageOption, day_option, language_or_default
from iremember_cli.cli.output import JsonFlag
from iremember_cli.cli.stories import show_answer


def command(
    context: typer.Context,
    period: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PERIOD]", help="In words. Default: the last 30 days written.", show_default=False),
    ] = None,
    since: Annotated[datetime | None, day_option("First day.")] = None,
    until: Annotated[datetime | None, day_option("Last day.")] = None,
    today: Annotated[datetime | None, day_option("The day that dates count from.")] = None,
    language: LanguageOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Sum up a period: events, people and changes.

    Example: irem recap september
    """
    from iremember_cli.answer.options import Options

    first, last = (day.date() if day else None for day in (since, until))
    day = (today or datetime.now()).date()
    options = Options(day, since=first, until=last, intent="recap", language=language_or_default(language))
    show_answer(context, " ".join(period or ()), options, as_json=as_json)
