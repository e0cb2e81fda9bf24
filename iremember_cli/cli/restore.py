"""irem restore, which `irem ingest` also runs when given irem's own JSON export."""

from pathlib import Path
from typing import Annotated

import typer

from iremember_cli.cli.output import JsonFlag, YesFlag, confirm, count, print_json, say, warn
from iremember_cli.errors import UsageError


def command(
    context: typer.Context,
    backup: Annotated[Path, typer.Argument(metavar="BACKUP", help="From `irem backup`, or a JSON export.")],
    yes: YesFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Put a backup in the store's place.

    It is verified first. The store may be damaged or missing.

    Example: irem restore /media/stick/irem.db
    """
    from iremember_cli import keys
    from iremember_cli.backups import restoring
    from iremember_cli.cli.unlock import prompt
    from iremember_cli.export.restore import is_export

    if is_export(backup):
        restore_export(context, [backup], narrowed=False, dry_run=False, as_json=as_json)
        return
    path = keys.store_path(context.obj)
    with restoring(backup, path, lambda: prompt(f"Passphrase for {backup.name}")) as held:
        memories = count(held.memories, "memory", "memories") + (f", up to {held.last_day}" if held.last_day else "")
        if path.exists():
            confirm(f"Replace {path} with this backup ({memories})? All changes since will be lost.", yes=yes)
    if as_json:
        print_json({"restored": path, "memories": held.memories, "last_day": held.last_day})
    else:
        say(f"Restored {memories}. The store now has the backup's passphrase.")
    warn("Whatever you forgot after making this backup is back: forget it again.")


def restore_export(context: typer.Context, paths: list[Path], *, narrowed: bool, dry_run: bool, as_json: bool) -> None:
    from iremember_cli.cli.unlock import unlock
    from iremember_cli.export.restore import read_export, restore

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
