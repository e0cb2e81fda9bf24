"""irem memory"""

from dataclasses import asdict
from typing import Annotated

import typer

from iremember_cli.cli.output import JsonFlag, inert, print_json, say
from iremember_cli.errors import UsageError

app = typer.Typer(
    help="Inspect or correct one memory.\n\nExample: irem memory show 12", no_args_is_help=True, rich_markup_mode=None
)
MemoryId = Annotated[int, typer.Argument(metavar="ID", help="Shown beside each quotation.")]
_TONES = {"positive": 1.0, "+1": 1.0, "1": 1.0, "neutral": 0.0, "0": 0.0, "negative": -1.0, "-1": -1.0, "reset": None}


@app.command()
def show(context: typer.Context, memory_id: MemoryId, as_json: JsonFlag = False) -> None:
    """Show a memory, where it came from and how it was read.

    Example: irem memory show 12
    """
    from iremember_cli.cli.unlock import unlock
    from iremember_cli.inventory import memory_as_read

    with unlock(context).reading() as db:
        memory, reading = memory_as_read(db, memory_id)
    if as_json:
        print_json({**asdict(memory), **asdict(reading), "own_sensitive": bool(memory.own_sensitive)})
        return
    say(inert(memory.text), "bold")
    corrected = f", corrected by you (read as {_describe(reading.read_tone)})" if reading.corrected else ""
    for label, value in (
        ("When", (memory.at or "undated").replace("T", " ")),
        ("By", f"{memory.speaker_name} in {memory.thread}"),
        ("From", f"{memory.source}, {memory.place}"),
        ("About", ", ".join(f"{it['name']} ({it['as']})" for it in reading.about) or "nobody"),
        ("Kind", memory.kind + (", sensitive about you" if memory.own_sensitive else "")),
        ("Tone", _describe(memory.tone) + corrected),
        ("Reader", reading.reader),
    ):
        say(f"  {label:<7}{inert(value)}")


@app.command(context_settings={"ignore_unknown_options": True})  # so that -1 is a value
def tone(
    context: typer.Context,
    memory_id: MemoryId,
    value: Annotated[str, typer.Argument(metavar="TONE", help="positive (1), neutral (0), negative (-1) or reset.")],
) -> None:
    """Correct what a memory says of the relationship.

    Example: irem memory tone 12 neutral
    """
    from iremember_cli.cli.unlock import unlock
    from iremember_cli.derive import correct_tone

    if value.lower() not in _TONES:
        raise UsageError(f"{value!r} is not a tone. Use positive, neutral, negative or reset.")
    with unlock(context).writing() as db:
        memory = correct_tone(db, memory_id, _TONES[value.lower()])
    say(f"Memory {memory_id} now counts as {_describe(memory.tone)}.")


def _describe(tone: float | None) -> str:
    if tone is None or abs(tone) < 0.2:
        return "neutral"
    return f"{'positive' if tone > 0 else 'negative'} {tone:+.2f}"
