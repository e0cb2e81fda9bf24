"""What a person probably is to the owner when no role is stated: a small model on what their memories are like."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import log1p, sqrt
from typing import NamedTuple

import numpy as np

from iremember_cli.lang.phrases import phrasebook
from iremember_cli.lang.role_kinds import FAMILY
from iremember_cli.lang.tokens import tokenize
from iremember_cli.profiles.fitted import Floats, softmax, weights
from iremember_cli.reader.labels import RELATIONS
from iremember_cli.store import company, dealings, doubts, vectors
from iremember_cli.store.cipher import Connection, Row
from iremember_cli.store.timelines import Bounds

_LEAST_CHANCE = 0.3
_LEAST_HINT = 0.25
_LEAST_DAYS = 2
_CITED = 3
_PLACES = ("chat", "about", "group")
_TAGS = ("conflict", "support", "affection", "met", "plan")
_FEW = 4  # memories; with so few, their mean counts for half
_DIMENSIONS = 384
_CLOSE = FAMILY | {"partner", "ex_partner", "manager"}
_CIRCLES = {
    **dict.fromkeys(FAMILY, "relative"),
    **dict.fromkeys(("colleague", "manager", "business_partner"), "colleague"),
}


class Acquaintance(NamedTuple):
    memories: Sequence[Row]  # from dealings.latest
    vector_of: Mapping[int, Floats]
    titles: set[str]  # what lang/*/relations.toml finds in the titles of their groups
    company: Counter[str]  # the circles of those with a stated role who write in the same groups
    doubles: Mapping[str, float]  # by relation: the likelihood that they are someone of the review queue who has it


def acquaintance_with(db: Connection, person_id: str, stated: Mapping[str, str], bounds: Bounds) -> Acquaintance:
    """`stated` gives the relation of everyone who has a role in the owner's life."""
    memories = dealings.latest(db, person_id, bounds)
    vector_of = vectors.by_ids(db, {row["id"] for row in memories if row["has_vector"]})
    groups = company.groups(db, person_id, bounds)
    titles = {concept for title, *_ in groups for concept in _listed(title)}
    members = {id_ for _, _, thread_id, _ in groups for id_ in company.writing_in(db, thread_id, bounds)} - {person_id}
    circles = Counter(_circle(stated[id_]) for id_ in members & stated.keys())
    pairs = sorted(doubts.queue(db, person_id, None), key=lambda pair: pair.likelihood)
    doubles = {
        stated[id_]: pair.likelihood
        for pair in pairs
        for id_ in {pair.first_id, pair.second_id} - {person_id}
        if id_ in stated
    }
    return Acquaintance(memories, vector_of, titles, circles, doubles)


def guess(known: Acquaintance) -> tuple[str, tuple[int, ...]] | None:
    """The relation, and the memories that suggest it most, one a day."""
    evidence = signs(known)
    if len({row["at"][:10] for row in known.memories}) < (
        1 if known.doubles or known.titles or known.company else _LEAST_DAYS
    ):
        return None
    model = weights()
    scores = likeness(known, model["centre"]) @ model["relation"] + evidence @ model["relation_signs"]
    chances: dict[str, float] = defaultdict(float)
    named = {row["role"] for row in known.memories} | known.doubles.keys()
    for relation, chance in zip(RELATIONS, softmax(scores), strict=True):
        # Talk of work shows a colleague; it takes a word for it to make them the manager.
        chances["colleague" if _circle(relation) == "colleague" and relation not in named else relation] += chance
    best = max(chances, key=chances.__getitem__)
    # A diary's tone alone would make a partner of whoever it dwells on.
    hints = known.doubles.get(best, 0) + sum(row["role"] == best for row in known.memories) / len(known.memories or [0])
    if best in _CLOSE and hints < _LEAST_HINT and all(row["place"] == "about" for row in known.memories):
        return None
    return (best, _most_telling(known, best)) if chances[best] >= _LEAST_CHANCE and best != "other" else None


def _most_telling(known: Acquaintance, relation: str) -> tuple[int, ...]:
    direction = weights()["relation"][:_DIMENSIONS, RELATIONS.index(relation)]

    def strength(row: Row) -> tuple[bool, bool, float]:
        vector = known.vector_of.get(row["id"], -direction)
        return row["role"] == relation, _circle(relation) in _topics(row), float(vector @ direction)

    best_of_day = {row["at"][:10]: row for row in sorted(known.memories, key=strength)}
    return tuple(row["id"] for row in sorted(best_of_day.values(), key=strength, reverse=True)[:_CITED])


def likeness(known: Acquaintance, centre: Floats) -> Floats:
    """What their memories are like: the mean vector, then for each place how many there are and what they do."""
    total = sum((known.vector_of.get(row["id"], centre) - centre for row in known.memories), np.zeros(_DIMENSIONS))
    counts = [1.0]
    for place in _PLACES:
        tags = [json.loads(row["tags"]) for row in known.memories if row["place"] == place]
        counts += [bool(tags), log1p(len(tags)) / 3]
        counts += [3 * sum(it.get(tag, 0) for it in tags) / (len(tags) + _FEW) for tag in _TAGS]
    spoken_of = Counter(it for row in known.memories if row["place"] == "chat" for it in json.loads(row["spoken_of"]))
    counts += [log1p(spoken_of[it]) for it in (*RELATIONS, "address")]
    return np.concatenate([total / (len(known.memories) + _FEW), counts])


def signs(known: Acquaintance) -> Floats:
    """A row a relation, of the evidence that weighs the same for each."""
    roles = Counter(row["role"] for row in known.memories)
    topics = Counter(topic for topic, _ in {(it, row["at"][:10]) for row in known.memories for it in _topics(row)})
    return np.array(
        [
            (
                log1p(roles[relation]),
                sqrt(known.doubles.get(relation, 0)),
                f"group.{_circle(relation)}" in known.titles,
                known.company[_circle(relation)] / (known.company.total() + 1),
                topics[relation] / (topics.total() + 2),
                topics[_circle(relation)] / (topics.total() + 2),
            )
            for relation in RELATIONS
        ]
    )


def _topics(memory: Row) -> set[str]:
    """The relations that its wording suggests. "My love" and "Mum says" count only in their own chat."""
    found = {concept for concept in _listed(memory["text"]) if concept in RELATIONS}
    return found if memory["place"] == "chat" else found - {"partner", "sibling"}


@lru_cache(maxsize=1 << 14)
def _listed(text: str) -> frozenset[str]:
    return frozenset(hit.concept for hit in phrasebook("relations").find(tokenize(text)))


def _circle(relation: str) -> str:
    return _CIRCLES.get(relation, relation)
