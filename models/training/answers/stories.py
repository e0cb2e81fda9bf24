"""Fit which memories tell how things cooled or warmed, on the points that each "why" of a life asks for."""

from iremember_cli.answer.turning_points import Story, features
from iremember_cli.profiles.episodes import latest_memories
from iremember_cli.profiles.period import ALWAYS
from models.training.answers.asking import Questioned
from models.training.answers.judgements import Example
from models.training.life_questions import questions_of

_SEEN_BY_THE_READER = 0.4  # what a life counts for if the reader trained on it, and so tags it too well


def stories_of(life: Questioned) -> list[Example]:
    tones, examples = {line.number: line.tone for line in life.life.lines}, []
    worth = 1 if life.life.is_held_out else _SEEN_BY_THE_READER
    for asked in (it for it in questions_of(life.life) if it.kind == "why"):
        story: Story = "warming" if sum(tones[line] for point in asked.points for line in point) > 0 else "cooling"
        telling = set().union(*life.points(asked))
        for person_id in [id_ for id_, key in life.key_of.items() if key == asked.person][:1]:
            memories = latest_memories(life.db, ALWAYS, person_id, len(tones))
            rows = zip(memories, features(story, person_id, memories), strict=True)
            examples += [Example(story, row, memory.id in telling, worth) for memory, row in rows]
    return examples
