"""irem brief"""

from datetime import datetime
from typing import Annotated

import typer

from iremember_cli.cli.options import LanguageOption, day_option, language_or_default
from iremember_cli.cli.output import JsonFlag
from iremember_cli.cli.stories import show_answer


def command(
    context: typer.Context,
    person: Annotated[list[str], typer.Argument(metavar="PERSON", help="An id, a name or a role.")],
    today: Annotated[datetime | None, day_option("The day that dates count from.")] = None,
    language: LanguageOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Show what to know before seeing someone.

    How things stand, their news, what is coming for them, their birthday, and promises each way.

    Example: irem brief Karim
    """
    from iremember_cli.answer.options import Options

    day = (today or datetime.now()).date()
    options = Options(day, person=" ".join(person), intent="brief", language=language_or_default(language))
    show_answer(context, "", options, as_json=as_json)
