"""`irem ingest` of irem's own JSON export."""

from pathlib import Path

import typer

from iremember_cli.cli.output import count, print_json, say, warn
from iremember_cli.cli.unlock import unlock
from iremember_cli.errors import UsageError
from iremember_cli.export.restore import read_export, restore


def restore_export(context: typer.Context, paths: list[Path], *, narrowed: bool, dry_run: bool, as_json: bool) -> None:
    if len(paths) > 1 or narrowed:
        raise UsageError("An irem export is restored whole and on its own, without other files, --only or --since.")
    document = read_export(paths[0])
    if not dry_run:
        restore(unlock(context, create=True), document, paths[0].name)
    warn("An export holds no forget blocks: what you had forgotten can be ingested again. `irem backup` keeps them.")
    memories, messages = document["memories"], len(document["store"]["tables"]["messages"])
    if not as_json:
        held = f"{count(len(memories), 'memory', 'memories')} of {count(len(document['people']), 'person', 'people')}"
        say(f"Would restore {held}. Nothing was stored." if dry_run else f"Restored {held}.")
        return
    days = [memory["at"][:10] for memory in memories if memory["at"]]
    preview = [{"at": it["at"], "sender": it["speaker_name"], "text": it["text"]} for it in memories]
    report = {"messages": messages, "new": 0 if dry_run else messages, "withheld": 0, "skipped": 0}
    dates = {"first_day": min(days, default=None), "last_day": max(days, default=None)}
    speakers = sorted({line["sender"] for line in preview})
    print_json({**report, "speakers": speakers, **dates, **({"preview": preview, "contacts": []} if dry_run else {})})
