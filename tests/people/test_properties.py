"""What must hold for any life: order does not matter, a small update equals a rebuild, and undo restores."""

import random
from contextlib import suppress

import pytest

from iremember_cli.errors import IremError
from iremember_cli.people.resolve.update import resolve
from iremember_cli.store import people

NAMES = (
    "Hugo",
    "Hugo Lambert",
    "Hugo Girard",
    "Hugo L.",
    "Nina",
    "Kate",
    "Katherine",
    "حمزة",
    "Hamza",
    "Mr Girard",
    "Zed",
)
ROLES = (
    "my boss",
    "my new boss",
    "my sister",
    "my cousin",
    "my old boss",
    "Mum",
    "my neighbour",
    "her husband",
    "my friend",
)
SENDERS = ("Hugo Lambert", "Hugo", "Kate", "+33612345678", "Mum")
SENTENCES = (
    *("Lunch with {name}.", "{name} said no.", "I told {name} about {other}.", "Then {role} rang.", "He was late."),
    *("I owe her one.", "Saw {role} {name} in town.", "{name}, {role}, came too.", "{name}'s brother helped."),
    *(
        "Thanks {name}!",
        "We call him {name}.",
        "It rained.",
        "Our cat {name} slept.",
        "it's {name}",
        "best cousin ever",
    ),
)
SEEDS = range(12)


def files_of(seed):
    """Callables that each add one file to a life."""
    chance = random.Random(seed)

    def sentence():
        name, other = chance.sample(NAMES, 2)
        return chance.choice(SENTENCES).format(name=name, other=other, role=chance.choice(ROLES))

    files = [
        lambda life: life.card("Hamza Idrissi", "06 12 34 56 78"),
        lambda life: life.card("Hugo Girard", nicknames=["Zed"]),
    ]
    for number in range(1, 15):
        day, sender = f"{number % 12 + 1:02}-{number:02}", chance.choice(SENDERS)
        if chance.random() < 0.6:
            entry = [sentence() for _ in range(4)]
            files.append(lambda life, day=day, entry=entry: life.entry(day, *entry))
        else:
            lines = [f"{chance.choice((sender, 'Robin'))}: {sentence()}" for _ in range(4)]
            files.append(lambda life, day=day, sender=sender, lines=lines: life.chat(sender, day, *lines))
    return files, chance


@pytest.fixture
def filled(new_life):
    def fill(files, *, one_by_one=False):
        life = new_life(" ".join(NAMES))
        for add in files:
            add(life)
            if one_by_one:
                resolve(life.db)
        return life

    return fill


def correct_somehow(life, chance):
    """Make one correction. False if it was refused."""
    first, second = chance.sample(people.everyone(life.db), 2)
    aliases = [alias.text for alias in people.aliases(life.db, first.id)] or ["none"]
    rows = life.db.execute("SELECT memory_id FROM mentions WHERE person_id = ?", (first.id,))
    memories = [id_ for (id_,) in rows] or [1]
    with suppress(IremError):
        chance.choice(
            (
                lambda: life.correct.merge(first, second),
                lambda: life.correct.merge(first, second),
                lambda: life.correct.split_alias(first, chance.choice(aliases)),
                lambda: life.correct.split_memories(first, [chance.choice(memories)]),
                lambda: life.correct.ignore(first),
                lambda: life.correct.rename(first, "Quentin"),
                lambda: life.correct.mute(first, muted=True),
            )
        )()
        return True
    return False


@pytest.mark.parametrize("seed", SEEDS)
def test_the_order_of_files_does_not_change_who_is_who(filled, seed):
    files, chance = files_of(seed)
    shuffled = chance.sample(files, len(files))
    assert filled(shuffled, one_by_one=True).who_is_who() == filled(files).who_is_who()


@pytest.mark.parametrize("seed", SEEDS)
def test_additions_deletions_and_corrections_end_equal_to_a_rebuild(filled, seed):
    files, chance = files_of(seed)
    life = filled(files[:8], one_by_one=True)
    for add in files[8:]:
        add(life)
        life.db.execute("DELETE FROM memories WHERE id = ?", (chance.randrange(40),))
        resolve(life.db)
        correct_somehow(life, chance)
    incremental = life.tables()
    resolve(life.db, rebuild=True)
    assert life.tables() == incremental


@pytest.mark.parametrize("seed", SEEDS)
def test_a_merge_joins_the_two_and_undo_restores_everything(filled, seed):
    files, chance = files_of(seed)
    life = filled(files)
    for _ in range(4):
        before = life.tables()
        first, second = chance.sample(people.everyone(life.db), 2)
        merged = life.correct.merge(first, second)
        assert people.by_id(life.db, first.id) == people.by_id(life.db, second.id) == merged
        life.correct.undo()
        assert life.tables() == before


@pytest.mark.parametrize("seed", SEEDS)
def test_undo_takes_back_any_run_of_corrections(filled, seed):
    files, chance = files_of(seed)
    life = filled(files)
    before = life.who_is_who()
    for _ in range(sum(correct_somehow(life, chance) for _ in range(4))):
        life.correct.undo()
    assert life.who_is_who() == before
