"""The product's only use of the network. Invariant: a model file that exists under its final name is complete."""

import errno
import hashlib
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from logging import ERROR
from pathlib import Path

from iremember_cli.errors import DiskError, ModelError
from iremember_cli.models.catalogue import Model

_DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_SHA256 = re.compile("[0-9a-f]{64}")  # the hub's ETag of a large file; a small one has its git id instead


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
                _move_in(draft, target)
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


def _move_in(draft: Path, target: Path) -> None:
    with draft.open("r+b") as written:
        os.fsync(written.fileno())
    draft.replace(target)


def _download(model: Model) -> None:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # read when the library is imported
    from huggingface_hub import logging

    logging.set_verbosity(ERROR)
    print(f"Downloading {model.repository} ({model.download_mb:,} MB, once) into {model.folder}", file=sys.stderr)
    shutil.rmtree(model.folder / ".cache", ignore_errors=True)  # where earlier releases left what they did not finish
    for name in model.files:
        try:
            if not (model.folder / name).is_file():
                _download_file(model, name)
        except Exception as error:  # the hub client and its transport share no base class
            if isinstance(error, OSError) and error.errno and (error.filename or error.errno in _DISK_ERRORS):
                raise
            cause = str(error).strip().partition("\n")[0] or type(error).__name__
            raise ModelError(
                f"Cannot download {name} from {model.repository}: {cause}\n"
                f"Check the connection and run the command again, which goes on where this stopped. Or put "
                f"{', '.join(model.files)} of revision {model.revision} in {model.folder}."
            ) from error


def _download_file(model: Model, name: str) -> None:
    """`hf_hub_download` would start again from nothing. The revision is pinned, so a part is always of this file."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url
    from huggingface_hub.file_download import http_get

    url = hf_hub_url(model.repository, name, revision=model.revision)
    remote = get_hf_file_metadata(url, token=False)
    part = model.folder / f"{name}.part"
    with part.open("ab") as file:
        if remote.size is None or file.tell() > remote.size:
            file.truncate(file.seek(0))
        missing = (remote.size or 0) - file.tell()
        if missing > shutil.disk_usage(model.folder).free:
            raise OSError(errno.ENOSPC, f"the disk is too full for {missing / 1e6:,.0f} MB more")
        headers = {"Accept-Encoding": "identity"}  # a range counts bytes as sent
        http_get(
            url, file, resume_size=file.tell(), headers=headers, expected_size=remote.size, displayed_filename=name
        )
    if _SHA256.fullmatch(remote.etag or "") and _sha256(part) != remote.etag:
        part.unlink()
        raise ModelError("it arrived damaged, and was deleted")
    _move_in(part, model.folder / name)


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
