"""Fit the rows of weights that say which relation a person's text reads like: a ridge regression on its vectors."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from iremember_cli.lang.role_kinds import RELATIONS
from iremember_cli.people import thresholds
from iremember_cli.store import parties, vectors
from iremember_cli.store.cipher import Connection
from models.training.life_format import Life
from models.training.people.truth import Truth

_RIDGE = 10.0
_ALL = 10_000


class Described(NamedTuple):
    life: str
    relation: str
    vectors: np.ndarray  # of their memories, less the mean of their life


def people_of(life: Life, db: Connection) -> list[Described]:
    by_id = vectors.by_ids(db, (id_ for (id_,) in db.execute("SELECT id FROM memories")))
    centre, spans = np.mean(list(by_id.values()), axis=0), Truth(life, db).spans
    accounts = dict(db.execute("SELECT name, id FROM accounts").fetchall())
    people = []
    for key, person in life.people.items():
        ids = {id_ for id_, its in spans.items() if {span.kind for span in its if span.person == key} == {"name"}}
        ids.update(parties.latest_of(db, accounts.get(person.sender, 0), _ALL))
        if theirs := [by_id[id_] - centre for id_ in sorted(ids) if id_ in by_id]:
            people.append(Described(life.name, person.relation, np.array(theirs)))
    return people


def fit_readings(people: Sequence[Described]) -> list[list[float]]:
    rows = np.vstack([person.vectors for person in people])
    wanted = np.array([[person.relation == it for it in RELATIONS] for person in people for _ in person.vectors], float)
    ridge = _RIDGE * rows.var() * rows.shape[1] * np.eye(rows.shape[1])
    weights = np.linalg.solve(rows.T @ rows + ridge, rows.T @ (wanted - wanted.mean(axis=0)))
    spread = (
        np.array([person.vectors.sum(axis=0) / (len(person.vectors) + thresholds.FEW_MEMORIES) for person in people])
        @ weights
    ).std(0)
    return (weights / np.maximum(spread, 1e-9)).T.round(1).tolist()
