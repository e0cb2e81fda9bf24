"""On questions that trained neither pass: how to blend the two, whether they found an answer, and whom it names."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from iremember_cli.answer.question.doubtful_people import has_a_name
from iremember_cli.answer.search.answered import LOOKED_AT, model_for, signs_of
from iremember_cli.answer.search.fact import asked_about, candidates
from iremember_cli.answer.search.hybrid import Found
from iremember_cli.answer.search.rerank import READ, blended, passages_of
from iremember_cli.answer.search.who_did import chief_suspect
from iremember_cli.models.shared import shared_ranker
from iremember_cli.store.people import everyone
from models.training.answers.asking import Questioned
from models.training.answers.regression import Features, choice, logistic

# The questions were written to be hard, so many more of them are missed than of those that people ask.
_WORTH_OF_A_MISS = 0.4
_WORTH_OF_NOTHING = 2  # to seem to answer what the text never says is the worse fault


class Example(NamedTuple):
    model: str
    features: Features
    label: bool
    worth: float = 1


class Searched(NamedTuple):
    found: list[Found]  # by the first pass
    readings: list[float]
    answering: set[int]
    people: set[str]  # asked about
    named: set[str]  # those of the store who have a name
    meant: set[str] | None  # the records that would be right, if the question asks who
    asks_who_is: bool


def searched_in(life: Questioned) -> list[Searched]:
    named, searched = {it.id for it in everyone(life.db) if has_a_name(life.session, it.id)}, []
    for asked, query, answering in life.searches(held_out=True):
        people = asked_about(life.session, query)
        if found := candidates(life.session, query, people)[0][:READ]:
            readings = shared_ranker().read(asked.text, passages_of(life.db, query.question, found))
            asks_who = asked.person or (not answering and query.intent in ("who", "who_did"))
            meant = {id_ for id_, key in life.key_of.items() if key and key == asked.person} if asks_who else None
            asks_who_is = query.question.asks("is")
            searched.append(Searched(found, readings, answering, people, named, meant, asks_who_is))
    return searched


def fit_blend(searched: Sequence[Searched]) -> dict[str, float]:
    options, right = [], []
    for it in searched:
        if any(answers := [one.place.id in it.answering for one in it.found]):
            pairs = zip(it.found, it.readings, strict=True)
            options.append([{"searched": one.score, "read": reading} for one, reading in pairs])
            right.append(answers)
    return choice(options, right)


def judgements_of(it: Searched) -> Iterator[Example]:
    for found in (it.found, blended(it.found, it.readings)):
        is_found = any(one.place.id in it.answering for one in found[:LOOKED_AT])
        worth = 1 if is_found else _WORTH_OF_A_MISS if it.answering else _WORTH_OF_NOTHING
        yield Example(model_for("answered", found), signs_of(found, bool(it.people)), is_found, worth)
        suspect = chief_suspect(found, it.people, it.named.__contains__, asks_who_is=it.asks_who_is)
        if suspect and it.meant is not None:
            yield Example(model_for("who", found), suspect.signs, suspect.person_id in it.meant)


def fit_judgements(examples: Sequence[Example]) -> dict[str, dict[str, float]]:
    by_model = {
        model: [it[1:] for it in examples if it.model == model] for model in sorted({it.model for it in examples})
    }
    return {model: logistic(*zip(*theirs, strict=True)) for model, theirs in by_model.items()}
