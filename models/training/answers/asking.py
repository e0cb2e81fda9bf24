"""Put a life's questions to its store, and say which of the memories found are right."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import TypeVar

from iremember_cli.answer.options import Options
from iremember_cli.answer.query import Query
from iremember_cli.answer.question.parse import read_question
from iremember_cli.answer.resolve import resolve
from iremember_cli.answer.session import Session
from iremember_cli.derive import derive
from iremember_cli.models.runtime import thread_count
from iremember_cli.store.cipher import Connection
from models.training.life_format import Life, all_letters, all_lives
from models.training.life_questions import Asked, questions_of
from models.training.people.stores import store_of
from models.training.people.truth import Truth
from models.training.profiles.fit import lines_by_memory

T = TypeVar("T")
_HELD_OUT_ONE_IN = 7
_OFF_TOPIC, _OFF_TOPIC_HELD_OUT = 10, 5
_SENDER = 15  # a sender counts as this many mentions


class Questioned:
    def __init__(self, life: Life, db: Connection) -> None:
        self.life, self.db = life, db
        self.session = Session(db, Options(life.lines[-1].at.date()))
        self._numbers = {id_: line.number for id_, line in lines_by_memory(life, db).items()}
        truth, votes = Truth(life, db), defaultdict[str, Counter[str | None]](Counter)
        for person_id, *place in db.execute("SELECT person_id, memory_id, start, stop, how FROM mentions"):
            votes[person_id][truth.of_mention(*place)] += 1
        for person_id, name in db.execute(
            "SELECT person_id, name FROM account_people JOIN accounts ON id = account_id"
        ):
            votes[person_id][truth.labelled.get(name)] += _SENDER
        best_known_first = sorted(votes, key=lambda id_: (-votes[id_].total(), id_))
        self.key_of = {id_: votes[id_].most_common(1)[0][0] for id_ in best_known_first}

    def searches(self, *, held_out: bool) -> Iterator[tuple[Asked, Query, set[int]]]:
        """Each with the memories that answer it. Those held out never train the search, and so can calibrate it."""
        for index, asked in enumerate([*questions_of(self.life), *self._off_topic()]):
            answering = set().union(*self.points(asked))
            is_usable = asked.kind == "nothing" or (answering and asked.kind != "why")
            if is_usable and held_out == (self.life.is_held_out or index % _HELD_OUT_ONE_IN == 0):
                yield asked, resolve(self.session, read_question(self.session, asked.text)), answering

    def _off_topic(self) -> list[Asked]:
        """Questions about other lives' particulars, which this one hardly ever answers."""
        others = [it for it in _everyones_questions() if it[0] != self.life.name]
        drawn = Random(self.life.name).sample(others, _OFF_TOPIC_HELD_OUT if self.life.is_held_out else _OFF_TOPIC)
        return [Asked("nothing", text, None, []) for _, text in drawn]

    def points(self, asked: Asked) -> list[set[int]]:
        return [{id_ for id_, number in self._numbers.items() if number in point} for point in asked.points]


@cache
def _everyones_questions() -> list[tuple[str, str]]:
    """With their life. Those with a capital are left out, since it mostly marks a name."""
    asked = ((life.name, it) for life in all_lives() if not life.is_held_out for it in questions_of(life))
    return [(name, it.text) for name, it in asked if it.kind in ("fact", "who") and it.text[1:] == it.text[1:].lower()]


def from_every_life(stores: Path, gather: Callable[[Questioned], T]) -> list[T]:
    """In new processes, which load the weights as they stand now."""
    with ProcessPoolExecutor(thread_count(), get_context("spawn"), _use_one_thread) as pool:
        return list(pool.map(partial(_from_one, stores, gather), [*all_lives(), *all_letters()]))


def _from_one(stores: Path, gather: Callable[[Questioned], T], life: Life) -> T:
    with store_of(life, stores).writing() as db:
        derive(db)
        return gather(Questioned(life, db))


def _use_one_thread() -> None:
    os.environ["IREM_THREADS"] = "1"
