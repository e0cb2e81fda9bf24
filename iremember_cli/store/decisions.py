"""What the user and the judge decided, and the places in the record that each decision hangs on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from iremember_cli.store.cipher import Connection
from iremember_cli.text import fold


class Anchor(NamedTuple):
    scope: str
    account_id: int | None = None
    contact_id: int | None = None
    memory_id: int | None = None
    start: int | None = None
    stop: int | None = None


ANCHOR_COLUMNS = ", ".join(Anchor._fields)


@dataclass(frozen=True, slots=True)
class Decision:
    id: int
    kind: str
    author: str
    text: str | None
    score: float | None
    fingerprint: str | None
    undoable: int
    made_at: str
    sides: tuple[list[Anchor], list[Anchor]] = field(default_factory=lambda: ([], []))


def all_decisions(db: Connection, kind: str | None = None) -> list[Decision]:
    """Oldest first; of one kind or of all."""
    chosen = "FROM decisions WHERE kind = coalesce(?, kind)"
    rows = db.execute(
        f"SELECT id, kind, author, text, score, fingerprint, undoable, made_at {chosen} ORDER BY id", (kind,)
    )
    decisions = {row[0]: Decision(*row) for row in rows}
    anchors = (
        f"SELECT decision_id, side, {ANCHOR_COLUMNS} FROM decision_anchors WHERE decision_id IN (SELECT id {chosen})"
    )
    for id_, side, *anchor in db.execute(anchors, (kind,)):
        decisions[id_].sides[side].append(Anchor(*anchor))
    return list(decisions.values())


def aliases_in_force(made: Iterable[Decision]) -> list[Decision]:
    """The aliases that the user added and has not removed since."""
    added = {}
    for decision in made:
        if decision.kind == "alias":
            added[fold(decision.text or "")] = decision
        elif decision.kind == "unalias":
            added.pop(fold(decision.text or ""), None)
    return list(added.values())


def add(
    db: Connection,
    kind: str,
    sides: Sequence[Iterable[Anchor]],
    *,
    author: str = "user",
    text: str | None = None,
    score: float | None = None,
    fingerprint: str | None = None,
) -> None:
    (id_,) = db.execute(
        """INSERT INTO decisions VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?2 = 'user',
        strftime('%Y-%m-%dT%H:%M:%S', 'now', 'localtime')) RETURNING id""",
        (kind, author, text, score, fingerprint),
    ).fetchone()
    set_sides(db, id_, sides)


def set_sides(db: Connection, decision_id: int, sides: Sequence[Iterable[Anchor]]) -> None:
    db.execute("DELETE FROM decision_anchors WHERE decision_id = ?", (decision_id,))
    db.executemany(
        "INSERT INTO decision_anchors VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [(decision_id, side, *anchor) for side, anchors in enumerate(sides) for anchor in dict.fromkeys(anchors)],
    )


def delete(db: Connection, decision_id: int) -> None:
    db.execute("DELETE FROM decisions WHERE id = ?", (decision_id,))


def clear_undo_history(db: Connection) -> None:
    db.execute("UPDATE decisions SET undoable = 0")


def anchored_names(db: Connection) -> list[str]:
    """The text at the places where the user has treated something as a name."""
    rows = db.execute(
        """SELECT substr(m.text, a.start + 1, a.stop - a.start) FROM decision_anchors a
        JOIN memories m ON m.id = a.memory_id JOIN decisions d ON d.id = a.decision_id
        WHERE a.scope = 'name' AND d.author = 'user' AND d.kind != 'ignore'"""
    )
    return [text for (text,) in rows]


def anchors_of(db: Connection, person_id: str) -> list[Anchor]:
    rows = db.execute(
        f"SELECT {ANCHOR_COLUMNS} FROM person_anchors WHERE person_id = ? ORDER BY {ANCHOR_COLUMNS}", (person_id,)
    )
    return [Anchor(*row) for row in rows]
