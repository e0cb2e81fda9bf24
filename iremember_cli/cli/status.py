"""irem status"""

from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from iremember_cli.cli.output import JsonFlag, console, count, print_json, styled

if TYPE_CHECKING:
    from iremember_cli.models.inventory import Entry
    from iremember_cli.status import Status


def command(
    context: typer.Context,
    names: Annotated[bool, typer.Option("--names", help="Only people's names, for shell completion.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Show the store, its counts, the models and what waits.

    Example: irem status
    """
    if names:
        _print_names(context, as_json=as_json)
        return
    from rich.table import Column, Table

    from iremember_cli.cli.unlock import unlock_if_present
    from iremember_cli.keys import store_path
    from iremember_cli.models.inventory import inventory
    from iremember_cli.status import status_of

    path, database = store_path(context.obj), unlock_if_present(context, quietly=False)
    status = status_of(database) if database else None
    encoder, ranker, *judges = inventory()
    judge = next((entry for entry in judges if entry.selected), None)
    if as_json:
        models = {"encoder": asdict(encoder), "ranker": asdict(ranker), "judge": judge and asdict(judge)}
        figures = asdict(status) if status else {}
        figures |= figures.pop("totals", {})
        print_json({"profile": path.stem, "path": path, "exists": status is not None, **figures, **models})
        return
    table = Table.grid(Column(style="bold", no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for label, text in (("Store", str(path)), *_contents(status), *_models(encoder, ranker, judge), *_waiting(status)):
        table.add_row(label, styled(text))
    console().print(table)


def _print_names(context: typer.Context, *, as_json: bool) -> None:
    from iremember_cli.cli.unlock import unlock_if_present
    from iremember_cli.completion import completions

    found = []
    if database := unlock_if_present(context, quietly=True):
        with database.reading() as db:
            found = completions(db)
    if as_json:
        print_json(found)
    elif found:
        print("\n".join(found))


def _contents(status: "Status | None") -> Iterator[tuple[str, str]]:
    if not status:
        yield "", "not created yet: `irem ingest FILE` starts it"
        return
    held = status.totals
    yield "", f"encrypted, {status.bytes / 1e6:,.1f} MB"
    dates = f", {held.first_day} to {held.last_day}" if held.first_day else ""
    yield "Sources", f"{held.sources:,}{dates}"
    yield "Memories", f"{held.memories:,} from {count(held.messages, 'message or entry', 'messages and entries')}"
    yield "Withheld", f"{count(held.withheld, 'sensitive sentence')} about other people"
    yield "People", f"{held.people:,}" + (f", {status.muted:,} muted" if status.muted else "")


def _models(encoder: "Entry", ranker: "Entry", judge: "Entry | None") -> Iterator[tuple[str, str]]:
    yield "Encoder", "ready" if encoder.ready else "not ready: the next ingest prepares it"
    yield "Ranker", "ready" if ranker.ready else "not ready, so search finds less: `irem models pull ranker`"
    yield "Judge", judge.name + ("" if judge.ready else ", but its file is missing") if judge else "none (optional)"


def _waiting(status: "Status | None") -> Iterator[tuple[str, str]]:
    if not status:
        return
    pairs = status.pending_reviews
    yield "Review", f"{count(pairs, 'doubtful pair')}: `irem people review`" if pairs else "nothing waiting"
    if status.unfinished:
        yield "To do", "an ingest was interrupted: run it again"
    if status.to_reindex:
        yield "To do", f"an older reader read {count(status.to_reindex, 'message')}: `irem reindex`"
