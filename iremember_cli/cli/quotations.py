"""Numbered, dated quotations.

Each quotation has lines of its own under its heading, so a terminal that lays Arabic out from right to left cannot
move the number or the date.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from iremember_cli.cli.output import console, inert, styled

if TYPE_CHECKING:
    from iremember_cli.store.memories import Memory

_LONGEST = 400  # characters; `irem memory show` has the rest
_INDENT = 6


def print_quotations(
    memories: Sequence["Memory"], remarks: Mapping[int, str] | None = None, *, me: str = "me", undated: str = "undated"
) -> None:
    """Number the memories from 1. `remarks` are by memory id, such as "against the trend"."""
    from rich.text import Text

    for number, memory in enumerate(memories, 1):
        speaker = me if memory.speaker == "me" else memory.speaker_name
        where = "" if memory.thread == speaker else memory.thread
        heading = Text.assemble(
            (f"{f'[{number}]':>{_INDENT - 1}} ", "cyan"),
            (memory.at[:10] if memory.at else undated, "bold"),
            (f"  #{memory.id}  ", "dim"),
            styled(", ".join(filter(None, (speaker, where))), "dim"),
        )
        console().print(heading, no_wrap=True, overflow="ellipsis", crop=True)
        if remark := (remarks or {}).get(memory.id):
            print_indented(f"({remark})", "yellow")
        text = inert(memory.text)
        print_indented(text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…")


def print_indented(text: str, style: str = "", indent: int = _INDENT) -> None:
    """Wrap by display width, with no trailing blanks."""
    for line in styled(text, style).wrap(console(), max(console().width - indent, 10)):
        line.rstrip()
        line.pad_left(indent)
        console().print(line)
