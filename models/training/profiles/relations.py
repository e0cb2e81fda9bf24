"""The model that guesses a person's relation to the owner from what their memories are like."""

from collections import Counter, defaultdict
from random import Random
from typing import NamedTuple

import numpy as np

from iremember_cli.profiles.fitted import Floats
from iremember_cli.profiles.graph import ties_of
from iremember_cli.profiles.period import ALWAYS
from iremember_cli.profiles.relation import stated_relations
from iremember_cli.profiles.relation_guess import Acquaintance, acquaintance_with, likeness, signs
from iremember_cli.reader.labels import RELATIONS
from iremember_cli.store.cipher import Connection
from iremember_cli.store.people import OWNER
from models.training.life_format import Life
from models.training.profiles.fit import FOLDS, fold_of, lines_by_memory, regression

_DRAWS = 8  # of part of each person's memories
_VECTOR_PENALTY, _PENALTY = 0.6, 30.0
_ROLES_KEPT = 0.3  # the model serves where no role was found, so most draws leave out the lines that state one


class Example(NamedTuple):
    life: Life
    relation: int  # index into RELATIONS
    known: Acquaintance
    stating: set[int]  # the memories that give them a role


def examples(life: Life, db: Connection) -> list[Example]:
    """Each record that is mostly one labelled person."""
    line_of = lines_by_memory(life, db)
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    query = "SELECT m.id, person_id FROM memories m JOIN account_people USING (account_id)"
    for id_, person_id in db.execute(query):
        votes[person_id].update([line_of[id_].writer] if id_ in line_of else [])
    for id_, person_id, words in db.execute(
        "SELECT id, person_id, substr(text, start + 1, stop - start) FROM mentions JOIN memories ON id = memory_id"
    ):
        if line := line_of.get(id_):
            votes[person_id].update(span.person for span in line.spans if words in line.text[span.start : span.end])
    stated = stated_relations(ties_of(db, OWNER))
    found = []
    for person_id, count in sorted(votes.items()):
        key = max(count, key=count.__getitem__, default=None)
        if person_id != OWNER and key in life.people:
            known = acquaintance_with(db, person_id, stated, ALWAYS.bounds)
            stating = {
                id_ for id_, line in line_of.items() if any(it.relation and it.person == key for it in line.spans)
            }
            found.append(Example(life, RELATIONS.index(life.people[key].relation), known, stating))
    return [it for it in found if len(it.known.memories) > 1]


def train(people: list[Example], random: Random) -> dict[str, Floats]:
    centre = np.mean([vector for it in people for vector in it.known.vector_of.values()], axis=0)
    drawn = [(it, _part(it, random.uniform(0.3, 1), random.random() < _ROLES_KEPT, random)) for it in people * _DRAWS]
    rows = np.array([likeness(known, centre) for _, known in drawn])
    evidence = np.array([signs(known) for _, known in drawn])
    labels, folds = np.array([(it.relation, fold_of(it.life)) for it, _ in drawn]).T
    penalty = np.where(np.arange(rows.shape[1]) < len(centre), _VECTOR_PENALTY, _PENALTY)
    hits = []
    for fold in range(FOLDS):
        own, shared = regression(rows[folds != fold], evidence[folds != fold], labels[folds != fold].tolist(), penalty)
        for it in people:
            if fold_of(it.life) == fold and len((known := _part(it, 1, False, random)).memories) > 1:
                hits.append((likeness(known, centre) @ own + signs(known) @ shared).argmax() == it.relation)
    print(
        f"{len(hits)} people without their role words, each judged by a fit on other lives: {np.mean(hits):.2f} right"
    )
    own, shared = regression(rows, evidence, labels.tolist(), penalty)
    return {"relation": own, "relation_signs": shared, "centre": centre}


def _part(person: Example, share: float, with_roles: bool, random: Random) -> Acquaintance:
    rows = (row for row in person.known.memories if with_roles or row["id"] not in person.stating)
    return person.known._replace(memories=[row for row in rows if random.random() < share])
