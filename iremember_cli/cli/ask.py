"""`irem ask`: one question, a file of them, or a prompt."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from iremember_cli.cli.options import day_option
from iremember_cli.cli.output import JsonFlag, interactive, print_json
from iremember_cli.errors import InputError, UsageError


def command(
    context: typer.Context,
    question: Annotated[
        list[str] | None, typer.Argument(metavar="[QUESTION]", help="Left out, a prompt opens.", show_default=False)
    ] = None,
    from_: Annotated[Path | None, typer.Option("--from", metavar="FILE", help="Answer each line of a file.")] = None,
    person: Annotated[str | None, typer.Option(metavar="NAME", help="Whom it is about: an id or an alias.")] = None,
    since: Annotated[datetime | None, day_option("Start of the period, whatever the question says.")] = None,
    until: Annotated[datetime | None, day_option("End of the period.")] = None,
    today: Annotated[datetime | None, day_option("The day that dates count from.")] = None,
    limit: Annotated[
        int | None, typer.Option(metavar="N", help="How many memories to cite; 5, or 7 for a why.")
    ] = None,
    budget: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="Skip the model and read less if time is short.")
    ] = None,
    search: Annotated[bool, typer.Option("--search", help="Search the text, whatever the question.")] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Show the route, person, period and costs.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Ask about a person, a relationship or a fact.

    In English, French, Arabic, Spanish or German.

    Example: irem ask "is it better with Karim since spring?"
    """
    from iremember_cli.answer.options import Options
    from iremember_cli.answer.router import answer, prepare
    from iremember_cli.cli.answers import print_answer
    from iremember_cli.cli.prompt import Prompt
    from iremember_cli.cli.unlock import unlock

    if question and from_:
        raise UsageError("Give a question or --from FILE, not both.")
    if not question and not from_ and (as_json or not interactive()):
        raise UsageError("Give a question or --from FILE. The prompt needs a terminal, and does not take --json.")
    first, last, now = (day.date() if day else None for day in (since, until, today))
    options = Options(
        now or datetime.now().date(), budget=budget, since=first, until=last, person=person, search=search
    ).citing(limit)
    questions = _lines(from_) if from_ else [" ".join(question)] if question else None
    prepare()  # while the key is being derived
    database = unlock(context)
    if questions is None:
        Prompt(database, options, explain=explain).converse()
        return
    if question and not as_json and interactive():
        Prompt(database, options, explain=explain).ask_once(questions[0])
        return
    with database.reading() as db:
        answers = [answer(db, text, options) for text in questions]
    if as_json:
        values = [one.to_json(explain=explain) for one in answers]
        print_json(values if from_ else values[0])
        return
    for text, one in zip(questions, answers, strict=True):
        print_answer(one, explain=explain, question=text if from_ else None)


def _lines(path: Path) -> list[str]:
    from iremember_cli.answer.question.parse import NO_QUESTION, is_question

    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8, one question a line.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    for number, line in enumerate(lines, 1):
        if line.strip() and not is_question(line):
            raise InputError(f"{path}, line {number}: {NO_QUESTION}")
    return [line for line in lines if line.strip()]
