"""Hybrid search: meaning and words together, helped by neighbouring messages, the person and the dates."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from heapq import nlargest
from math import log
from typing import TYPE_CHECKING, NamedTuple

from iremember_cli.answer.fitted import weighted
from iremember_cli.answer.question.parse import Question
from iremember_cli.answer.search.terms import Term, terms_of
from iremember_cli.answer.session import Session
from iremember_cli.lang.phrases import phrasebook
from iremember_cli.profiles.period import Period, add_days
from iremember_cli.store import search
from iremember_cli.store.search import Place

if TYPE_CHECKING:
    from iremember_cli.answer.search.meaning import Meaning

_POOL = 120  # candidates from each look-up
_POOL_A_SECOND = 100  # under a budget
_SEEDS = 40  # the best candidates, whose neighbours are read too
_REACH = 2
_WORDS_TO_MEANING = 0.4  # when choosing those
_EXCHANGE_SECONDS = 3 * 3600
_SAME_ENTRY = 0.7  # of what a mention of the person is worth
_TOLD_WITHIN_DAYS = 7  # an event is often told some days after it
# The reader's kinds of phrase and its tags, for the topics of lang/*/topics.toml.
_TOLD_BY = {"home": ["home"], "work": ["work", "job"], "study": ["study"], "leisure": ["like"]}


class Signals(NamedTuple):
    """What speaks for a memory. A ranking is their weighted sum."""

    meaning: float  # cosine with the question
    blandness: float  # cosine with the average memory
    words: float  # of the question, each weighing up to 1 by its rarity
    share_of_words: float  # the same, out of all the question's words
    words_nearby: float  # those that only its neighbours hold
    after_match: float  # how well the memory just before it matches: it may be the reply
    near_match: float  # the same for its other neighbours
    by_person: float
    about_person: float
    in_their_chat: float  # the owner wrote it to them
    on_date: float
    near_date: float
    length: float
    asks: float  # it ends in a question mark
    feeling: float  # the strength of its tone: facts are mostly told without any
    figure: float  # it holds a number, and the question asks for one
    on_topic: float  # the reader's chance that it tells of a home, a job or a liking, if that is what is asked


class Found(NamedTuple):
    place: Place
    signals: Signals
    people: list[str]  # whom it speaks of, in order
    share_nearby: float  # of the question's words, those that only its neighbours hold
    score: float
    reading: float | None = None  # the ranker's log-odds that it answers


@dataclass(slots=True)
class _Context:
    """What a memory gets from the exchange around it."""

    neighbours: set[int]
    after_match: float = 0
    near_match: float = 0


def find(
    session: Session, question: Question, people: Collection[str], period: Period | None
) -> tuple[list[Found], bool]:
    """The candidates, best first, and whether the budget allowed a search by meaning."""
    db = session.db
    pool = max(session.options.limit, 10, int(min(_POOL, session.seconds_left * _POOL_A_SECOND)))
    with session.step("search the words"):
        terms = _terms(session, question)
        words = _word_scores(terms)
        theirs = {id_ for person in people if person != "me" for id_ in search.involving(db, person, with_replies=True)}
        dated = search.between(db, _widened(period, _TOLD_WITHIN_DAYS).bounds) if period else set()
        on_topic = search.telling_of(db, [it for topic in question.topics for it in _TOLD_BY.get(topic, ())])
        wants_a_figure = any(hit.concept == "figure" for hit in phrasebook("questions").find(question.tokens))
        ids = set(nlargest(pool, words, key=lambda id_: (words[id_] + (id_ in theirs) + (id_ in dated), id_)))
    if meaning := _meaning(session, question):
        with session.step("search the vectors"):
            ids.update(
                meaning.nearest(pool), *(meaning.nearest(pool, scope) for scope in (theirs, dated, on_topic) if scope)
            )
    with session.step("read the neighbours"):
        cosines = meaning.of(ids) if meaning else {}
        match = {id_: cosines.get(id_, (0, 0))[0] + _WORDS_TO_MEANING * words.get(id_, 0) for id_ in ids}
        places, contexts = _neighbours(session, match)
        cosines |= meaning.of(places.keys() - ids) if meaning else {}
        mentioned, all_words = search.mentioned_in(db, places), sum(term.weight for term in terms)
        entries = {place.message_id for id_, place in places.items() if id_ in theirs and not place.in_chat}
        found = []
        for id_, place in places.items():
            context, spoken_of = contexts[id_], mentioned.get(id_, [])
            nearby = (t for t in terms if id_ not in t.memories and not t.memories.isdisjoint(context.neighbours))
            signals = Signals(
                *cosines.get(id_, (0, 0.5 * bool(meaning))),
                words=words.get(id_, 0),
                share_of_words=words.get(id_, 0) / all_words,
                words_nearby=sum(term.weight for term in nearby),
                after_match=context.after_match,
                near_match=context.near_match,
                by_person=place.speaker in people,
                about_person=place.speaker not in people and _concerns(place, spoken_of, people, entries),
                in_their_chat=place.partner in people and place.speaker not in people,
                on_date=bool(period and place.at and date.fromisoformat(place.at[:10]) in _widened(period, 1)),
                near_date=id_ in dated,
                length=log(min(len(place.text), 400) + 10),
                asks=place.text.rstrip().endswith(("?", "؟")),
                feeling=abs(place.tone),
                figure=wants_a_figure and any(map(str.isdecimal, place.text)),
                on_topic=on_topic.get(id_, 0),
            )
            score = weighted("search", signals._asdict())
            found.append(Found(place, signals, spoken_of, signals.words_nearby / all_words, score))
    return sorted(found, key=lambda one: (-one.score, -one.place.id)), meaning is not None


def _concerns(place: Place, spoken_of: list[str], people: Collection[str], their_entries: set[int]) -> float:
    """A doubtful pronoun is linked to nobody, but a search may still bet on it."""
    if spoken_of:
        return any(person in people for person in spoken_of)
    return _SAME_ENTRY * (place.message_id in their_entries)


def _meaning(session: Session, question: Question) -> "Meaning | None":
    if not (encoder := session.encoder()):
        return None
    from iremember_cli.answer.search.meaning import Meaning

    with session.step("encode the question"):
        return Meaning(session.db, encoder, question)


def _widened(period: Period, days: int) -> Period:
    return Period(period.first, add_days(period.last, days))


def _terms(session: Session, question: Question) -> list[Term]:
    """Known people count through their links instead, under whatever name they were written."""
    return terms_of(session.db, question, question.content or range(len(question.tokens)))


def _word_scores(terms: Sequence[Term]) -> dict[int, float]:
    scores: dict[int, float] = {}
    for term in terms:
        for id_ in term.memories:
            scores[id_] = scores.get(id_, 0) + term.weight
    return scores


def _neighbours(session: Session, match: Mapping[int, float]) -> tuple[dict[int, Place], dict[int, _Context]]:
    """Every candidate's place, and what the best ones lend to those around them in the same exchange."""
    seeds = nlargest(_SEEDS, match, key=lambda id_: (match[id_], id_))
    floor = match[seeds[-1]] if len(seeds) == _SEEDS else 0
    around = {seed: search.around(session.db, seed, _REACH) for seed in seeds}
    nearby = {id_ for sides in around.values() for side in sides for id_ in side}
    places = search.places(session.db, match.keys() | nearby)
    contexts = defaultdict[int, _Context](lambda: _Context(set()))
    for seed, (before, after) in around.items():
        for id_ in (*before, *after):
            if id_ in places and same_exchange(places[seed], places[id_]):
                contexts[seed].neighbours.add(id_)
                contexts[id_].neighbours.add(seed)
                if [id_] == after[:1]:
                    contexts[id_].after_match += match[seed] - floor
                else:
                    contexts[id_].near_match += match[seed] - floor
    return {id_: place for id_, place in places.items() if id_ in match or id_ in contexts}, contexts


def same_exchange(one: Place, other: Place) -> bool:
    if not one.in_chat or not one.at or not other.at:
        return one.message_id == other.message_id
    return abs(datetime.fromisoformat(one.at) - datetime.fromisoformat(other.at)).total_seconds() <= _EXCHANGE_SECONDS
