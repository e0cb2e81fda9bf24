"""The review queue."""

from typing import NamedTuple

from iremember_cli.store.cipher import Connection


class Doubt(NamedTuple):
    first_id: str
    second_id: str
    likelihood: float
    weight: int  # memories of the smaller side
    supports: str
    objections: str
    fingerprint: str
    judge_score: float | None
    judged_fingerprint: str | None

    @property
    def chance(self) -> float:
        return self.likelihood if self.judge_score is None else self.judge_score


def queue(db: Connection, person_id: str | None, limit: int | None) -> list[Doubt]:
    """By the mentions that an answer can be expected to move. The judge's score takes in the likelihood."""
    rows = db.execute(
        f"""SELECT {", ".join(Doubt._fields)} FROM doubts WHERE ?1 IS NULL OR ?1 IN (first_id, second_id)
        ORDER BY coalesce(judge_score, likelihood) * (min(weight, 30) + 1) DESC, first_id, second_id
        LIMIT ?2""",
        (person_id, -1 if limit is None else limit),
    )
    return [Doubt(*row) for row in rows]


def count(db: Connection) -> int:
    total: int = db.execute("SELECT count(*) FROM doubts").fetchone()[0]
    return total


def set_judge_score(db: Connection, first_id: str, second_id: str, score: float, fingerprint: str) -> None:
    db.execute(
        "UPDATE doubts SET judge_score = ?, judged_fingerprint = ? WHERE first_id = ? AND second_id = ?",
        (score, fingerprint, first_id, second_id),
    )


def roles_of(db: Connection, person_id: str) -> list[str]:
    rows = db.execute(
        "SELECT DISTINCT role FROM roles WHERE person_id = ? AND +of_person_id = 'me' ORDER BY role", (person_id,)
    )
    return [role for (role,) in rows]
