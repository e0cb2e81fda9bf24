"""Judgements about who is who, in readable form, and the judge model's way to add one."""

import json
from typing import Any

from iremember_cli.people.review import Pair
from iremember_cli.store import decisions, doubts, people_lists, settings
from iremember_cli.store.cipher import Connection
from iremember_cli.store.database import transaction
from iremember_cli.store.decisions import Anchor


def record_judge(db: Connection, pair: Pair, score: float, same: bool) -> None:
    """A merge takes effect at the next `derive`, and never where the pair is forbidden. The score orders the queue."""
    with transaction(db):
        sides = [decisions.anchors_of(db, side.id) for side in (pair.first, pair.second)]
        kind = "same" if same and not pair.forbidden else "unsure"
        decisions.add(db, kind, sides, author="judge", score=score, fingerprint=pair.fingerprint)
        doubts.set_judge_score(db, pair.first.id, pair.second.id, score, pair.fingerprint)
        if kind == "same":
            settings.put(db, settings.RESOLVE_NEEDED, 1)


def all_judgements(db: Connection, person_id: str | None = None) -> list[dict[str, Any]]:
    """What rules joined, then what the user and the judge decided, oldest first; of one person or of all."""
    by_rule = [
        {
            "sides": [{"person": join.person_id, "name": name} for name in (join.first, join.second)],
            "verdict": "same",
            "by": "rule",
            "reason": join.reason,
            "memories": [join.memory_id] if join.memory_id else [],
            "likelihood": join.likelihood,
            "features": json.loads(join.counted or "{}"),
        }
        for join in people_lists.joins(db, person_id)
        if join.author == "rule"
    ]
    decided = []
    for decision in decisions.all_decisions(db):
        sides = [_side(db, anchors) for anchors in decision.sides if anchors]
        if sides and (person_id is None or any(side["person"] == person_id for side in sides)):
            decided.append(
                {
                    "sides": sides,
                    "verdict": decision.kind,
                    "by": decision.author,
                    "reason": "decided" if decision.author == "user" else "judged",
                    "memories": sorted({a.memory_id for anchors in decision.sides for a in anchors if a.memory_id}),
                    "text": decision.text,
                    "score": decision.score,
                    "at": decision.made_at,
                }
            )
    return by_rule + decided


def _side(db: Connection, anchors: list[Anchor]) -> dict[str, str | None]:
    person_id, name = people_lists.at_anchor(db, anchors[0])
    return {"person": person_id, "name": name}
