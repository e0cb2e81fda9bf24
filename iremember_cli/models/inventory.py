"""The models this machine has or could fetch."""

from dataclasses import dataclass
from pathlib import Path

from iremember_cli.models.adapter import ADAPTED_ENCODER, ADAPTED_RANKER
from iremember_cli.models.catalogue import ENCODER, RANKER, Model
from iremember_cli.models.choice import chosen
from iremember_cli.models.judges import JUDGES


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    role: str
    note: str
    path: Path
    ready: bool
    selected: bool = False
    download_mb: int | None = None
    licence: str | None = None


def inventory() -> list[Entry]:
    judge = chosen()

    def listed(model: Model, role: str, note: str, path: Path) -> Entry:
        selected = judge is not None and judge.name == model.name
        return Entry(model.name, role, note, path, path.is_file(), selected, model.download_mb, model.licence)

    entries = [
        listed(ENCODER, "reader", "reads every sentence; the first ingest fetches it", ADAPTED_ENCODER.path),
        listed(RANKER, "search", "picks the memories that answer a question", ADAPTED_RANKER.path),
    ]
    entries += [listed(each.model, "judge", each.note, each.path) for each in JUDGES.values()]
    if judge and judge.name not in JUDGES:
        entries.append(Entry(judge.name, "judge", judge.path, judge.file, judge.file.is_file(), True))
    return entries
