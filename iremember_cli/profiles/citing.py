"""A memory as it is cited: with its speaker, and with enough of its exchange or passage to be understood."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from iremember_cli.profiles.episodes import FULL_LINE, Weigh, follows, fullness, people_in
from iremember_cli.store import memories, tagged
from iremember_cli.store.cipher import Connection
from iremember_cli.store.memories import Memory
from iremember_cli.store.tagged import Tagged

_COST_OF_A_LINE = 0.2  # what a line must be worth to be shown
_LONG_LINE = 140  # characters; a longer one needs less context, and takes more room as context


class Context(NamedTuple):
    before: Sequence[Memory] = ()
    after: Sequence[Memory] = ()

    @property
    def size(self) -> int:
        return len(self.before) + len(self.after)

    def around(self, memory: Memory) -> list[Memory]:
        return [*self.before, memory, *self.after]


def citation(memory: Memory, context: Context | None = None) -> dict[str, Any]:
    cited = {key: getattr(memory, key) for key in ("id", "at", "text", "message_id", "source", "place", "speaker")}
    cited["speaker_name"] = memory.speaker_name
    if context:
        cited["context"] = [
            {"id": it.id, "at": it.at, "speaker": it.speaker, "text": it.text, "side": side}
            for side, lines in context._asdict().items()
            for it in lines
        ]
    return cited


def context_of(
    db: Connection, memory_id: int, lines: int = 2, weigh: Weigh | None = None, *, without: Collection[str] = ()
) -> Context:
    """The unbroken run of at most `lines` memories around this one that explains it best.

    `weigh` says what else makes a line worth showing. No line involves the people in `without`, or is sensitive.
    """
    for key in tagged.by_ids(db, [memory_id]) if lines else ():
        near = _same_episode(tagged.around(db, key, lines), key, set(without))
        place = near.index(key)
        worths = [_worth(memory, key, index - place, weigh) for index, memory in enumerate(near)]
        runs = [(a, b) for a in range(place + 1) for b in range(place + 1, min(a + lines + 1, len(near)) + 1)]
        start, stop = max(runs, key=lambda run: sum(worths[run[0] : run[1]]))
        ids = [memory.id for memory in near]
        return Context(memories.by_ids(db, ids[start:place]), memories.by_ids(db, ids[place + 1 : stop]))
    return Context()


def needed_contexts(db: Connection, cited: Sequence[Memory]) -> dict[int, Context]:
    """For the memories that are too short to be understood alone."""
    return {it.id: context_of(db, it.id, 2 * (len(it.text) < FULL_LINE)) for it in cited}


def contexts_of(
    db: Connection, memory_ids: Sequence[int], lines: int, most: int, weigh: Weigh, *, without: Collection[str] = ()
) -> dict[int, Context]:
    """As much context for each, up to `most`, as keeps them all within `lines`. Each may have at least one line."""
    contexts: dict[int, Context] = {}
    for each in range(most, 0, -1):
        for id_ in memory_ids:
            if id_ not in contexts or contexts[id_].size > each:
                contexts[id_] = context_of(db, id_, each, weigh, without=without)
        if sum(context.size + 1 for context in contexts.values()) <= lines:
            break
    return contexts


def _same_episode(near: list[Tagged], key: Tagged, without: set[str]) -> list[Tagged]:
    def may_show(memory: Tagged) -> bool:
        return not memory.is_private and without.isdisjoint(people_in(memory))

    start = stop = near.index(key)
    while start and follows(near[start - 1], key) and may_show(near[start - 1]):
        start -= 1
    while stop + 1 < len(near) and follows(key, near[stop + 1]) and may_show(near[stop + 1]):
        stop += 1
    return near[start : stop + 1]


def _worth(memory: Tagged, key: Tagged, distance: int, weigh: Weigh | None) -> float:
    """A message is explained by what it answers, and a sentence by the one that says who "she" is."""
    if not distance:
        return 0
    if key.in_chat:
        explains = (0.35 * fullness(memory) + 0.4 * (1 - fullness(key))) * (1 if distance < 0 else 0.75)
    else:
        explains = 0.3 * bool(set(memory.about) & set(key.about)) + 0.3 * (1 - fullness(key)) + 0.1
    cost = _COST_OF_A_LINE + sum(max(len(it.text) / _LONG_LINE - 1, 0) for it in (memory, key)) / 2
    return explains / (1 + 0.2 * (abs(distance) - 1)) + (weigh(memory) if weigh else 0) - cost
