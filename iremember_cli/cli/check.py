"""irem check"""

from dataclasses import asdict
from typing import Annotated

import typer

from iremember_cli.cli.output import JsonFlag, inert, print_json, say
from iremember_cli.errors import DamagedStoreError


def command(
    context: typer.Context,
    repair: Annotated[bool, typer.Option("--repair", help="First rebuild people, profiles and the index.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Verify the store's pages, structure and derived data.

    Example: irem check --repair
    """
    from iremember_cli import check
    from iremember_cli.cli.unlock import unlock

    database = unlock(context)
    if repair:
        check.repair(database)
    findings = check.check(database)
    if as_json:
        print_json({"ok": findings.ok, **asdict(findings)})
    else:
        _show("Encrypted pages", findings.pages)
        _show("Database structure", findings.structure)
        _show("Derived rows and their sources", findings.sources)
        if findings.unfinished_ingest:
            say("An ingest is running or was interrupted. Running it again finishes it.")
    if not findings.ok:
        remedy = "Restore a backup." if findings.pages or repair else "Run `irem check --repair`."
        raise DamagedStoreError(f"{database.path} is damaged. {remedy}")


def _show(label: str, faults: list[str] | None) -> None:
    say(f"{label}: {'not checked' if faults is None else 'FAILED' if faults else 'ok'}", "red" if faults else "")
    for fault in (faults or [])[:10]:
        say(f"  {inert(fault)}")
