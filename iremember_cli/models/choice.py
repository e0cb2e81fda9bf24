"""Which judge is selected, with its exam result. Invariant: a threshold holds for one file and one exam."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path

from iremember_cli.errors import DiskError, ModelError
from iremember_cli.models import exam
from iremember_cli.models.catalogue import models_folder
from iremember_cli.models.judge import Judge


@dataclass(frozen=True, slots=True)
class Choice:
    name: str
    path: str
    stamp: str  # of the file and the exam, when it was sat
    result: exam.Result

    @property
    def file(self) -> Path:
        return Path(self.path)

    @property
    def is_current(self) -> bool:
        return self.file.is_file() and self.stamp == _stamp(self.file)

    def merges_at(self, score: float) -> bool:
        return self.result.passed and score > self.result.threshold


def has_chosen() -> bool:
    """Whether the user has selected a judge, or said that they want none."""
    return _file().exists()


def chosen() -> Choice | None:
    if not has_chosen():
        return None
    try:
        saved = json.loads(_file().read_bytes())
        return None if saved is None else Choice(**{**saved, "result": exam.Result(**saved["result"])})
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise ModelError(
            f"Cannot read the choice of judge in {_file()}. Select one again, or run `irem models use none`."
        ) from error


def select(name: str, path: Path, progress: Callable[[int, int], None]) -> Choice:
    """Examine a model and make it the judge. If that fails, the earlier choice stands."""
    _require_gguf(path)
    path = path.absolute()
    choice = Choice(name, str(path), _stamp(path), exam.sit(Judge(path).score, progress))
    _save(choice)
    return choice


def select_none() -> None:
    _save(None)


def _require_gguf(path: Path) -> None:
    try:
        with path.open("rb") as file:
            magic = file.read(4)
    except OSError as error:
        raise ModelError(f"Cannot read {path}: {error.strerror}. `irem models list` shows other judges.") from error
    if magic != b"GGUF":
        raise ModelError(f"{path} is not a GGUF file. `irem models list` shows judges to download.")


def _stamp(path: Path) -> str:
    status = path.stat()
    return f"{status.st_size}-{status.st_mtime_ns}-{exam.edition()}"


def _file() -> Path:
    return models_folder() / "judge.json"


def _save(choice: Choice | None) -> None:
    draft = _file().with_suffix(".part")
    try:
        draft.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(json.dumps(choice and asdict(choice), indent=2) + "\n", encoding="utf-8")
        draft.replace(_file())
    except OSError as error:
        raise DiskError(f"Cannot write {_file()}: {error.strerror}. Set IREM_MODELS to another folder.") from error
