"""Memories grouped into episodes: an exchange in a chat, or a passage of a journal entry.

The reader's tags for conflict, support and affection are wrong about half the time on one line. So a memory is weighed
by its tags and its tone together, and an episode by its several memories: a quarrel seldom has only one cold line.
Episodes are worked out when asked for. None is stored, so forgetting a memory leaves nothing behind.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

from iremember_cli.profiles.period import Period
from iremember_cli.store import tagged
from iremember_cli.store.cipher import Connection
from iremember_cli.store.people import OWNER
from iremember_cli.store.tagged import Tagged

Weigh = Callable[[Tagged], float]

ACTS = ("conflict", "apology", "support", "affection", "met", "event")
_LEAST_CHANCE, _LEAST_TONE = 0.15, 0.1
_LEAST_WEIGHT = 0.05
_PAUSE = timedelta(hours=3)  # a longer one ends an exchange
_PASSAGE = 300  # characters between two sentences of one passage
MONOLOGUE = 200  # characters; so long a message is mostly about something other than the two who chat
FULL_LINE = 40  # characters; a shorter line says less


@dataclass(frozen=True, slots=True)
class Episode:
    memories: tuple[Tagged, ...]  # those that weigh anything, in order
    key: Tagged  # the one to cite
    weight: float

    @property
    def day(self) -> date:
        return self.key.day

    @property
    def people(self) -> list[str]:
        return list(dict.fromkeys(person for memory in (self.key, *self.memories) for person in people_in(memory)))

    def chance(self, tag: str) -> float:
        return max(memory.chance(tag) for memory in self.memories)

    def to_json(self) -> dict[str, Any]:
        return {
            "day": self.day.isoformat(),
            "memory": self.key.id,
            "people": self.people,
            "tone": round(sum(memory.tone for memory in self.memories) / len(self.memories), 2),
            "does": [act for act in ACTS if self.chance(act) >= 0.5],
        }


def friction(memory: Tagged) -> float:
    signs = 0.5 * memory.chance("conflict") + 0.3 * memory.chance("broken") - 0.6 * memory.tone
    is_monologue = memory.in_chat and len(memory.text) > MONOLOGUE
    return max(signs, 0) * (1 + 0.5 * memory.chance("event")) * (0.4 if is_monologue else 1)


def warmth(memory: Tagged) -> float:
    acts = 0.4 * (memory.chance("support") + memory.chance("affection")) + 0.15 * memory.chance("met")
    return max(acts + 0.6 * memory.tone + 0.8 * memory.chance("apology"), 0)


def newsworthiness(memory: Tagged) -> float:
    return memory.chance("event") * (1 - 0.7 * memory.chance("unreal"))


def significance(memory: Tagged) -> float:
    """For a summary, where a life event comes before a quarrel, and a quarrel before a kind word."""
    return (
        1.2 * newsworthiness(memory) + 0.55 * friction(memory) + 0.35 * warmth(memory) + 0.3 * memory.chance("apology")
    )


def substance(memory: Tagged) -> float:
    """What a full line is worth when the reader saw nothing in it: people write at length about what matters."""
    is_question = memory.text.rstrip().endswith(("?", "؟"))
    return 0.1 * fullness(memory) * (0.5 if is_question else 1.5 if memory.about and not memory.in_chat else 1)


def fullness(memory: Tagged) -> float:
    """From 0 for "ok" to 1 for a whole sentence."""
    return min(len(memory.text) / FULL_LINE, 1)


def people_in(memory: Tagged) -> list[str]:
    """Other than the owner: those it refers to, then who wrote it or was written to."""
    everyone = (*memory.about, memory.speaker, memory.partner)
    return [person for person in dict.fromkeys(everyone) if person and person != OWNER]


def between(person_id: str, weigh: Weigh) -> Weigh:
    """The same weight, as far as a memory bears on the owner and this person rather than on somebody else."""

    def weight(memory: Tagged) -> float:
        others = len(set(memory.about) - {OWNER, person_id})
        if memory.partner == person_id:
            share = 0.6 if others else 1
        elif person_id in memory.about:
            share = (1 if memory.speaker == OWNER else 0.3) / (1 + 0.4 * others)
        else:
            share = 0 if memory.speaker != person_id else 1 if OWNER in memory.about else 0.6 / (1 + 2 * others)
        return share * weigh(memory)

    return weight


def telling_memories(db: Connection, period: Period, person_id: str | None = None, limit: int = -1) -> list[Tagged]:
    """Those that could weigh anything. `limit` keeps to the latest."""
    tags = dict.fromkeys((*ACTS, "broken"), _LEAST_CHANCE)
    return tagged.select(db, period.bounds, tags, person_id=person_id, tone=_LEAST_TONE, limit=limit)


def latest_memories(db: Connection, period: Period, person_id: str | None, limit: int) -> list[Tagged]:
    """The latest `limit`, whatever they say, and before those as many telling ones."""
    latest = tagged.select(db, period.bounds, {}, person_id=person_id, tone=0, limit=limit)
    if len(latest) < limit:
        return latest
    earlier = telling_memories(db, Period(period.first, latest[0].day), person_id, limit)
    return [*(memory for memory in earlier if memory.order < latest[0].order), *latest]


def episodes_of(memories: Iterable[Tagged], weigh: Weigh, least: float = 0) -> list[Episode]:
    """In time order, as `memories` must be. Those that weigh less than `least` are left out."""
    groups: list[list[tuple[Tagged, float]]] = []
    latest: dict[int, list[tuple[Tagged, float]]] = {}  # by thread
    for memory in memories:
        if (weight := weigh(memory)) < _LEAST_WEIGHT:
            continue
        group = latest.get(memory.thread_id)
        if not group or not follows(group[-1][0], memory):
            groups.append(group := [])
            latest[memory.thread_id] = group
        group.append((memory, weight))
    return [episode for episode in map(_episode, groups) if episode.weight >= least]


def follows(earlier: Tagged, later: Tagged) -> bool:
    """Whether two memories of a thread belong to one exchange, or to one passage about the same people."""
    if later.in_chat:
        return datetime.fromisoformat(later.at) - datetime.fromisoformat(earlier.at) <= _PAUSE
    people, next_people = set(people_in(earlier)), set(people_in(later))
    is_near = earlier.message_id == later.message_id and later.position - earlier.position <= _PASSAGE
    return is_near and (not people or not next_people or bool(people & next_people))


def strongest(episodes: Sequence[Episode], count: int, *, apart: int = 3, same_person: float = 1) -> list[Episode]:
    """In time order. One that is within `apart` days of a chosen one with the same person probably retells it.

    Each choice also multiplies the weights of that person's other episodes by `same_person`.
    """
    left = {episode.key.id: episode.weight for episode in episodes}
    # Two passages of one entry are as alike as two episodes with one person.
    people = {episode.key.id: {*episode.people, episode.key.message_id} for episode in episodes}
    chosen: set[int] = set()
    days = {episode.key.id: episode.day for episode in episodes}
    while left and len(chosen) < count:
        chosen.add(best := max(left, key=left.__getitem__))
        del left[best]
        for id_ in left:
            if people[id_] & people[best]:
                left[id_] *= same_person * (0.6 if abs((days[id_] - days[best]).days) <= apart else 1)
    return [episode for episode in episodes if episode.key.id in chosen]


def _episode(group: Sequence[tuple[Tagged, float]]) -> Episode:
    """Each further memory counts half as much as the one before, so that length alone does not win."""
    weights = sorted((weight * (0.6 + 0.4 * fullness(memory)) for memory, weight in group), reverse=True)
    key, _ = max(group, key=lambda pair: pair[1] * (0.3 + fullness(pair[0])))
    return Episode(tuple(memory for memory, _ in group), key, sum(w / 2**rank for rank, w in enumerate(weights[:4])))
