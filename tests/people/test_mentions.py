"""Ways of speaking of someone that are less than their name: initials, a title, or no word at all."""

import pytest

from iremember_cli.people.names.forms import read_label
from iremember_cli.people.review import pending_pairs, unplaced


@pytest.mark.parametrize("initials", ["H.L.", "HL", "Mr L"])
def test_initials_find_the_one_whom_they_fit(new_life, initials):
    life = new_life("H L HL")
    life.chat("Hugo Lambert", "01-01", "Hugo Lambert: see you at noon")
    life.chat("Nina Weber", "01-01", "Nina Weber: see you tonight")
    memories = [life.entry(day, f"Lunch with {initials} again")[0] for day in ("01-01", "02-01")]
    assert life.about(memories[0]) == {"Hugo Lambert"}


def test_initials_that_fit_two_people_wait_for_the_review(new_life):
    life = new_life("H L")
    for sender in ("Hugo Lambert", "Hana Lind"):
        life.chat(sender, "01-01", f"{sender}: see you at noon")
    memories = [life.entry(day, "Lunch with H.L. again")[0] for day in ("01-01", "02-01")]
    assert life.about(memories[0]) == {"H.L."}
    assert {side.name for pair in pending_pairs(life.db) for side in (pair.first, pair.second)} == {
        "H.L.",
        "Hugo Lambert",
        "Hana Lind",
    }


@pytest.mark.parametrize(
    ("before", "tone", "meant"),
    [
        (("Drove Hugo to the airport.",), -0.8, {"Hugo"}),
        (("Drove Hugo to the airport.",), 0.1, set()),
        (("Drove Hugo to the airport.", "It rained."), -0.8, set()),
        (("Drove Hugo to the airport.", None), -0.8, set()),
    ],
)
def test_a_sentence_with_a_clear_tone_goes_on_about_whoever_came_just_before(new_life, before, tone, meant):
    life = new_life("Hugo")
    life.card("Hugo")
    *_, last = life.entry("01-01", *before, "Not one word of thanks.")
    life.tone([last], tone)
    assert life.about(last) == meant


def test_a_plural_is_no_person(new_life):
    life = new_life()
    for day in ("01-01", "02-01"):
        (memory,) = life.entry(day, "Je suis allée au marché avec mes belles-sœurs.")
        life.read(memory, "mes belles-sœurs", "role", "relative")
    assert life.about(memory) == set()


def test_a_title_that_is_read_as_a_role_is_part_of_the_name(new_life):
    life = new_life("حمزة")
    life.card("حمزة")
    (memory,) = life.entry("01-01", "شكرني الأستاذ حمزة على التقرير")
    life.read(memory, "الأستاذ", "role", "manager")
    assert life.about(memory) == {"حمزة"}


def test_a_parent_who_is_spoken_of_is_not_the_listener(new_life):
    life = new_life()
    (memory,) = life.chat("Nina", "01-01", "Robin: you sound just like mum")
    life.read(memory, "mum", "address")
    assert ("Nina", "mother", "me") not in life.roles()


def test_pronouns_overrule_the_usual_gender_of_a_name(new_life):
    life = new_life("Simone")
    life.card("Simone")
    life.entry("01-01", "Simone rang.", "He is well.")
    assert life.person("Simone").gender == "f"
    _, later = life.entry("02-01", "Simone came by.", "He stayed late.")
    assert (life.person("Simone").gender, life.about(later)) == ("m", {"Simone"})


def test_a_role_points_to_whoever_things_are_as_cold_with(new_life):
    life = new_life()
    for month in ("01", "02", "03"):
        life.tone(life.entry(f"{month}-10", "My business partner again."), -0.8)
        life.tone(life.chat("Nina", f"{month}-25", "Nina: noted"), -0.8)
        life.tone(life.chat("Hugo", f"{month}-25", "Hugo: noted"), 0.8)
    (question,) = unplaced(life.db, life.person("my business partner").id)
    assert question.candidates[0].side.name == "Nina"
    assert "same_mood" in question.candidates[0].pair.supports


@pytest.mark.parametrize("label", ["لأخي", "وأمي"])
def test_a_label_that_is_a_role_with_a_particle_is_no_name(label):
    read = read_label(label)
    assert read.role and not read.name


def test_a_place_that_comes_up_daily_is_still_no_person(new_life):
    life = new_life("Harwich")
    for day in range(1, 29):
        (memory,) = life.entry(f"01-{day:02}", "Harwich was grey." if day % 4 else "Stayed in Harwich.")
    assert life.about(memory) == set()
    assert not life.people() and not life.people("mentioned")


@pytest.mark.parametrize("role", ["سلفتي", "الخياطة تبعتي", "صاحبة المخبز"])
def test_an_arabic_role_of_any_wording_carries_its_my_or_its_the(new_life, role):
    life = new_life()
    for day, told in (("01-01", "رجعت الصحن"), ("02-01", "اتصلت الصبح")):
        (memory,) = life.entry(day, f"{role} {told}")
        life.read(memory, role, "role", "other", female=0.9)
    assert life.about(memory) == {role}


def test_a_name_that_is_called_out_is_that_name(new_life):
    life = new_life("Paula")
    life.card("Paula Stern")
    life.entry("01-01", "Lunch with Paula.")
    (memory,) = life.chat("Flat", "01-02", "Ivo: paulaaaa the keys!", kind="group")
    assert life.about(memory) == {"Paula Stern"}


def test_a_title_makes_a_name_of_a_word_that_is_otherwise_a_place(new_life):
    life = new_life("Harrow")
    for day in range(1, 6):
        (memory,) = life.entry(f"01-{day:02}", "The train stopped at Harrow station again.")
        life.read(memory, "Harrow", "thing")
    (memory,) = life.entry("02-01", "Mrs Harrow returned the ladder.")
    assert (life.about(memory), life.people() | life.people("mentioned")) == (
        {"Mrs Harrow"},
        {frozenset({"Mrs Harrow"})},
    )


def test_a_postscript_is_nobodys_initials(new_life):
    life = new_life("P S")
    for day in ("01-01", "02-01"):
        (memory,) = life.entry(day, "P.S. the parcel came")
    assert life.about(memory) == set()
