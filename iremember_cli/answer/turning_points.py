"""How likely each of a person's memories is to be part of the story of how things cooled, or of how they warmed."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import exp, log
from typing import Literal

from iremember_cli.answer import fitted
from iremember_cli.profiles.episodes import between
from iremember_cli.store.tagged import Tagged

Story = Literal["cooling", "warming"]
_TAGS = ("conflict", "apology", "support", "affection", "met", "event", "broken", "kept", "unreal", "plan")
_NEAR = 3  # memories on either side
_LONGEST = 160  # characters, beyond which length says no more


def chances(story: Story, person_id: str, memories: Sequence[Tagged]) -> dict[int, float]:
    rows = features(story, person_id, memories)
    return {memory.id: fitted.chance(story, row) for memory, row in zip(memories, rows, strict=True)}


def features(story: Story, person_id: str, memories: Sequence[Tagged]) -> Iterator[dict[str, float]]:
    """`memories` are in time order."""
    count, share = len(memories), between(person_id, lambda _: 1)
    mean = sum(memory.tone for memory in memories) / (count or 1)
    # The running sum of tone peaks where it turns colder, and dips where it turns warmer.
    sums = list(accumulate(memory.tone - mean for memory in memories))
    turn = (max if story == "cooling" else min)(range(count), key=sums.__getitem__, default=0)
    for index, memory in enumerate(memories):
        near = [
            other
            for other in memories[max(index - _NEAR, 0) : index + _NEAR + 1]
            if other is not memory and other.thread_id == memory.thread_id and other.at[:10] == memory.at[:10]
        ]
        yield {
            "constant": 1,
            "warmth": max(memory.tone, 0),
            "coldness": max(-memory.tone, 0),
            **{tag: memory.chance(tag) for tag in _TAGS},
            "length": log(min(len(memory.text), _LONGEST) + 5),
            "in_chat": memory.in_chat,
            "by_them": memory.speaker == person_id,
            "about_the_two": share(memory),
            "lateness": index / count,
            "after_the_turn": index >= turn,
            "near_the_turn": exp(-6 * abs(index - turn) / count),
            "tone_around": sum(other.tone for other in near) / (len(near) or 1),
            "conflict_around": max((other.chance("conflict") for other in near), default=0),
            "company": log(len(near) + 1),
        }
