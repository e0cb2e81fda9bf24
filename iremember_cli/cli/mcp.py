"""irem mcp"""

from typing import Annotated

import typer


def command(
    context: typer.Context,
    allow_write: Annotated[bool, typer.Option("--allow-write", help="Let the assistant add notes.")] = False,
    include_sensitive: Annotated[
        bool, typer.Option("--include-sensitive", help="Show your own sensitive memories too.")
    ] = False,
    include_muted: Annotated[bool, typer.Option("--include-muted", help="Show muted people too.")] = False,
) -> None:
    """Serve the store to an assistant, over MCP on stdio.

    A cloud assistant sends whatever it reads here to its provider. The store must open without a prompt, through
    IREM_PASSPHRASE or the keyring.

    Example: irem mcp --allow-write
    """
    from iremember_cli.api import open_store
    from iremember_cli.cli.output import END_OF_INPUT, interactive, warn

    store = open_store(
        context.obj, allow_write=allow_write, include_sensitive=include_sensitive, include_muted=include_muted
    )
    from iremember_cli.agents.server import build_server

    if interactive():
        warn(f"This command is for an MCP client to start. It is waiting for one; {END_OF_INPUT} stops it.")
    build_server(store).run("stdio")
