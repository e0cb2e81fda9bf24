"""An answer on the screen."""

from typing import TYPE_CHECKING

from iremember_cli.cli.chart import print_chart
from iremember_cli.cli.output import say
from iremember_cli.cli.quotations import print_indented, print_quotations
from iremember_cli.cli.sections import print_sections

if TYPE_CHECKING:
    from iremember_cli.answer.result import Answer

_VERDICT_STYLES = {"improving": "bold green", "worsening": "bold red"}
_NEAR_MISSES = 3  # shown under "the text does not clearly say"


def print_answer(answer: "Answer", *, explain: bool = False, question: str | None = None) -> None:
    from iremember_cli.answer.wording import Wording

    word = Wording(answer.language)
    if question:
        print_indented(f"> {question}", "cyan", 0)
    if answer.preface:
        print_indented(answer.preface, "yellow", 0)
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
        if answer.route == "vector" and answer.verdict == "not_enough_evidence":
            cited = cited[:_NEAR_MISSES]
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
