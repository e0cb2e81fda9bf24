"""Which judge is selected, with its exam result. Invariant: a threshold holds for one file and one exam."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from iremember_cli.errors import DiskError, ModelError
from iremember_cli.models import exam
from iremember_cli.models.calibration import Calibration, probability
from iremember_cli.models.catalogue import models_folder
from iremember_cli.models.judge import Judge
from iremember_cli.models.judges import RECOMMENDED

MEASURED_FILE = Path(__file__).with_name("measured.json")  # written by models/training/names/judge.py


class Verdict(NamedTuple):
    chance: float  # that the two are one person
    is_sure: bool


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
        return self.file.is_file() and (self.is_measured or self.stamp == _stamp(self.file))

    @property
    def is_measured(self) -> bool:
        """Its result comes with the program, from hundreds of pairs, and its threshold is for the combined chance."""
        return self.file == RECOMMENDED.path.absolute()

    def weigh(self, likelihood: float, answer: float) -> Verdict:
        """`likelihood` is the scorer's probability, and `answer` the judge's log-odds. A "No" never merges."""
        chance = self.result.calibration.chance(likelihood, answer)
        is_trusted = self.is_measured or (self.result.passed and probability(answer) > self.result.threshold)
        return Verdict(round(chance, 3), is_trusted and answer > 0 and chance > measured().threshold)


@cache
def measured() -> exam.Result:
    return _result(json.loads(MEASURED_FILE.read_bytes())["result"])


def has_chosen() -> bool:
    """Whether the user has selected a judge, or said that they want none."""
    return _file().exists()


def chosen() -> Choice | None:
    if not has_chosen():
        return None
    try:
        saved = json.loads(_file().read_bytes())
        choice = None if saved is None else Choice(**{**saved, "result": _result(saved["result"])})
        return replace(choice, result=measured()) if choice and choice.is_measured else choice
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise ModelError(
            f"Cannot read the choice of judge in {_file()}. Select one again, or run `irem models use none`."
        ) from error


def select(name: str, path: Path, progress: Callable[[int, int], None]) -> Choice:
    """Make a model the judge, after an exam unless it is the measured one. If that fails, the earlier choice stands."""
    _require_gguf(path)
    path = path.absolute()
    choice = Choice(name, str(path), _stamp(path), measured())
    if not choice.is_measured:
        choice = replace(choice, result=exam.sit(Judge(path).answer, progress))
    _save(choice)
    return choice


def select_none() -> None:
    _save(None)


def _result(saved: dict[str, Any]) -> exam.Result:
    return exam.Result(**{**saved, "calibration": Calibration(**saved.get("calibration", {}))})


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
