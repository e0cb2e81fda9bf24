"""An answer on the screen, and the prompt that asks one question after another."""

from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING

from iremember_cli.cli.chart import print_chart
from iremember_cli.cli.output import END_OF_INPUT, say, warn
from iremember_cli.cli.quotations import print_indented, print_quotations
from iremember_cli.cli.sections import print_sections
from iremember_cli.errors import NotFoundError, UsageError

if TYPE_CHECKING:
    from iremember_cli.answer.options import Options
    from iremember_cli.answer.result import Answer
    from iremember_cli.store.database import Database

_VERDICT_STYLES = {"improving": "bold green", "worsening": "bold red"}
_LEAVING = {"exit", "quit", "q"}


def print_answer(answer: "Answer", *, explain: bool = False, question: str | None = None) -> None:
    from iremember_cli.answer.wording import Wording

    word = Wording(answer.language)
    if question:
        print_indented(f"> {question}", "cyan", 0)
    print_indented(answer.headline, _VERDICT_STYLES.get(answer.verdict or "", "bold"), 0)
    if answer.sections:
        print_sections(answer, word("label.me"))
    elif answer.timeline:
        say()
        print_chart(answer.timeline, tense=word("label.tense"), warm=word("label.warm"), count=word("label.memories"))
        say()
    for line in answer.lines:
        print_indented(line, indent=0)
    for note in answer.notes:
        print_indented(note, "yellow", 0)
    if answer.citations and not answer.sections:
        say()
        # No sentence of a trend points at a number, so its episodes can be read in time order.
        cited = sorted(answer.citations, key=lambda it: it.at or "") if answer.kind == "trend" else answer.citations
        print_quotations(cited, answer.remarks, answer.contexts, me=word("label.me"), undated=word("label.undated"))
    if explain:
        _print_explanation(answer)
    if question:
        say()


def _print_explanation(answer: "Answer") -> None:
    say()
    for name, value in answer.understood.items():
        shown = ", ".join(value) if isinstance(value, list) else value
        print_indented(f"{name}: {shown or '-'}", "dim", 2)
    for step in answer.steps:
        say(f"  {step.seconds * 1000:7.1f} ms  {step.name}", "dim")


def converse(database: "Database", options: "Options", *, explain: bool) -> None:
    """The model stays loaded between questions, but not the connection: an idle reader would hold up `irem forget`."""
    from iremember_cli.answer.router import answer

    with suppress(ImportError):  # line editing; absent on Windows. Its history is never written to disk.
        import_module("readline")
    say(f'Ask a question. "He" and "she" mean the person of the last answer. {END_OF_INPUT} leaves.', "dim")
    while True:
        try:
            question = input("\n> ").strip()
            if question.lower() in _LEAVING:
                return
            if question:
                with database.reading() as db:
                    reply = answer(db, question, options)
                print_answer(reply, explain=explain)
                options = replace(options, previous_person=reply.subject or options.previous_person)
        except (UsageError, NotFoundError) as error:
            warn(str(error))
        except KeyboardInterrupt:
            say()
        except EOFError:
            say()
            return
