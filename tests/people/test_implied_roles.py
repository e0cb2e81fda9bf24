"""Roles that no sentence ties to a name."""

import pytest

from iremember_cli.people.review import pending_pairs
from iremember_cli.profiles.graph import ties_of
from iremember_cli.profiles.relation import relation_to_owner


def same(life, role, name):
    return life.person(role) == life.person(name)


def relation(life, name):
    found = relation_to_owner(life.db, life.person(name).id, ties_of(life.db, "me"))
    return found and (found.relation, found.basis)


def test_one_sign_goes_to_review_and_a_second_joins(new_life):
    life = new_life("Nina")
    life.entry("01-01", "My sister put the phone down on me.", "Nina told me nothing, as usual.")
    assert not same(life, "my sister", "Nina")
    assert "introduced_together" in pending_pairs(life.db)[0].supports
    assert relation(life, "Nina") is None
    life.chat("Nina", "01-02", "Nina: did you water the plants for mum")
    assert same(life, "my sister", "Nina")
    assert relation(life, "Nina") == ("sibling", "stated")


@pytest.mark.parametrize(
    "against",
    [
        lambda life: life.entry("02-01", "Dinner with Nina and my sister."),
        lambda life: life.entry("02-01", "Nina, my dentist, rang."),
        lambda life: life.chat("Nina", "02-01", "Robin: my sister is late again"),
    ],
    ids=["named together", "another role", "told of her"],
)
def test_signs_do_not_outweigh_what_speaks_against(new_life, against):
    life = new_life("Nina")
    life.entry("01-01", "My sister put the phone down on me.", "Nina told me nothing, as usual.")
    life.chat("Nina", "01-02", "Nina: did you water the plants for mum")
    against(life)
    assert not same(life, "my sister", "Nina")


def test_a_confidant_is_not_the_one_complained_of(new_life):
    life = new_life("Nina")
    life.entry("01-01", "Coffee with Nina.")
    for month in range(2, 6):
        life.entry(f"0{month}-01", "My boss was unbearable.", "I told Nina all about it.")
        life.chat("Nina", f"0{month}-02", "Nina: see you at the meeting")
    assert not same(life, "my boss", "Nina")


def test_a_split_outranks_the_signs(new_life):
    life = new_life("Hugo")
    life.entry("01-01", "Rang my son.", "Hugo told me he is still sulking.")
    life.chat("Hugo", "01-02", "Hugo: see you on sunday dad")
    assert same(life, "my son", "Hugo")
    life.correct.split_memories(life.person("Hugo"), [1])
    assert life.about(1) != life.about(2)


def test_an_ex_is_the_one_partner_who_was_broken_up_with(new_life):
    life = new_life("Nina Odette")
    life.entry("01-01", "My girlfriend Nina cooked.")
    life.tag(*life.entry("03-01", "Nina and I broke up."), "event")
    life.entry("04-01", "My ex returned the keys.")
    assert same(life, "my ex", "Nina")
    life.entry("06-01", "My girlfriend Odette cooked.")
    (later,) = life.entry("11-01", "My ex sent a card.")
    assert life.about(later) == {"My ex"}


def test_a_group_takes_its_kind_from_its_known_members(new_life):
    life = new_life("Hugo")
    life.entry("01-01", "Hugo, my manager, rang.")
    life.chat("The penguins", "01-02", "Hugo: morning all", "Nina: morning", kind="group")
    assert relation(life, "Nina") == ("colleague", "wording")
