"""The judge's part of `irem ingest`. All of it is optional, so its failures are warnings, and it prints to stderr."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import typer

from iremember_cli.cli.models import examine, show_exam
from iremember_cli.cli.output import count, inert, say, warn
from iremember_cli.cli.progress import progress_bar
from iremember_cli.errors import BusyStoreError, DiskError, ModelError
from iremember_cli.judging import judge_pending, pairs_to_judge
from iremember_cli.models import choice
from iremember_cli.models.judges import RECOMMENDED

if TYPE_CHECKING:
    from iremember_cli.store.database import Database

_BUDGET_SECONDS = "60"


def consult_judge(database: "Database") -> None:
    """Let the selected judge weigh the doubtful pairs that it has not seen."""
    with _only_warning():
        with progress_bar("Judging", "pairs") as progress:
            summary = judge_pending(database, _budget(), progress)
        if summary.asked:
            left = f"; {summary.left:,} more wait for the next ingest" if summary.left else ""
            say(f"The judge weighed {count(summary.asked, 'doubtful pair')}{left}.", stderr=True)
        for first, second in summary.merged:
            say(f"  Merged {inert(first)} and {inert(second)}. `irem people split` parts them.", stderr=True)


def offer_judge(database: "Database") -> None:
    """Once, on a terminal, if the user's own answers have left it something to do."""
    with _only_warning():
        if choice.has_chosen() or not _budget() or not (doubtful := pairs_to_judge(database)):
            return
        model = RECOMMENDED.model
        say(
            f"\n{count(doubtful, 'pair')} of records may be one person. A judge model, run on this machine, "
            "can merge the clearest and order the rest. It is optional, and needs 4 GB of memory.",
            stderr=True,
        )
        if typer.confirm(f"Download {model.name} ({model.download_mb:,} MB)?", err=True):
            show_exam(examine(model.name, RECOMMENDED.ensure()), stderr=True)
            consult_judge(database)
        else:
            choice.select_none()  # so that the offer is not made again
            say(f"`irem models pull {model.name}` does it later.", "dim", stderr=True)


@contextmanager
def _only_warning() -> Iterator[None]:
    try:
        yield
    except (ModelError, DiskError, BusyStoreError) as error:
        warn(f"What was read is saved, but the judge did not finish. {error}")


def _budget() -> int:
    seconds = os.environ.get("IREM_JUDGE_SECONDS", "").strip() or _BUDGET_SECONDS
    if not seconds.isdecimal() or len(seconds) > 6:
        raise ModelError(f"IREM_JUDGE_SECONDS must be a whole number of seconds up to 999999, not {seconds!r}.")
    return int(seconds)
