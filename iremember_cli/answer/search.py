"""Hybrid search: meaning and words together, helped by neighbouring messages, the person and the dates."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from heapq import nlargest
from math import log
from typing import NamedTuple

from iremember_cli.answer.question import Question
from iremember_cli.answer.session import Session
from iremember_cli.answer.terms import Term, terms_of
from iremember_cli.profiles.period import Period, add_days
from iremember_cli.store import search
from iremember_cli.store.search import Place

_POOL = 150  # candidates from each look-up
_POOL_A_SECOND = 100  # under a budget
_SEEDS = 40  # the best candidates, whose neighbours are read too
_REACH = 2
_EXCHANGE_SECONDS = 3 * 3600
_TOLD_WITHIN_DAYS = 7  # an event is often told some days after it


class Signals(NamedTuple):
    """What speaks for a memory. A ranking is their weighted sum."""

    meaning: float  # cosine with the question
    words: float  # weighted share of the question's words that it holds
    after_match: float  # how well the memory just before it matches: it may be the reply
    before_match: float
    near_match: float  # two places away
    by_person: float
    about_person: float
    in_period: float
    length: float
    asks: float  # it ends in a question mark


WEIGHTS = Signals(5, 4, 1.5, 1, 0.7, 1.2, 1.2, 2, 0.5, -0.3)


class Found(NamedTuple):
    place: Place
    signals: Signals
    people: set[str]  # whom it speaks of

    def score(self, weights: Signals = WEIGHTS) -> float:
        return sum(signal * weight for signal, weight in zip(self.signals, weights, strict=True))


@dataclass(slots=True)
class Results:
    found: list[Found] = field(default_factory=list)  # best first
    by_meaning: bool = False  # False: the budget allowed only the words


def find(session: Session, question: Question, people: Collection[str]) -> Results:
    db, period = session.db, _period(question)
    pool = max(session.options.limit, int(min(_POOL, session.seconds_left * _POOL_A_SECOND)), 10)
    with session.step("search the words"):
        words = _word_scores(_terms(session, question))
        theirs = {id_ for person in people if person != "me" for id_ in search.involving(db, person)}
        dated = search.between(db, period.bounds) if period else set()
        scopes = [scope for scope in (theirs, dated) if scope]
        ids = set(
            nlargest(pool, words, key=lambda id_: (words[id_] + 0.3 * (id_ in theirs) + 0.3 * (id_ in dated), id_))
        )
    meaning = _Meaning(session, question)
    if meaning.available:
        with session.step("search the vectors"):
            ids.update(*(meaning.nearest(pool, scope) for scope in (None, *scopes)))
    with session.step("read the neighbours"):
        ids -= session.hidden(ids)
        cosines = meaning.of(ids)
        match = {id_: cosines.get(id_, 0) + 0.8 * words.get(id_, 0) for id_ in ids}
        places, lent = _neighbours(session, match)
        cosines |= meaning.of(places.keys() - ids)
        mentioned = search.mentioned_in(db, places)
        found = [
            Found(
                place,
                Signals(
                    cosines.get(id_, 0),
                    words.get(id_, 0),
                    *lent.get(id_, (0, 0, 0)),
                    by_person=place.speaker in people,
                    about_person=not mentioned.get(id_, set()).isdisjoint(people),
                    in_period=id_ in dated,
                    length=log(min(len(place.text), 400) + 10),
                    asks=place.text.rstrip().endswith(("?", "؟")),
                ),
                mentioned.get(id_, set()),
            )
            for id_, place in places.items()
        ]
    return Results(sorted(found, key=lambda one: (-one.score(), -one.place.id)), meaning.available)


def _period(question: Question) -> Period | None:
    if not question.when:
        return None
    period = question.when.period
    return Period(add_days(period.first, -1), add_days(period.last, _TOLD_WITHIN_DAYS))


def _terms(session: Session, question: Question) -> list[Term]:
    """Known people count through their links instead, under whatever name they were written."""
    skipped = {i for cue in question.cues if cue.concept == "stop" for i in range(cue.first, cue.stop)}
    skipped |= {
        i for reference in question.references if reference.people and not reference.role for i in reference.span
    }
    skipped |= question.when.tokens if question.when else set()
    everything = range(len(question.tokens))
    return terms_of(session.db, question, [index for index in everything if index not in skipped] or everything)


def _word_scores(terms: Sequence[Term]) -> dict[int, float]:
    total = sum(term.weight for term in terms)
    scores: dict[int, float] = {}
    for term in terms:
        for id_ in term.memories:
            scores[id_] = scores.get(id_, 0) + term.weight / total
    return scores


def _neighbours(session: Session, match: dict[int, float]) -> tuple[dict[int, Place], dict[int, list[float]]]:
    """Every candidate's place, and what the best ones lend to those around them in the same exchange."""
    seeds = nlargest(_SEEDS, match, key=lambda id_: (match[id_], id_))
    floor = match[seeds[-1]] if len(seeds) == _SEEDS else 0
    around = {seed: search.around(session.db, seed, _REACH) for seed in seeds}
    nearby = {id_ for sides in around.values() for side in sides for id_ in side}
    places = search.places(session.db, match.keys() | (nearby - session.hidden(nearby)))
    lent: dict[int, list[float]] = {}
    for seed, (before, after) in around.items():
        for slot, side in enumerate((after, before)):
            for distance, id_ in enumerate(side):
                if id_ in places and _same_exchange(places[seed], places[id_]):
                    lent.setdefault(id_, [0, 0, 0])[2 if distance else slot] += match[seed] - floor
    return {id_: place for id_, place in places.items() if id_ in match or id_ in lent}, lent


def _same_exchange(one: Place, other: Place) -> bool:
    if not one.in_chat or not one.at or not other.at:
        return one.message_id == other.message_id
    return abs(datetime.fromisoformat(one.at) - datetime.fromisoformat(other.at)).total_seconds() <= _EXCHANGE_SECONDS


class _Meaning:
    """The question's vector, if the budget allows the model."""

    def __init__(self, session: Session, question: Question) -> None:
        self._db = session.db
        encoder = session.encoder()
        self._vector = encoder.embed([question.text])[0] if encoder else None
        self.available = encoder is not None

    def nearest(self, count: int, among: Collection[int] | None) -> list[int]:
        from iremember_cli.store import vectors

        assert self._vector is not None
        if among is not None and len(among) <= count:
            return list(among)
        return search.nearest(self._db, vectors.pack(self._vector), count, among)

    def of(self, ids: Iterable[int]) -> dict[int, float]:
        if self._vector is None:
            return {}
        from iremember_cli.store import vectors

        return {id_: float(vector @ self._vector) for id_, vector in vectors.by_ids(self._db, ids).items()}
