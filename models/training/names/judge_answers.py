"""The recommended judge's answers, kept on disk: each takes seconds."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from iremember_cli.judging import Answering
from iremember_cli.models.judge import Case, Judge, preamble, prompt
from iremember_cli.models.judges import RECOMMENDED


def _answer_file(folder: Path, case: Case) -> Path:
    asked = f"{RECOMMENDED.model.revision}{RECOMMENDED.weight_type}{preamble()}{prompt(case)}"
    return folder / "answers" / sha256(asked.encode()).hexdigest()[:24]


def kept_answers(folder: Path) -> Answering:
    judge = cache(lambda: Judge(RECOMMENDED.ensure()))
    (folder / "answers").mkdir(parents=True, exist_ok=True)

    def answer(case: Case) -> float:
        kept = _answer_file(folder, case)
        if not kept.exists():
            kept.write_text(str(judge().answer(case)), encoding="utf-8")
        return float(kept.read_text(encoding="utf-8"))

    return answer
