"""Questions for the user about who is who, those whose answers change most first."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from math import log2

from iremember_cli.people.evidence import nearest_lines
from iremember_cli.people.review import Side, Unplaced, side_of, unplaced
from iremember_cli.profiles.graph import ties_of
from iremember_cli.profiles.relation import Relation, relation_to_owner
from iremember_cli.store import evidence, memories, totals
from iremember_cli.store.cipher import Connection
from iremember_cli.store.memories import Memory
from iremember_cli.store.people import OWNER

_COMPARED = 20  # records at the head of the review queue
_CLOSEST = 12  # people whose relation is worth a question...
_CLOSE = 10  # ...if they have this many memories
_LINES = 2
# An ingest offers the questions that are worth this much, if it added this many messages or a tenth of the store.
_WORTH_OFFERING = 0.5
_MUCH_NEW = 50
_A_MINUTE = 10  # questions


@dataclass(frozen=True, slots=True)
class WhatRelation:
    subject: Side
    guess: Relation | None

    @property
    def worth(self) -> float:
        """Like that of an unplaced record, in memories: 3 for someone with 64, and half that if there is a guess."""
        return log2(self.subject.memories) / (4 if self.guess else 2)


Question = Unplaced | WhatRelation
Key = tuple[type, str]


def key_of(question: Question) -> Key:
    return type(question), question.subject.id


def people_affected(question: Question) -> set[str]:
    """Those whom an answer may change, the owner apart."""
    candidates = question.candidates if isinstance(question, Unplaced) else ()
    return {question.subject.id, *(it.side.id for it in candidates)} - {OWNER}


def questions(db: Connection, person_id: str | None = None, skipped: Collection[Key] = ()) -> list[Question]:
    """Of one person or of all. An answer may settle others, so the list is good for its first question only."""
    who = [it for it in unplaced(db, person_id, _COMPARED + len(skipped)) if key_of(it) not in skipped]
    what = [it for it in _unlabelled(db, person_id) if key_of(it) not in skipped]
    # Once "my sister" is known to be Inès, nobody need ask what Inès is.
    answering = {it.candidates[0].side.id: it.worth for it in reversed(who) if it.subject.roles}

    def priority(question: Question) -> float:
        if isinstance(question, Unplaced):
            return question.worth
        return min(question.worth, max(answering.get(question.subject.id, question.worth), _WORTH_OFFERING))

    ordered: list[Question] = [*who, *what]
    return sorted(ordered, key=priority, reverse=True)


def worth_offering(db: Connection, new_messages: int) -> int:
    """How many questions to offer after an ingest. Someone who adds a day's entry is not asked every day."""
    if not new_messages or (new_messages < _MUCH_NEW and new_messages * 10 < totals.totals(db).messages):
        return 0
    return min(sum(question.worth >= _WORTH_OFFERING for question in questions(db)), _A_MINUTE)


def lines_for(db: Connection, question: Question) -> dict[str, list[Memory]]:
    """What to show with a question, by person id: two lines of its subject, and one of each candidate."""
    subject = question.subject
    shown = {subject.id: list(subject.memory_ids[:_LINES])}
    if isinstance(question, Unplaced):
        ours = evidence.appearances(db, subject.id)
        # Backwards, so that the subject's lines are those nearest the likeliest candidate.
        for side in (it.side for it in reversed(question.candidates) if it.side.id != OWNER):
            nearest, theirs = nearest_lines(db, ours, evidence.appearances(db, side.id))
            shown[subject.id] = [it.memory_id for it in sorted(nearest, key=lambda it: -it.is_named)[:_LINES]]
            shown[side.id] = [it.memory_id for it in theirs[:1]]
    return {id_: memories.by_ids(db, memory_ids) for id_, memory_ids in shown.items()}


def _unlabelled(db: Connection, person_id: str | None) -> Iterator[WhatRelation]:
    owner_ties = ties_of(db, OWNER)
    for id_ in [person_id] if person_id else [person.id for person in totals.most_mentioned(db, _CLOSEST)]:
        if id_ != OWNER and (side := side_of(db, id_)).memories >= _CLOSE:
            relation = relation_to_owner(db, side.id, owner_ties)
            if not relation or relation.basis == "wording":
                yield WhatRelation(side, relation)
