"""Senders, cards and names: what joins them, and what keeps them apart."""

import pytest

from iremember_cli.errors import NotFoundError
from iremember_cli.people.lookup import find_people
from iremember_cli.people.review import pending_pairs


def test_a_number_joins_a_sender_to_a_card_however_it_is_dialled(new_life):
    life = new_life()
    life.card("Hugo Lambert", "06 12 34 56 78")
    life.chat("+33 6 12 34 56 78", "01-01", "+33 6 12 34 56 78: see you there")
    assert life.person("+33612345678").name == "Hugo Lambert"
    assert life.people("contact") == set()


def test_a_number_on_two_cards_proves_nothing(new_life):
    life = new_life()
    life.card("Hugo Lambert", "+33112345678")
    life.card("Anne Lambert", "+33112345678")
    life.chat("+33112345678", "01-01", "+33112345678: we are home")
    assert life.people("contact") == {frozenset({"Hugo Lambert"}), frozenset({"Anne Lambert"})}


def test_a_nickname_on_a_card_is_found_in_text(new_life):
    life = new_life("Moose")
    life.card("Hugo Lambert", nicknames=["Moose"])
    (memory,) = life.entry("01-01", "Dinner with Moose.")
    assert life.about(memory) == {"Hugo Lambert"}


@pytest.mark.parametrize(
    "sentences",
    [
        ("Met Ernesto at the market.", "We call him Tito."),
        ("Lunch with Ernesto, aka Tito.",),
        ("Déjeuné avec Ernesto.", "Tout le monde l'appelle Tito."),
    ],
)
def test_the_text_can_say_that_two_names_are_one_person(new_life, sentences):
    life = new_life("Ernesto Tito")
    life.entry("01-01", *sentences)
    assert life.people() == {frozenset({"Ernesto", "Tito"})}


def test_an_initial_a_first_name_and_another_script_join_the_full_name(new_life):
    life = new_life("Hamza حمزة")
    life.card("Hamza Idrissi")
    life.entry("01-01", "Coffee with Hamza I. this morning.", "Hamza was late.")
    life.entry("01-01", "تغديت مع حمزة اليوم")
    assert life.people() == {frozenset({"Hamza Idrissi", "Hamza I.", "Hamza", "حمزة"})}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Samir", "Samira"),
        ("Hugo Lambert", "Hugo Girard"),
        ("Sir W. Holt", "Lady Holt"),
        ("Sir W. Holt", "Sir W. Penrose"),
        ("Mr Holt", "Mrs Holt"),
    ],
)
def test_a_gender_or_a_surname_keeps_two_people_apart(new_life, first, second):
    life = new_life(f"{first} {second}")
    life.entry("01-01", f"Dinner with {first} at home.", f"Then drinks with {second} in town.")
    assert life.people() == {frozenset({first}), frozenset({second})}
    assert pending_pairs(life.db) == []


def test_two_who_write_in_one_chat_are_two(new_life):
    life = new_life()
    life.chat("club", "01-01", "Kate: I can drive", "Katherine: so can I", kind="group")
    assert life.people() == {frozenset({"Kate"}), frozenset({"Katherine"})}


def test_two_named_in_one_sentence_are_two(new_life):
    life = new_life("Kate Katherine")
    life.entry("01-01", "Dinner with Kate and Katherine.", "I told Katherine the news.", "Kate said little.")
    assert life.people() == {frozenset({"Kate"}), frozenset({"Katherine"})}


def test_senders_who_share_only_a_first_name_wait_for_review(new_life):
    life = new_life()
    life.chat("Hugo", "01-01", "Hugo: hello")
    life.chat("Hugo Lambert", "01-02", "Hugo Lambert: good morning")
    assert len(life.people()) == 2
    (pair,) = pending_pairs(life.db)
    assert "first_name" in pair.supports
    assert pair.forbidden


def test_a_nickname_is_not_given_to_one_of_two_namesakes_of_the_text(new_life):
    life = new_life("Tom Tommy Thomas Garnier")
    life.entry("01-01", "My brother Thomas came over.")
    life.entry("02-01", "Dinner with Thomas Garnier, whom I call the tiger.")
    for day in ("03-01", "04-01", "05-01"):
        life.entry(day, "Lunch with Tommy.")
    assert frozenset({"Tommy"}) in life.people()


def test_the_owner_is_not_a_contact_with_the_same_first_name(new_life):
    life = new_life("Robin Achebe")
    life.card("Robin Achebe")
    (memory,) = life.entry("01-01", "Lunch with Robin.")
    assert life.about(memory) == {"Robin Achebe"}


def test_a_nickname_on_one_card_does_not_join_another(new_life):
    life = new_life()
    life.card("Hugo Lambert", nicknames=["Leo"])
    life.card("Leo Girard")
    life.card("Hugo")
    assert len(life.people("contact")) == 3


def test_a_shared_first_name_is_decided_use_by_use(new_life):
    life = new_life("Hugo Lambert Girard")
    life.card("Hugo Lambert")
    life.card("Hugo Girard")
    _, after_lambert = life.entry("01-01", "Lunch with Hugo Lambert.", "Hugo paid.")
    life.entry("02-01", "Met Hugo Girard on the stairs.")
    (unclear,) = life.entry("03-01", "Hugo was rude.")
    (addressed,) = life.chat("Hugo Girard", "04-01", "Robin: thanks Hugo!")
    assert [life.about(id_) for id_ in (after_lambert, unclear, addressed)] == [
        {"Hugo Lambert"},
        set(),
        {"Hugo Girard"},
    ]
    with pytest.raises(NotFoundError, match=r"fits 2 people.*(\n  hugo_[gl]: Hugo \w+){2}"):
        life.person("Hugo")


def test_one_first_name_with_two_roles_is_two_people(new_life):
    life = new_life("Hugo")
    life.entry("01-01", "My cousin Hugo came over.")
    life.entry("02-01", "Hugo, my dentist, was running late.")
    assert {role for _, role, _ in life.roles()} == {"cousin", "dentist"}
    assert life.person("my cousin") != life.person("my dentist")


def test_the_name_a_listener_is_called_by_is_theirs(new_life):
    life = new_life("Nell Bobbie")
    life.chat("Moonbeam", "01-01", "Robin: Hi Nell, how are you?", "Moonbeam: Fine, thanks Bobbie!")
    life.chat("Moonbeam", "01-02", "Robin: Good morning, Nell!", "Moonbeam: Hey Bobbie, you are up early")
    assert life.person("Nell") == life.person("Moonbeam")
    assert life.person("Bobbie").id == "me"


def test_someone_only_spoken_of_lends_no_first_name(new_life):
    life = new_life("Greta Hollander")
    _, about_her = life.entry("01-01", "Watched a film with Greta Hollander.", "Greta was superb.")
    friend = [life.entry(day, "Coffee with Greta.")[0] for day in ("02-01", "03-01")]
    assert life.people("mentioned") == {frozenset({"Greta Hollander"})}
    assert life.about(about_her) == {"Greta Hollander"}
    assert life.about(friend[0]) == {"Greta"}
    assert pending_pairs(life.db) == []


def test_pets_places_and_brands_are_not_people(new_life):
    life = new_life("Oscar Sydney Zara Victoria Nina")
    life.entry("01-01", "Our dog Oscar ate a sock.", "Oscar slept.", "Flew to Sydney.", "Bought a coat at Zara.")
    life.entry("01-02", "Met Nina at Victoria Station.")
    assert life.people() | life.people("mentioned") == {frozenset({"Nina"})}


def test_a_later_file_makes_an_earlier_word_a_name(new_life):
    life = new_life()
    (memory,) = life.chat("Ines", "01-01", "Ines: is hamza coming")
    assert life.about(memory) == set()
    life.card("Hamza Idrissi")
    assert life.about(memory) == {"Hamza Idrissi"}


def test_a_name_that_is_also_a_word_needs_evidence_each_time(new_life):
    life = new_life()
    life.card("Will Turner")
    verb, name = life.entry("01-01", "I will go tomorrow.", "I told Will about it.")
    assert (life.about(verb), life.about(name)) == (set(), {"Will Turner"})


def test_a_pronoun_of_one_language_is_a_name_in_another(new_life):
    life = new_life("Ella")
    (english,) = life.entry("01-01", "I had lunch with Ella.")
    (spanish,) = life.entry("02-01", "Ella es muy buena con los números.")
    assert (life.about(english), life.about(spanish)) == ({"Ella"}, set())


def test_arabic_particles_and_german_genitives_come_off(new_life):
    life = new_life("لحمزة Annas")
    life.card("حمزة")
    life.card("Anna")
    arabic, german = life.entry("01-01", "كتبت لحمزة رسالة", "Das ist Annas Fahrrad.")
    assert (life.about(arabic), life.about(german)) == ({"حمزة"}, {"Anna"})


def test_people_are_found_by_id_spelling_and_role(new_life):
    life = new_life("Hamza Idrissi")
    life.entry("01-01", "Hamza Idrissi, my brother, rang.")
    hamza = life.person("hamza_i")
    for text in ("HAMZA", "Hamza I.", "Idrissi", "حمزة", "mon frère", "my brother"):
        assert find_people(life.db, text) == [hamza], text
    with pytest.raises(NotFoundError, match='Did you mean "Hamza Idrissi"'):
        life.person("Hxmza Idrssi")


def test_a_pet_name_said_once_means_the_listener_and_makes_no_alias(new_life):
    life = new_life("Zibby")
    _, said = life.chat("Nina Weber", "01-05", "Nina Weber: I passed", "Robin: Well done, Zibby!")
    assert life.about(said) == {"Nina Weber"}
    assert life.people() == {frozenset({"Nina Weber"})}


def test_this_dog_shows_whose_name_it_was(new_life):
    life = new_life("Hugo")
    life.entry("01-05", "Hugo brought in another shoe, that dog never learns.")
    later = life.entry("01-09", "Hugo came with me to the river.")
    assert life.about(later[0]) == set()


def test_a_trait_after_an_arabic_role_is_no_name(new_life):
    life = new_life("هادئ")
    life.entry("01-05", "والدي هادئ في كل الظروف.")
    assert life.people() == {frozenset({"والدي"})}
