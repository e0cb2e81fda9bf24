"""The judge's part of `irem ingest`. All of it is optional, so its failures are warnings, and it prints to stderr."""

import os
from typing import TYPE_CHECKING

import typer

from iremember_cli.cli.models import examine, show_exam
from iremember_cli.cli.output import count, inert, interactive, say, warn
from iremember_cli.cli.progress import progress_bar
from iremember_cli.errors import BusyStoreError, DiskError, ModelError
from iremember_cli.inventory import pairs_in_doubt
from iremember_cli.judging import judge_pending
from iremember_cli.models import choice
from iremember_cli.models.judges import RECOMMENDED

if TYPE_CHECKING:
    from iremember_cli.store.database import Database

_BUDGET_SECONDS = "60"


def consult_judge(database: "Database") -> None:
    """With doubtful pairs: offer a judge once, on a terminal, then let the selected judge score the new ones."""
    with database.reading() as db:
        doubtful = pairs_in_doubt(db)
    if not doubtful:
        return
    try:
        budget = _budget()
        if budget and interactive() and not choice.has_chosen():
            _offer(doubtful)
        with progress_bar("Judging", "pairs") as progress:
            summary = judge_pending(database, budget, progress)
    except (ModelError, DiskError, BusyStoreError) as error:
        warn(f"What was read is saved, but the judge did not finish. {error}")
        return
    if summary.asked:
        left = f"; {summary.left:,} more wait for the next ingest" if summary.left else ""
        say(f"The judge scored {count(summary.asked, 'doubtful pair')}{left}.", stderr=True)
    for first, second in summary.merged:
        say(f"  Merged {inert(first)} and {inert(second)}. `irem people split` parts them.", stderr=True)


def _offer(doubtful: int) -> None:
    model = RECOMMENDED.model
    say(
        f"{count(doubtful, 'pair')} of names may be one person. You can decide in `irem people review`. "
        "A judge model, run on this machine, can order that queue and may merge the clearest pairs.",
        stderr=True,
    )
    if typer.confirm(f"Download {model.name} ({model.download_mb:,} MB)?", err=True):
        show_exam(examine(model.name, RECOMMENDED.ensure()), stderr=True)
    else:
        choice.select_none()  # so that the offer is not made again
        say(f"`irem models pull {model.name}` does it later.", "dim", stderr=True)


def _budget() -> int:
    seconds = os.environ.get("IREM_JUDGE_SECONDS", "").strip() or _BUDGET_SECONDS
    if not seconds.isdecimal() or len(seconds) > 6:
        raise ModelError(f"IREM_JUDGE_SECONDS must be a whole number of seconds up to 999999, not {seconds!r}.")
    return int(seconds)
