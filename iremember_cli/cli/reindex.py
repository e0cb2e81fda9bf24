"""irem reindex"""

from dataclasses import asdict
from typing import Annotated

import typer

from iremember_cli.cli.output import JsonFlag, count, print_json, say


def command(
    context: typer.Context,
    everything: Annotated[bool, typer.Option("--all", help="Also what the current reader has already read.")] = False,
    me: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Correct who you are in the chats.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Read stored memories again after an upgrade.

    Your corrections are kept, and what the newer privacy gate catches is purged.

    Example: irem reindex
    """
    from iremember_cli.cli.progress import progress_bar
    from iremember_cli.cli.unlock import unlock
    from iremember_cli.ingest.reindex import reindex

    database = unlock(context)
    with progress_bar("Rereading", "messages") as progress:
        done = reindex(database, everything=everything, me=me or (), progress=progress)
    if as_json:
        print_json(asdict(done))
        return
    if done.labels:
        say(f"Cut {count(done.labels, 'sensitive title or name', 'sensitive titles and names')} down.")
    if done.forgotten:
        say(f"Deleted {count(done.forgotten, 'memory', 'memories')} of people whom you had forgotten.")
    if done.messages:
        say(f"Reread {count(done.messages, 'message')}; purged {count(done.purged, 'sensitive sentence')}.")
        say("To recover what an older gate withheld wrongly: irem ingest --reread FILE", "dim")
    else:
        say("Every memory was read by the current reader.")
