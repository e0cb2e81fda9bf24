"""Put doubtful pairs to the judge. Invariant: it reads only what the owner wrote, so nobody else can give it orders."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from iremember_cli.derive import derive
from iremember_cli.errors import ModelError
from iremember_cli.models.choice import Choice, Verdict, chosen
from iremember_cli.models.judge import LINE_CHARACTERS, LINES_A_SIDE, Case, Judge, Line, Witnessed, steers
from iremember_cli.people.evidence import nearest_lines
from iremember_cli.people.judgements import record_judge
from iremember_cli.people.review import Candidate, Pair, Side, Unplaced, pending_pairs, unplaced
from iremember_cli.store import evidence, memories
from iremember_cli.store.cipher import Connection
from iremember_cli.store.database import Database, transaction
from iremember_cli.store.evidence import Appearance
from iremember_cli.store.people import OWNER
from iremember_cli.text import excerpt

LEAST_LIKELIHOOD = 0.3  # below it, hardly any answer could lead to a merge
_RIVAL = 0.5  # a second candidate this likely stops the merge

Answering = Callable[[Case], float]  # the judge's log-odds


@dataclass(frozen=True, slots=True)
class Summary:
    asked: int = 0
    merged: tuple[tuple[str, str], ...] = ()  # the two names of each pair
    left: int = 0  # pairs that the time budget did not reach


def judge_pending(
    database: Database, budget_seconds: float, progress: Callable[[int, int], None] = lambda done, total: None
) -> Summary:
    """Consult the selected judge. Its model is loaded only if there is something to ask."""
    choice = chosen()
    if choice is None or budget_seconds <= 0:
        return Summary()

    @cache
    def judge() -> Judge:
        if not choice.is_current:
            raise ModelError(f"The judge {choice.name} has moved or changed since its exam. Run `irem models check`.")
        return Judge(choice.file)

    return settle(database, choice, lambda case: judge().answer(case), budget_seconds, progress)


def settle(
    database: Database, choice: Choice, answer: Answering, budget_seconds: float, progress: Callable[[int, int], None]
) -> Summary:
    """Most valuable record first, each pair once on the same evidence. The store is not held while the model thinks."""
    deadline = time.monotonic() + budget_seconds
    asked, merged, seen = 0, [], set[str]()
    queue = _waiting(database, seen)
    while queue and (not seen or time.monotonic() < deadline):
        record = queue.pop(0)
        seen.add(record.subject.id)
        with database.reading() as db:
            cases = list(cases_of(db, record))
        verdicts: dict[Candidate, Verdict] = {}
        for candidate, case in cases:
            progress(asked, asked + len(cases) - len(verdicts) + _pairs_in(queue))
            verdicts[candidate] = choice.weigh(candidate.pair.likelihood, answer(case))
            asked += 1
        likely = [it for it in record.candidates if (verdicts[it].chance if it in verdicts else it.chance) >= _RIVAL]
        # The merge comes last, since it changes the other pairs.
        for candidate in sorted(verdicts, key=lambda it: verdicts[it].chance):
            chance, is_sure = verdicts[candidate]
            if _record(database, candidate.pair, chance, same=is_sure and likely == [candidate]):
                merged.append((record.subject.name, candidate.side.name))
                queue = _waiting(database, seen)
    return Summary(asked, tuple(merged), _pairs_in(queue))


def pairs_to_judge(database: Database) -> int:
    return _pairs_in(_waiting(database, set()))


def cases_of(db: Connection, record: Unplaced) -> Iterator[tuple[Candidate, Case]]:
    """A side of which the owner wrote nothing has no lines, and its pair is left to the user."""
    ours = _owners_lines(db, record.subject)
    for candidate in _askable(record):
        nearest = nearest_lines(db, ours, _owners_lines(db, candidate.side))
        first, second = (_witness(db, *it) for it in zip((record.subject, candidate.side), nearest, strict=True))
        if first.lines and second.lines:
            yield candidate, Case(first, second)


def _waiting(database: Database, seen: set[str]) -> list[Unplaced]:
    with database.reading() as db:
        return [record for record in unplaced(db) if record.subject.id not in seen and _askable(record)]


def _askable(record: Unplaced) -> list[Candidate]:
    return [
        it
        for it in record.candidates
        if it.pair.likelihood >= LEAST_LIKELIHOOD
        and not (it.pair.judged or it.pair.forbidden or it.side.id == OWNER)
        and not (steers(record.subject.name) or steers(it.side.name))
    ]


def _pairs_in(queue: Sequence[Unplaced]) -> int:
    return sum(len(_askable(record)) for record in queue)


def _owners_lines(db: Connection, side: Side) -> list[Appearance]:
    return [line for line in evidence.appearances(db, side.id) if line.is_owners]


def _witness(db: Connection, side: Side, nearest: Sequence[Appearance]) -> Witnessed:
    texts = {memory.id: memory.text for memory in memories.by_ids(db, (line.memory_id for line in nearest))}
    plain = (line for line in nearest if not steers(texts[line.memory_id]))
    lines = [
        Line(
            excerpt(texts[line.memory_id], side.aliases, LINE_CHARACTERS),
            None if line.day is None else round(line.day),
            bool(line.is_to_them and not line.is_named),
        )
        for line in islice(plain, LINES_A_SIDE)
    ]
    return Witnessed(side.name, lines)


def _record(database: Database, pair: Pair, chance: float, *, same: bool) -> bool:
    """Whether the pair became one person. Another command may have decided or forgotten it while the model thought."""
    with database.writing() as db, transaction(db):
        if not _is_pending(db, pair):
            return False
        record_judge(db, pair, chance, same)
        if same:
            derive(db)
        return same and not _is_pending(db, pair)


def _is_pending(db: Connection, pair: Pair) -> bool:
    return any(
        (now.first.id, now.second.id, now.fingerprint) == (pair.first.id, pair.second.id, pair.fingerprint)
        for now in pending_pairs(db, pair.first.id)
    )
