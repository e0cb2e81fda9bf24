"""Put doubtful pairs to the judge. Invariant: words that someone other than the owner wrote never cause a merge."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from iremember_cli.derive import derive
from iremember_cli.errors import ModelError
from iremember_cli.models.choice import chosen
from iremember_cli.models.judge import EVIDENCE, Case, Judge, Witnessed, steers
from iremember_cli.people.judgements import record_judge
from iremember_cli.people.review import Pair, Side, pending_pairs
from iremember_cli.store import memories
from iremember_cli.store.cipher import Connection
from iremember_cli.store.database import Database, transaction

_SAME_NAME = ("same_name", "first_name", "surname", "other_title")


@dataclass(frozen=True, slots=True)
class Summary:
    asked: int = 0
    merged: tuple[tuple[str, str], ...] = ()  # the two names of each pair
    left: int = 0  # pairs that the time budget did not reach


def judge_pending(
    database: Database, budget_seconds: float, progress: Callable[[int, int], None] = lambda done, total: None
) -> Summary:
    """Most valuable pair first, each once on the same evidence. The store is not held while the model thinks."""
    choice = chosen()
    queue = _unjudged(database) if choice else []
    if choice is None or not queue or budget_seconds <= 0:
        return Summary(left=len(queue))
    if not choice.is_current:
        raise ModelError(f"The judge {choice.name} has moved or changed since its exam. Run `irem models check`.")
    judge = Judge(choice.file)
    deadline = time.monotonic() + budget_seconds
    asked, merged = 0, []
    while queue:
        progress(asked, asked + len(queue))
        pair = queue.pop(0)
        with database.reading() as db:
            (first, first_trusted), (second, second_trusted) = _witness(db, pair.first), _witness(db, pair.second)
        case = Case(first, second, _name_evidence(pair))
        score = judge.score(case)
        asked += 1
        may_merge = first_trusted and second_trusted and case.evidence in EVIDENCE and not pair.forbidden
        if _record(database, pair, score, same=may_merge and choice.merges_at(score)):
            merged.append((pair.first.name, pair.second.name))
            queue = _unjudged(database)  # the merge has changed the evidence of the pairs around it
        if time.monotonic() >= deadline:
            break
    return Summary(asked, tuple(merged), len(queue))


def _unjudged(database: Database) -> list[Pair]:
    with database.reading() as db:
        return [pair for pair in pending_pairs(db) if not pair.judged]


def _name_evidence(pair: Pair) -> str:
    reasons = ("same" if code in _SAME_NAME else code for code in pair.supports)
    return next((reason for reason in reasons if reason in EVIDENCE), "")


def _witness(db: Connection, side: Side) -> tuple[Witnessed, bool]:
    """The owner's own words about this side if there are any, and whether a merge may rest on what is shown."""
    found = memories.by_ids(db, side.memory_ids)
    own = [memory for memory in found if memory.speaker == "me"]
    texts = [memory.text for memory in own or found]
    return Witnessed(side.name, texts), bool(own) and side.id != "me" and not any(map(steers, (side.name, *texts)))


def _record(database: Database, pair: Pair, score: float, *, same: bool) -> bool:
    """Whether the pair became one person. Another command may have decided or forgotten it while the model thought."""
    with database.writing() as db, transaction(db):
        if not _is_pending(db, pair):
            return False
        record_judge(db, pair, score, same)
        if same:
            derive(db)
        return same and not _is_pending(db, pair)


def _is_pending(db: Connection, pair: Pair) -> bool:
    return any(
        (now.first.id, now.second.id, now.fingerprint) == (pair.first.id, pair.second.id, pair.fingerprint)
        for now in pending_pairs(db, pair.first.id)
    )
