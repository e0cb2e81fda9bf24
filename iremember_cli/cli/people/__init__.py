"""irem people"""

import typer

from iremember_cli.cli.people import alias, correct, listing, merge, review, show, split, why

app = typer.Typer(help="See and correct who is who.\n\nExample: irem people review", rich_markup_mode=None)
app.callback(invoke_without_command=True)(listing.by_default)
app.command("list")(listing.command)
app.command("show")(show.command)
app.command("why")(why.command)
app.command("review")(review.command)
app.command("merge")(merge.command)
app.command("split")(split.command)
app.add_typer(alias.app, name="alias")
for _command in (
    correct.different,
    correct.relation,
    correct.rename,
    correct.ignore,
    correct.mute,
    correct.unmute,
    correct.undo,
):
    app.command()(_command)
