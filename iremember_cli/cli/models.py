"""irem models"""

from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from iremember_cli.cli.output import JsonFlag, inert, print_json, say
from iremember_cli.errors import DiskError, ModelError, NotFoundError

if TYPE_CHECKING:
    from iremember_cli.models.choice import Choice

app = typer.Typer(
    help="Fetch models and choose the judge of doubtful aliases.",
    epilog="Example: irem models list",
    no_args_is_help=True,
)


@app.command("list", epilog="Example: irem models list")
def list_models(as_json: JsonFlag = False) -> None:
    """Show the models, and which judge is selected."""
    from iremember_cli.models.catalogue import models_folder
    from iremember_cli.models.inventory import inventory

    entries = inventory()
    if as_json:
        print_json({"folder": models_folder(), "models": [asdict(entry) for entry in entries]})
        return
    for entry in entries:
        state = "downloaded" if entry.ready else f"{entry.download_mb:,} MB to download"
        if entry.selected:
            state = "selected" if entry.ready else "selected, but its file is missing"
        say(f"{inert(entry.name):<13} {entry.role:<8} {state}", "bold" if entry.selected else "")
        say(f"  {inert(entry.note)}", "dim")
    if not any(entry.selected for entry in entries):
        say("\nNo judge is selected. `irem models pull NAME` selects one.")
    say(f"\nFolder: {inert(str(models_folder()))}", "dim")


@app.command(epilog="Example: irem models pull smollm3-3b")
def pull(
    name: Annotated[str, typer.Argument(metavar="[NAME]", help="From `irem models list`.")] = "encoder",
    as_json: JsonFlag = False,
) -> None:
    """Download the encoder or the ranker, or download and select a judge."""
    from iremember_cli.models.adapter import ADAPTED_RANKER, ensure_encoder
    from iremember_cli.models.judges import JUDGES

    ensure, name = {"encoder": ensure_encoder, "ranker": ADAPTED_RANKER.ensure}, name.lower()
    if name in JUDGES:
        show_exam(examine(name, JUDGES[name].ensure()), as_json=as_json)
        return
    if name not in ensure:
        raise NotFoundError(
            f"There is no model {inert(name)}. Choose from {', '.join([*ensure, *JUDGES])}, "
            "or select a file of your own with `irem models use PATH.gguf`."
        )
    path = ensure[name]()
    if as_json:
        print_json({"name": name, "path": path})
    else:
        say(f"The {name} is ready: {inert(str(path))}")
    fetch_ranker_if_due()


def fetch_ranker_if_due() -> None:
    """Search works without it, so a failure is told once, and the network is not tried again unasked."""
    from iremember_cli.models.adapter import ADAPTED_RANKER, ranker_due

    if not ranker_due().exists():
        return
    try:
        ADAPTED_RANKER.ensure()
    except (ModelError, DiskError):
        say("The ranker could not be fetched. Search is better with it: `irem models pull ranker`.", stderr=True)
    finally:  # after Ctrl-C too
        with suppress(OSError):
            ranker_due().unlink()


@app.command(epilog="Example: irem models use ~/models/my-chat-model.gguf")
def use(
    model: Annotated[str, typer.Argument(metavar="PATH.gguf|none", help="A chat model, or none for no judge.")],
    as_json: JsonFlag = False,
) -> None:
    """Select any chat GGUF as the judge, or none."""
    from iremember_cli.models import choice
    from iremember_cli.models.judges import JUDGES

    if model.lower() == "none":
        choice.select_none()
        show_exam(None, as_json=as_json)
    elif model in JUDGES:
        if not JUDGES[model].path.is_file():
            raise NotFoundError(f"{model} is not downloaded. Run `irem models pull {model}`.")
        show_exam(examine(model, JUDGES[model].path), as_json=as_json)
    else:
        show_exam(examine(Path(model).name, Path(model).expanduser()), as_json=as_json)


@app.command(epilog="Example: irem models check")
def check(as_json: JsonFlag = False) -> None:
    """Show how the judge scored, and whether it may merge."""
    from iremember_cli.models.choice import chosen

    judge = chosen()
    show_exam(examine(judge.name, judge.file) if judge and not judge.is_current else judge, as_json=as_json)


def examine(name: str, path: Path) -> "Choice":
    from iremember_cli.cli.progress import progress_bar
    from iremember_cli.models.choice import select

    with progress_bar("Examining the judge", "pairs") as progress:
        return select(name, path, progress)


def show_exam(judge: "Choice | None", *, as_json: bool = False, stderr: bool = False) -> None:
    from iremember_cli.models.exam import PASS_MARK

    if judge is None:
        if as_json:
            print_json({"judge": None})
        else:
            say("No judge is selected. Doubtful pairs wait in `irem people review`.")
        return
    result = judge.result
    if as_json:
        facts = {"judge": judge.name, "path": judge.path, "may_merge": result.passed, "measured": judge.is_measured}
        print_json(facts | asdict(result))
        return
    if judge.is_measured:
        say(
            f"The judge is {inert(judge.name)}. It needs no exam: on {result.same + result.different} doubtful pairs "
            f"of invented lives, its threshold merges {result.same_above} of the {result.same} true ones "
            "and no false one.\nIt works at the end of each `irem ingest`.",
            stderr=stderr,
        )
        return
    verdict = (
        f"It may merge a likely pair that it scores above {result.threshold:.3f}."
        if result.passed
        else "It may not merge. Its scores only order `irem people review`."
    )
    say(
        f"The judge is {inert(judge.name)}. In its exam:\n"
        f"  Different people called the same  {result.different_called_same} of {result.different}\n"
        f"  Threshold, above every wrong yes  {result.threshold:.3f}\n"
        f"  True pairs above the threshold    {result.same_above} of {result.same} ({PASS_MARK} to pass)\n"
        f"  True pair ranked above false one  {result.ranking:.0%} (chance: 50%)",
        stderr=stderr,
    )
    say(verdict, "green" if result.passed else "yellow", stderr=stderr)
