"""irem blocks"""

from dataclasses import asdict
from typing import Annotated

import typer

from iremember_cli.cli.output import JsonFlag, print_json, say

app = typer.Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def list_blocks(context: typer.Context, as_json: JsonFlag = False) -> None:
    """List what keeps forgotten things out of later ingests.

    Example: irem blocks
    """
    if context.invoked_subcommand:
        return
    from iremember_cli.blocklist import Blocklist
    from iremember_cli.cli.unlock import unlock

    with unlock(context).reading() as db:
        found = Blocklist(db).listed()
    if as_json:
        print_json([asdict(block) for block in found])
        return
    for block in found:
        say(f"{block.id:>3}  {block.created_at.replace('T', ' ')[:16]}  {block.kind}")
    say("A block holds only hashes, so it cannot say who or what it is for." if found else "No blocks.", "dim")


@app.command()
def lift(context: typer.Context, block_id: Annotated[int, typer.Argument(metavar="ID")]) -> None:
    """Let what one forget removed be ingested again.

    Example: irem blocks lift 1
    """
    from iremember_cli.blocklist import Blocklist
    from iremember_cli.cli.unlock import unlock

    with unlock(context).writing() as db:
        Blocklist(db).lift(block_id)
    say("Lifted. Nothing comes back until you run `irem ingest --reread` on the original files.")
