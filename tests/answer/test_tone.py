from datetime import date

import pytest

from iremember_cli.profiles.period import Period
from iremember_cli.profiles.tone import Toned, by_day, timeline, toned_memories


@pytest.mark.parametrize(
    ("where", "counts"),
    [
        ({"about": ["ada"]}, True),
        ({"chat": "ada"}, True),
        ({"chat": "ada", "by": "ada"}, True),
        ({"chat": "ada", "by": "ada", "about": ["me"]}, True),
        ({"chat": "ben", "about": ["ada"]}, True),
        ({"chat": "group", "about": ["ada"]}, True),
        ({"chat": "group", "by": "ada", "about": ["me"]}, True),
        ({}, False),
        ({"chat": "ada", "about": ["ben"]}, False),
        ({"chat": "ada", "by": "ada", "about": ["ben"]}, False),
        ({"chat": "ben", "by": "ben", "about": ["ada"]}, False),
        ({"chat": "group", "by": "ada"}, False),
        ({"chat": "group", "by": "ben", "about": ["ada"]}, False),
    ],
)
def test_what_counts_towards_a_person(life, where, counts):
    life.person("ada", "Ada")
    life.person("ben", "Ben")
    memory = life.write("2026-05-01", tone=-0.8, **where)
    assert [toned.memory_id for toned in toned_memories(life.db, "ada")] == [memory] * counts


def test_logistics_do_not_dilute(life):
    life.person("ada", "Ada")
    life.series("2026-05-01", [0.9, 0.05, None, -0.1], every=0, chat="ada")
    assert [bucket.tone for bucket in timeline(toned_memories(life.db, "ada"))] == [pytest.approx(0.9)]


def test_a_long_argument_weighs_less_than_two_separate_days():
    (day,) = by_day(Toned(id_, date(2026, 5, 1), -0.9) for id_ in range(50))
    assert 1.9 < day.weight < 2


@pytest.mark.parametrize(("last", "unit"), [("01-20", "day"), ("03-01", "week"), ("12-31", "month")])
def test_a_timeline_tiles_its_period(last, unit):
    period = Period(date(2026, 1, 14), date.fromisoformat(f"2026-{last}"))
    buckets = timeline([Toned(1, period.first, 0.5), Toned(2, period.last, -0.5)], period)
    assert {bucket.unit for bucket in buckets} == {unit}
    assert sum(bucket.period.days for bucket in buckets) == period.days
    assert [bucket.tone for bucket in buckets] == [0.5, *[None] * (len(buckets) - 2), -0.5]
