"""irem report"""

from datetime import date, datetime
from pathlib import Path
from typing import Annotated

import typer

from iremember_cli.cli.options import LanguageOption, day_option, language_or_default
from iremember_cli.cli.output import JsonFlag, inert, print_json, say, warn
from iremember_cli.errors import UsageError


def command(
    context: typer.Context,
    person: Annotated[str, typer.Argument(metavar="PERSON", help="An id, a name or a role.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="PATH", help="Default: their id, then .html.")
    ] = None,
    since: Annotated[datetime | None, day_option("First day.")] = None,
    until: Annotated[datetime | None, day_option("Last day.")] = None,
    language: LanguageOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Write one person's timeline as an HTML page.

    The page is self-contained, and is not encrypted.

    Example: irem report Karim -o karim.html
    """
    from iremember_cli.answer.options import Options
    from iremember_cli.cli.unlock import unlock
    from iremember_cli.files import refuse_to_overwrite, write_private
    from iremember_cli.people.lookup import require_person
    from iremember_cli.report.page import is_report, render

    if output and output.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"{output} is not the name of a web page. Give one that ends in .html.")
    first, last = (day.date() if day else None for day in (since, until))
    options = Options(date.today(), since=first, until=last, language=language_or_default(language))
    with unlock(context).reading() as db:
        found = require_person(db, person)
        page = render(db, found.id, options)
    path = output or Path(f"{found.id}.html")
    refuse_to_overwrite(path, lambda start, _: is_report(start))
    write_private(path, [page])
    if as_json:
        print_json({"person": {"id": found.id, "name": found.name}, "path": path.absolute()})
    else:
        say(f"Wrote {inert(str(path))}.")
    warn("The page is not encrypted, and `irem forget` cannot reach it.")
