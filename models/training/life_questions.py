"""The questions asked of each training life. lives/README.md gives the format."""

from dataclasses import dataclass

from models.training.life_format import LIVES, Life


@dataclass(frozen=True)
class Asked:
    kind: str  # fact, who, nothing or why
    text: str
    person: str | None
    points: list[set[int]]  # what a good answer shows, each as the numbers of the lines of which any one shows it


def questions_of(life: Life) -> list[Asked]:
    found, quotable = [], {line.number for line in life.lines if not line.sensitive_of}
    for row in (LIVES / "questions" / f"{life.name}.txt").read_text(encoding="utf-8").splitlines():
        kind, text, *rest = row.split("|")
        points = [set(map(int, point.split())) for point in rest[-1].split(";")] if rest else []
        if not all(point <= quotable for point in points):
            raise ValueError(f"questions/{life.name}.txt cites a line that is no harmless text: {row}")
        found.append(Asked(kind, text, rest[0] if rest[1:] else None, points))
    return found
