"""The product's only use of the network. Invariant: a model file that exists under its final name is complete."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from logging import ERROR
from pathlib import Path

from iremember_cli.errors import DiskError, ModelError
from iremember_cli.models.catalogue import Model


def fetch(model: Model) -> Path:
    """The folder of the model's files, downloaded first if any is missing."""
    if not model.is_fetched:
        with _exclusive(model.folder):
            if not model.is_fetched:
                _download(model)
    return model.folder


def build(model: Model, target: Path, convert: Callable[[Path, Path], None]) -> Path:
    """Make `target` with `convert(folder of the model's files, file to write)`, unless it is there already."""
    if target.is_file():
        return target
    source = fetch(model)
    with _exclusive(target.parent):
        if not target.is_file():
            draft = target.with_suffix(".part")
            try:
                convert(source, draft)
                with draft.open("r+b") as written:
                    os.fsync(written.fileno())
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
    return target


@contextmanager
def _exclusive(folder: Path) -> Iterator[None]:
    from filelock import FileLock

    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock"):
            yield
    except OSError as error:
        raise DiskError(
            f"Cannot write the model in {folder}: {error.strerror or error}. "
            "Free some space, or set IREM_MODELS to another folder."
        ) from error


def _download(model: Model) -> None:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # read when the library is imported
    from huggingface_hub import hf_hub_download, logging

    logging.set_verbosity(ERROR)
    print(f"Downloading {model.repository} ({model.download_mb:,} MB, once) into {model.folder}", file=sys.stderr)
    for name in model.files:
        try:
            hf_hub_download(model.repository, name, revision=model.revision, local_dir=model.folder, token=False)
        except Exception as error:  # the hub client and its two transports share no base class
            if isinstance(error, OSError) and error.errno and error.filename:
                raise
            cause = str(error).strip().partition("\n")[0] or type(error).__name__
            raise ModelError(
                f"Cannot download {name} from {model.repository}: {cause}\n"
                f"Check the connection and run the command again, or put {', '.join(model.files)} "
                f"of revision {model.revision} in {model.folder}."
            ) from error
