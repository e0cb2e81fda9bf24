"""Answers that are one value, one person or a comparison."""

from datetime import date

import pytest


@pytest.fixture
def life(life):
    life.person("ada", "Ada Brandt", "Ada")
    life.person("ben", "Benedict")
    life.write("2026-01-03", "The year begins.")
    life.write("2026-03-07", "Lunch with Ada.", about=["ada"], tags=["met"])
    life.write("2026-03-07", "We stayed for coffee, she paid.", about=["ada"], tags=["met"])
    life.write("2026-06-11", "Ada came round yesterday.", about=["ada"], tags=["met"])
    life.write("2026-07-01", "Dreamt that I saw Ada.", about=["ada"], tags=["met", "unreal"])
    for day in ("2026-08-01", "2026-08-09", "2026-08-20"):
        life.write(day, "Are you around?", chat="ada", time="09:00")
    life.write("2026-08-09", "Not this week.", by="ada", chat="ada")
    return life


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("when did I last see Ada?", "2026-06-10"),
        ("c'était quand la dernière fois que j'ai vu Ada", "2026-06-10"),
        ("متى آخر مرة شفت Ada؟", "2026-06-10"),
        ("when did I last see Ada before June?", "2026-03-07"),
        ("when did Ada last reply?", "2026-08-09"),
        ("Wann habe ich zuletzt von Ada gehört?", "2026-08-09"),
        ("¿cuándo le escribí a Ada por última vez?", "2026-08-20"),
        ("when did I first meet Ada?", "2026-03-07"),
        ("how many times did I see Ada this year?", 2),
        ("¿cuántas veces vi a Ada en marzo?", 1),
        ("how many messages did I exchange with Ada in August?", 4),
        ("qui écrit en premier, Ada ou moi ?", 3),
    ],
)
def test_a_value_comes_with_its_memory(life, question, value):
    reply = life.ask(question).to_json()
    assert (reply["value"], reply["person"]["id"]) == (value, "ada")
    assert reply["citations"]


@pytest.mark.parametrize(
    "question",
    ["when did I last see Benedict?", "when is Benedict's birthday?", "who texts first, me or Benedict?"],
)
def test_no_value_is_made_up(life, question):
    life.write("2026-05-05", "Thought of Benedict.", about=["ben"])
    reply = life.ask(question)
    assert (reply.value, reply.verdict, reply.citations) == (None, "not_enough_evidence", [])


def test_the_owners_message_is_not_passed_off_as_theirs(life):
    life.write("2026-05-05", "Hello?", chat="ben")
    reply = life.ask("when did I last hear from Benedict?")
    assert (reply.value, reply.headline) == (None, "There is no message from Benedict.")


def test_birthdays(life):
    wish = life.write("2025-11-24", "Happy birthday!", chat="ada", tags=["birthday"])
    reply = life.ask("c'est quand l'anniv d'Ada ?")
    assert (reply.value, [memory.id for memory in reply.citations]) == ("--11-24", [wish])
    assert life.ask("whose birthday is next week?").lines == ["2026-11-24: Ada Brandt [1]"]
    assert life.ask("any birthdays in December?").candidates == []


def test_two_people_are_compared_and_nobody_else(life):
    life.person("cy", "Cyrus")
    for person, tone in (("ada", 0.3), ("ben", 0.6), ("cy", 0.9)):
        life.series("2026-02-01", [tone] * 8, about=[person])
    assert [it.id for it in life.ask("do I get on better with Ada or Benedict?").candidates] == ["ben", "ada"]
    assert life.ask("who am I closest to?").person.id == "cy"
    seen = life.ask("do I see Benedict or Ada more?")
    assert (seen.person.id, seen.lines[-1]) == ("ada", "Benedict: nothing of the kind.")


def test_quarrels_are_counted_by_day_and_ranked(life):
    for day in ("2026-04-01", "2026-04-01", "2026-05-02"):
        life.write(day, "You never listen.", -0.8, by="ben", chat="ben", tags=["conflict"])
    assert life.ask("how many times did I argue with Benedict?").value == 2
    assert life.ask("mit wem streite ich am meisten?").person.id == "ben"


def test_who_did_is_a_person_only_when_the_text_says_so(life):
    life.write("2026-04-04", "Benedict lent me his ladder, on Ada's advice.", about=["ben", "ada"])
    life.write("2026-04-09", "You are so stingy.", by="ada", chat="ada")
    life.write("2026-04-12", "Ada called about the rent.", about=["ada"])
    assert life.ask("who lent me the ladder?").person.id == "ben"
    assert life.ask("who thinks I am stingy?").person.id == "ada"
    liar = life.ask("who called me a liar?")
    assert (liar.person, liar.verdict) == (None, "not_enough_evidence")


def test_early_in_january_this_year_takes_in_the_last(life):
    question = "how many times did I see Ada this year?"
    assert life.ask(question, today=date(2027, 1, 4)).value == 2
    assert life.ask(question, today=date(2027, 3, 4)).value == 0


@pytest.mark.parametrize("question", ["emta akher marra sheft Ada", "wach t7assnat l3ala9a m3a Ada"])
def test_arabizi_is_answered_in_latin_letters(life, question):
    reply = life.ask(question)
    assert reply.person.id == "ada"
    assert not any("\u0600" <= letter <= "\u06ff" for letter in reply.to_json()["answer"])
