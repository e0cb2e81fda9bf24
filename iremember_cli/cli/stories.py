"""What `irem brief`, `irem recap` and `irem today` share: each prints the answer that its question would get."""

from typing import TYPE_CHECKING

import typer

from iremember_cli.cli.output import print_json

if TYPE_CHECKING:
    from iremember_cli.answer.options import Options


def show_answer(context: typer.Context, words: str, options: "Options", *, as_json: bool) -> None:
    from iremember_cli.answer.router import answer
    from iremember_cli.cli.answers import print_answer
    from iremember_cli.cli.unlock import unlock

    with unlock(context).reading() as db:
        reply = answer(db, words, options)
    if as_json:
        print_json(reply.to_json())
    else:
        print_answer(reply)
