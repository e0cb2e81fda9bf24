"""A brief, a recap or the agenda: titles on the left, and beside each its lines with their quotations.

A line gives its day and its memory's id before any stored text, so that right-to-left text cannot move them.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from iremember_cli.cli.output import console, styled
from iremember_cli.cli.quotations import exchange

if TYPE_CHECKING:
    from rich.text import Text

    from iremember_cli.answer.result import Answer, Entry
    from iremember_cli.store.memories import Memory

_LONGEST = 180  # characters of a quotation
_NARROW = 60  # columns; on fewer, each title has a line of its own


def print_sections(answer: "Answer", me: str) -> None:
    from rich.cells import cell_len

    screen, cited = console(), {memory.id: memory for memory in answer.citations}
    beside = screen.width >= _NARROW
    margin = max(cell_len(title) for title, _ in answer.sections) + 2 if beside else 2
    for title, entries in answer.sections:
        lead = styled(title, "cyan")
        if not beside:
            screen.print(lead)
            lead = styled("")
        for entry in entries:
            for part, text in enumerate(_parts(answer, entry, cited.get(entry.memory_id or 0), me)):
                for number, line in enumerate(text.wrap(screen, screen.width - margin - 2)):
                    line.rstrip()
                    line.pad_left(margin - lead.cell_len + 2 * bool(part or number))
                    screen.print(styled("").append_text(lead).append_text(line))
                    lead = styled("")


def _parts(answer: "Answer", entry: "Entry", memory: "Memory | None", me: str) -> Iterator["Text"]:
    from rich.text import Text

    words = Text.assemble((f"{entry.handle} " if entry.handle else "", "dim"), styled(entry.text))
    if not memory:
        yield words
    elif not entry.quoted:
        yield words if entry.handle else words.append(f" #{memory.id}", "dim")
    else:
        day = (memory.at or "")[:10]
        if entry.text not in ("", day):
            yield words
        turns = exchange(memory, answer.context_of(memory), me, _LONGEST)
        is_named = turns[1:] or memory.speaker == "me" or memory.speaker_name == entry.text
        speaker = "" if is_named else f"{memory.speaker_name}:"
        source = styled(f"{day} #{memory.id} {speaker}", "dim").append(" ")
        yield Text.assemble(source, Text(" / ", "dim").join(turns))
