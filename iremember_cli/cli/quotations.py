"""Numbered, dated quotations.

Each quotation has lines of its own under its heading, so a terminal that lays Arabic out from right to left cannot
move the number or the date.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from iremember_cli.cli.output import console, inert, styled

if TYPE_CHECKING:
    from rich.text import Text

    from iremember_cli.profiles.citing import Context
    from iremember_cli.store.memories import Memory

_LONGEST = 400  # characters; `irem memory show` has the rest
_LONGEST_CONTEXT = 160
_INDENT = 6


def print_quotations(
    memories: Sequence["Memory"],
    remarks: Mapping[int, str] | None = None,
    contexts: Mapping[int, "Context"] | None = None,
    *,
    me: str = "me",
    undated: str = "undated",
) -> None:
    """Number the memories from 1. `remarks`, such as "against the trend", and `contexts` are by memory id."""
    from rich.text import Text

    for number, memory in enumerate(memories, 1):
        lines = exchange(memory, (contexts or {}).get(memory.id), me, _LONGEST)
        speaker = "" if lines[1:] else _speaker(memory, me)
        where = "" if memory.thread == speaker else memory.thread
        heading = Text.assemble(
            (f"{f'[{number}]':>{_INDENT - 1}} ", "cyan"),
            (memory.at[:10] if memory.at else undated, "bold"),
            (f"  #{memory.id}  ", "dim"),
            styled(", ".join(filter(None, (speaker, where))), "dim"),
        )
        if remark := (remarks or {}).get(memory.id):
            heading.append(f"  ({remark})", "yellow")
        print_wrapped(heading, 0, _INDENT)
        for line in lines:
            print_wrapped(line, _INDENT, _INDENT + 2 * (len(lines) > 1))


def exchange(memory: "Memory", context: "Context | None", me: str, longest: int) -> list["Text"]:
    """The memory amid its dimmed context, a line for each turn. Speakers are named when there are several."""
    from rich.text import Text

    shown = context.around(memory) if context else [memory]
    turns = [list(turn) for _, turn in groupby(shown, key=lambda it: it.speaker_name)]
    lines = []
    for turn in turns:
        line = styled(f"{_speaker(turn[0], me)}:", "dim").append(" ") if turns[1:] else Text()
        for index, it in enumerate(turn):
            limit, text = longest if it is memory else _LONGEST_CONTEXT, inert(it.text)
            same_message = (it.at, it.place) == (turn[index - 1].at, turn[index - 1].place)
            line.append("" if not index else " " if same_message else " / ", "dim")
            line.append(
                text if len(text) <= limit else f"{text[:limit].rstrip()}…", "not dim" if it is memory else "dim"
            )
        lines.append(line)
    return lines


def print_indented(text: str, style: str = "", indent: int = _INDENT) -> None:
    print_wrapped(styled(text, style), indent, indent)


def print_wrapped(text: "Text", first: int, rest: int) -> None:
    """Wrap by display width, with no trailing blanks. The first line and the rest each have their indent."""
    for number, line in enumerate(text.wrap(console(), max(console().width - max(first, rest), 10))):
        line.rstrip()
        line.pad_left(rest if number else first)
        console().print(line)


def _speaker(memory: "Memory", me: str) -> str:
    return me if memory.speaker == "me" else memory.speaker_name
