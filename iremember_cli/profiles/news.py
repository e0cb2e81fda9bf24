"""What is new with people, what is coming for them, and what they like. Each is a memory, quoted as it stands."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from iremember_cli.profiles.due import Precision, days_named
from iremember_cli.profiles.episodes import Weigh, episodes_of, fullness, newsworthiness, people_in, strongest
from iremember_cli.profiles.period import Period, add_days
from iremember_cli.profiles.statements.remark import Remark
from iremember_cli.profiles.statements.subject_matter import stems_of
from iremember_cli.store import tagged
from iremember_cli.store.cipher import Connection
from iremember_cli.store.people import OWNER
from iremember_cli.store.tagged import Tagged

_LEAST_CHANCE = 0.15
_LIKELY = 0.3
_LATEST = 300  # memories looked at
_NEWS_HALF_LIFE_DAYS = 180
_PLANNED_WITHIN_DAYS = 300
_WORDS_REACH_DAYS = 45  # a day that is further ahead is written with figures
# How likely a plan must be. Few lines that name a date ahead are anything else, whereas many say "tomorrow".
_NEEDED: dict[Precision, float] = {"dated": _LEAST_CHANCE, "relative": 0.4, "vague": 0.4}


class Plan(NamedTuple):
    day: date  # the last possible one, if it is vague
    precision: Precision
    memory: Tagged
    chance: float

    def to_json(self) -> dict[str, Any]:
        return {"day": self.day.isoformat(), "exact": self.precision != "vague", "memory": self.memory.id}


def news_of(db: Connection, person_id: str, today: date, count: int) -> list[int]:
    """Their life events, the latest first."""
    found = tagged.select(db, Period(last=today).bounds, {"event": _LIKELY}, person_id=person_id, limit=_LATEST)
    episodes = [
        replace(it, weight=it.weight / 2 ** ((found[-1].day - it.day).days / _NEWS_HALF_LIFE_DAYS))
        for it in episodes_of(found, _of_their_life(person_id, newsworthiness))
        if newsworthiness(it.key) >= _LIKELY
    ]
    return [episode.key.id for episode in reversed(strongest(episodes, count))]


def likes_of(db: Connection, person_id: str, today: date, count: int) -> list[int]:
    """What they lastingly like or dislike, the clearest first."""
    found = tagged.select(db, Period(last=today).bounds, {"like": _LIKELY}, person_id=person_id, limit=_LATEST)
    weigh = _of_their_life(person_id, lambda memory: memory.chance("like") * (1 - memory.chance("unreal")))
    liked = [episode.key for episode in episodes_of(found, weigh, _LIKELY)]
    return [memory.id for memory in sorted(liked, key=lambda memory: -weigh(memory) - 0.1 * fullness(memory))[:count]]


def plans(db: Connection, today: date, person_id: str | None = None) -> list[Plan]:
    """What was said to happen today or later, the soonest first."""
    written = Period(add_days(today, -_PLANNED_WITHIN_DAYS), today)
    found = tagged.select(db, written.bounds, {"plan": _LEAST_CHANCE, "event": _LEAST_CHANCE}, person_id=person_id)
    # One person's are few enough to be read for "in the spring" too.
    read = (it for it in found if person_id or (today - it.day).days <= _WORDS_REACH_DAYS or _has_figures(it))
    ahead = (plan for memory in read for plan in _plan_in(memory) if plan.day >= today)
    return sorted(ahead, key=lambda plan: (plan.day, -plan.chance))


def coming_for(db: Connection, person_id: str, today: date, count: int) -> list[Plan]:
    """The likeliest, one a day, the soonest first."""
    weigh = _of_their_life(person_id, lambda _: 1)
    theirs = [plan for plan in plans(db, today, person_id) if weigh(plan.memory) or plan.memory.partner == person_id]
    standing = (
        it for it in reversed(theirs) if it.memory.chance("birthday") < 0.5 and not is_called_off(db, it, today)
    )
    by_day = {plan.day: plan for plan in standing}
    return sorted(sorted(by_day.values(), key=lambda plan: -plan.chance)[:count], key=lambda plan: plan.day)


def is_called_off(db: Connection, plan: Plan, today: date) -> bool:
    """Whether its own line, or a later one with the same person, cancels it or moves it to another day."""
    made = plan.memory
    person_id = next(iter(people_in(made)), None)
    since = tagged.select(db, Period(made.day, today).bounds, {}, person_id=person_id, tone=0, limit=_LATEST)
    return any(_calls_off(it, plan) for it in since if it.order >= made.order)


def _calls_off(later: Tagged, plan: Plan) -> bool:
    """It must repeat the plan's day or one of its words."""
    if not (changes := _changes_in(later.text)):
        return False
    days = [day for _, day in days_named(Remark(later.text), later.day)]
    shares_a_word = not stems_of(later.text).isdisjoint(stems_of(plan.memory.text))
    if "moved" in changes:
        return days[-1:] != [plan.day] and (shares_a_word or plan.day in days)
    return plan.day in days if days else shares_a_word


@lru_cache(maxsize=1 << 12)
def _changes_in(text: str) -> frozenset[str]:
    remark = Remark(text)
    asserted = (hit for hit in remark.find("plans") if not remark.is_question(hit.first))
    return frozenset(hit.concept for hit in asserted if not remark.has("not", max(hit.first - 2, 0), hit.first))


def _plan_in(memory: Tagged) -> Iterator[Plan]:
    chance = max(memory.chance("plan"), memory.chance("event")) * (1 - 0.6 * memory.chance("unreal"))
    for precision, day in days_named(Remark(memory.text), memory.day)[:1]:
        if chance >= _NEEDED[precision] and not memory.is_private:
            yield Plan(day, precision, memory, chance + 0.3 * (precision == "dated") + 0.5 * memory.chance("event"))


def _has_figures(memory: Tagged) -> bool:
    return any(map(str.isdigit, memory.text))


def _of_their_life(person_id: str, weigh: Weigh) -> Weigh:
    """People mostly write of themselves, or of whom they name first."""

    def weight(memory: Tagged) -> float:
        named = [person for person in memory.about if person != OWNER]
        if memory.is_private or (memory.is_quoted and memory.in_chat):
            return 0
        if named[:1] == [person_id]:
            return weigh(memory)
        if memory.speaker == person_id:
            return weigh(memory) * (0.6 if memory.about else 1)
        return weigh(memory) * 0.5 * (person_id in named)

    return weight
