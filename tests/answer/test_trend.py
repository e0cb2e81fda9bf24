from datetime import date

import pytest

RISING = [-0.8, -0.7, -0.9, 0.5, -0.6, -0.4, 0.5, 0.3, 0.7, -0.6, 0.8, 0.9, 0.7, 0.8]
FALLING = [-tone for tone in RISING]


@pytest.fixture
def life(life):
    life.person("ada", "Ada Brandt", "Ada")
    return life


@pytest.mark.parametrize(
    ("tones", "verdict"),
    [(RISING, "improving"), (FALLING, "worsening"), ([0.6, 0.8] * 7, "steady"), (RISING[::5], "not_enough_evidence")],
)
def test_verdicts_cite_their_period(life, tones, verdict):
    life.write("2025-06-01", tone=-1, about=["ada"])
    ids = life.series("2026-03-05", tones, every=19, about=["ada"])
    reply = life.ask("is it better with Ada since spring?").to_json()
    assert (reply["verdict"], reply["person"]["id"]) == (verdict, "ada")
    assert reply["period"] == {"from": "2026-03-01", "to": "2026-11-20"}
    assert "2026-03-01" in reply["answer"]
    assert len(reply["citations"]) >= 3
    assert {citation["id"] for citation in reply["citations"]} <= set(ids)
    assert sum(bucket["memories"] for bucket in reply["timeline"]) == len(ids)


def test_one_quotation_goes_against_the_trend(life):
    ids = life.series("2026-03-05", RISING, every=19, about=["ada"])
    reply = life.ask("is it better with Ada since spring?")
    assert reply.remarks == {ids[6]: "turning point", ids[9]: "against the trend"}
    assert reply.citations[-1].id == ids[9]
    assert reply.details["interval"][0] < reply.details["change"] < reply.details["interval"][1]


def test_a_verdict_has_three_citations_whatever_the_limit(life):
    life.series("2026-03-05", RISING, every=19, about=["ada"])
    assert len(life.ask("is it better with Ada?", limit=1).citations) == 3


def test_one_long_argument_is_not_a_trend(life):
    life.series("2026-03-05", [0.7, 0.5] * 18, chat="ada")
    life.series("2026-10-01", [-0.9] * 60, every=0, chat="ada")
    assert life.ask("is it worse with Ada since March?").verdict != "worsening"


def test_one_day_is_not_enough(life):
    life.series("2026-10-01", RISING * 3, every=0, chat="ada")
    assert life.ask("is it better with Ada?").verdict == "not_enough_evidence"


def test_since_spring_follows_a_low_point_in_spring(life):
    falling, rising = [0.9 - 0.3 * i for i in range(7)], [-0.9 + 0.07 * i for i in range(25)]
    life.series("2026-03-02", falling + rising, every=8, about=["ada"])
    reply = life.ask("is it better with Ada since spring?")
    assert reply.verdict == "improving"
    lowest_bar = min(reply.timeline, key=lambda bar: bar.tone or 0)
    assert f"Worst in {lowest_bar.period.first:%B %Y}, better since." in reply.lines


def test_a_dip_inside_a_closed_period_is_named(life):
    life.series("2026-01-02", [abs(i - 14) / 8 - 0.9 for i in range(29)], every=8, about=["ada"])
    reply = life.ask("how was it with Ada between January and August?")
    assert (reply.verdict, reply.details["turning_point"]["kind"]) == ("steady", "low")
    assert "ended about where it began" in reply.headline


def test_a_change_at_the_edge_is_seen_only_by_an_open_question(life):
    life.series("2026-03-02", [0.8] * 13 + [-0.7] * 24, about=["ada"])
    since = life.ask("is it worse with Ada since June?")
    assert (since.verdict, since.details["basis"]) == ("worsening", "against_before")
    assert all(memory.at >= "2026-06-01" for memory in since.citations)
    assert life.ask("how was it with Ada from June to October?").verdict == "steady"


def test_options_override_the_question(life):
    life.person("ben", "Ben")
    life.series("2025-03-05", FALLING, every=19, about=["ben"])
    reply = life.ask("is it better with Ada since May?", person="Ben", since=date(2025, 1, 1), until=date(2025, 12, 1))
    assert (reply.person.id, reply.verdict) == ("ben", "worsening")
    assert reply.period.to_json() == {"from": "2025-01-01", "to": "2025-12-01"}


def test_a_period_past_the_export_says_where_the_chat_ends(life):
    life.series("2023-08-05", RISING, chat="ada")
    reply = life.ask("is it better with Ada since spring?")
    assert reply.verdict == "not_enough_evidence"
    assert reply.notes[0].startswith("This chat ends on 2023-11-04")
    assert life.ask("is it better with Ada?").period.to_json() == {"from": "2023-08-05", "to": "2023-11-04"}


def test_lately_widens_and_says_so(life):
    life.series("2026-05-23", [-0.8] * 2 + [0.8] * 4, every=30, about=["ada"])
    reply = life.ask("how is it with Ada lately?")
    assert reply.period.days > 91
    assert "widened" in reply.notes[0]


def test_an_event_is_dated_from_the_memories_or_set_aside(life):
    life.series("2026-03-05", RISING, every=19, about=["ada"])
    life.write("2026-04-11", "Ada spoke at the wedding.", about=["ada"])
    assert life.ask("is it better with Ada since the wedding?").period.first == date(2026, 4, 11)
    assert "“the regatta”" in life.ask("is it better with Ada since the regatta?").notes[0]


def test_frequency_and_who_writes_first_count_withheld_messages(life):
    life.series("2026-01-01", [None] * 26, chat="ada", by="ada")
    for day in ("2026-08-01", "2026-10-31"):
        life.write(day, None, chat="ada", time="08:00")
        life.write(day, chat="ada", by="ada")
    earlier, later = life.ask("how is it going with Ada this year?").details["contact"]
    assert (earlier["days"], earlier["owner_first"], later["days"], later["owner_first"]) == (22, 0, 6, 2)
    assert later["to"] == "2026-10-31"


@pytest.mark.parametrize(
    ("question", "start"),
    [
        ("ça va mieux avec Ada ?", "Le ton avec Ada Brandt s'est amélioré du 2026-03-05"),
        ("¿va mejor con Ada?", "El tono con Ada Brandt mejoró"),
        ("läuft es mit Ada besser?", "Der Ton mit Ada Brandt hat sich"),
        ("هل تحسنت علاقتي مع Ada؟", "تحسّنت النبرة مع Ada Brandt"),
    ],
)
def test_the_answer_is_in_the_language_of_the_question(life, question, start):
    life.series("2026-03-05", RISING, every=19, about=["ada"])
    assert life.ask(question).headline.startswith(start)


@pytest.mark.parametrize(("sign", "verdict"), [(1, "worsening"), (-1, "improving")])
def test_one_odd_remark_is_no_trend_but_several_are(life, sign, verdict):
    life.series("2026-03-05", [0.9 * sign] * 9 + [-0.9 * sign], every=22, about=["ada"])
    assert life.ask("how is it going with Ada this year?").verdict == "steady"
    life.series("2026-10-01", [-0.9 * sign] * 4, every=12, about=["ada"])
    assert life.ask("how is it going with Ada this year?").verdict == verdict


def test_a_short_question_is_answered_in_the_language_of_its_letters(life):
    assert life.ask("¿Qué compró Ada?").language == "es"
