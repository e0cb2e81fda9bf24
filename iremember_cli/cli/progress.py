"""A progress bar with rate and time left, shown on a terminal only."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from iremember_cli.cli.output import console


@contextmanager
def progress_bar(label: str, unit: str) -> Iterator[Callable[[int, int], None]]:
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = label, BarColumn(None), MofNCompleteColumn(), TextColumn("{task.fields[rate]}"), TimeRemainingColumn()
    terminal = console(stderr=True)
    bar = Progress(*columns, console=terminal, transient=True, disable=not terminal.is_terminal, refresh_per_second=2)
    task = bar.add_task(label, rate="")

    def show(done: int, total: int) -> None:
        # Started late, so as not to draw over the bar of a model download.
        bar.start()
        speed = bar.tasks[task].speed
        bar.update(
            task, completed=done, total=total, rate=f"{speed:,.{0 if speed >= 10 else 1}f} {unit}/s" if speed else ""
        )

    try:
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()
