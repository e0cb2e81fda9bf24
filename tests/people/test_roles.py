"""Roles and pronouns."""

import pytest

from iremember_cli.lang.role_kinds import KINDS
from iremember_cli.lang.roles import find_roles, relation_of
from iremember_cli.lang.vocabulary import languages, role_words
from iremember_cli.people.names.forms import read_label
from iremember_cli.people.review import pending_pairs


@pytest.mark.parametrize(
    ("text", "role", "whose", "former"),
    [
        ("my new line manager", "manager", "speaker", False),
        ("my ex", "partner", "speaker", True),
        ("my old friend", "friend", "speaker", False),
        ("mon ancienne colocataire", "housemate", "speaker", True),
        ("ta belle-sœur", "sister_in_law", "listener", False),
        ("ma petite-fille", "granddaughter", "speaker", False),
        ("ma petite fille", "daughter", "speaker", False),
        ("el marido de Ana", "husband", "named", False),
        ("mit meiner kleinen Schwester", "sister", "speaker", False),
        ("Annas Bruder ist da", "brother", "named", False),
        ("عمي", "uncle", "speaker", False),
        ("ولأخي", "brother", "speaker", False),
        ("بنت خالتي", "cousin", "speaker", False),
        ("زوجها", "husband", "her", False),
        ("مديري السابق", "manager", "speaker", True),
        ("Maman", "mother", "call", False),
        ("my daft brother", "brother", "speaker", False),
        ("that neighbour of mine", "neighbour", "speaker", False),
        ("khti jat", "sister", "speaker", False),
    ],
)
def test_role_phrases(text, role, whose, former):
    assert [(p.role, p.whose, p.former) for p in find_roles(text)] == [(role, whose, former)]


@pytest.mark.parametrize(
    ("label", "words", "role"),
    [
        ("Tata Odette 💐", ("odette",), "aunt"),
        ("Hugo (voisin)", ("hugo",), "neighbour"),
        ("Hugo from work", ("hugo",), "colleague"),
        ("Lambert, Hugo", ("hugo", "lambert"), None),
        ("Nina Weber", ("nina", "weber"), None),
        ("Thomas Mann", ("thomas", "mann"), None),
        ("سامي الخطيب", ("سامي", "الخطيب"), None),
    ],
)
def test_a_senders_name_may_hold_a_role(label, words, role):
    read = read_label(label)
    assert (read.name.words, read.role and read.role.role) == (words, role)


def test_every_listed_role_has_a_kind_and_a_relation():
    listed = {
        word.role
        for language in languages()
        for table in ("roles", "calls", "tags")
        for words in role_words(language, table)[1].values()
        for word in words
    }
    assert listed <= KINDS.keys()
    assert (relation_of("wife", former=True), relation_of("sister")) == ("ex_partner", "sibling")


@pytest.mark.parametrize(
    "sentence",
    [
        "My cousin Hugo came over.",
        "Hugo, my cousin, came over.",
        "Hugo is my cousin.",
        "Lunch with Hugo (my cousin).",
        "Mon cousin s'appelle Hugo.",
        "Comí con mi primo Hugo.",
        "Mein Cousin Hugo war da.",
        "Hugo, mi primo, me ha llamado.",
    ],
)
def test_a_role_tied_to_a_name_means_that_person_later(new_life, sentence):
    life = new_life("Hugo")
    life.entry("01-01", sentence)
    (later,) = life.entry("06-01", "My cousin lent me his van.")
    assert life.about(later) == {"Hugo"}


@pytest.mark.parametrize(
    "sentence",
    ["Dinner with my cousin, Hugo and Nina.", "Hugo, my cousin is coming too.", "I gave Hugo my cousin's number."],
)
def test_a_role_beside_a_name_is_not_always_that_person(new_life, sentence):
    life = new_life("Hugo Nina")
    life.entry("01-01", "I told Hugo the news.", sentence)
    assert life.person("my cousin") != life.person("Hugo")


@pytest.mark.parametrize("sentence", ["Hugo is actually my cousin.", "Hugo from the farm, my cousin, came over."])
def test_a_tie_reaches_over_an_adverb_or_an_origin(new_life, sentence):
    life = new_life("Hugo")
    life.entry("01-01", "I told Hugo the news.", sentence)
    assert life.person("my cousin") == life.person("Hugo")


def test_a_list_that_reads_like_an_apposition_is_contradicted_elsewhere(new_life):
    life = new_life("Quill")
    life.entry("01-01", "Dinner with my wife and Quill.")
    life.entry("02-01", "To town with my wife, Quill, in the rain.")
    life.entry("03-01", "Quill told my wife a long story.")
    assert life.person("my wife") != life.person("Quill")


def test_a_profession_or_an_endearment_is_no_role(new_life):
    life = new_life("Hugo")
    life.entry("01-01", "Lunch with Hugo.", "Hugo is a teacher.")
    life.chat("Odette", "01-02", "Odette: merci, ma chérie")
    assert life.roles() == set()


def test_a_role_is_relative_to_the_speaker(new_life):
    life = new_life("Nina")
    life.entry("01-01", "My sister Nina rang.")
    theirs, mine = life.chat("Hugo", "01-02", "Hugo: my sister is visiting", "Hugo: how is your sister?")
    assert (life.about(theirs), life.about(mine)) == ({"Hugo's sister"}, {"Nina"})


def test_a_brothers_mum_is_the_owners(new_life):
    life = new_life("Hugo")
    life.card("Mum")
    life.entry("01-01", "My brother Hugo rang.")
    (memory,) = life.chat("Hugo", "01-02", "Hugo: have you spoken to mum")
    assert life.about(memory) == {"Mum"}


def test_a_childs_mum_is_the_owner_if_she_is_a_woman(new_life):
    life = new_life("Hugo", owner="Odette")
    life.entry("01-01", "My son Hugo rang.")
    (memory,) = life.chat("Hugo", "01-02", "Hugo: i passed mum")
    assert life.about(memory) == set()


def test_a_new_boss_stays_new_for_a_while(new_life):
    life = new_life("Hugo Nina")
    life.entry("01-10", "Hugo, my boss, rang.")
    life.entry("06-01", "From today Nina is my boss.")
    (july,) = life.entry("07-01", "The new boss bought cake.")
    assert life.about(july) == {"Nina"}


def test_whoever_takes_over_holds_the_role(new_life):
    life = new_life("Hugo Nina")
    life.entry("01-10", "I told Nina that Hugo is my boss.")
    life.entry("06-01", "Nina took over from Hugo today as my boss.")
    assert life.person("my boss").name == "Nina"


def test_a_number_that_introduces_itself_with_a_role(new_life):
    life = new_life("Hugo")
    life.chat("+447700900123", "01-02", "+447700900123: This is Hugo from next door, your gate is open")
    life.entry("02-01", "I told Hugo about the gate.")
    assert (life.people(), life.roles()) == ({frozenset({"Hugo"})}, {("Hugo", "neighbour", "me")})


@pytest.mark.parametrize(("first", "later"), [("أبو عمر", "أبي عمر"), ("عبدالعزيز", "عبد العزيز")])
def test_an_arabic_compound_name_is_one_in_every_form(new_life, first, later):
    life = new_life("عمر عبدالعزيز عبد العزيز")
    life.entry("01-01", f"قال {first} إنه مشغول")
    (memory,) = life.entry("02-01", f"تغديت مع {later}")
    assert len(life.people() | life.people("mentioned")) == len(life.about(memory)) == 1
    assert life.roles() == set()


def test_an_arabic_surname_is_no_role(new_life):
    life = new_life("سامي الخطيب")
    life.card("سامي الخطيب")
    (memory,) = life.entry("01-01", "تغديت مع سامي الخطيب")
    assert life.about(memory) == {"سامي الخطيب"}


@pytest.mark.parametrize("role", ["cousin", "neighbour"])
def test_of_two_namesakes_a_role_is_not_the_friends(new_life, role):
    life = new_life("Hugo Lambert Weber")
    life.card("Hugo Weber")
    life.entry("01-01", "Lunch with Hugo Lambert, my best friend.", "Then dinner with Hugo Weber.")
    (memory,) = life.entry("02-01", f"My {role} Hugo rang.")
    assert life.about(memory) == {"Hugo Weber"}


def test_a_doubtful_nickname_joins_the_person_who_answers_to_it(new_life):
    life = new_life("Nadou Nadia")
    (memory,) = life.entry("01-01", "Lunch with Nadou.")
    life.chat("Nadia", "01-02", "Nadia: on my way")
    assert life.about(memory) == {"Nadou"}
    life.chat("Nadia", "01-03", "Robin: thanks Nadou!")
    assert life.about(memory) == {"Nadia"}


def test_a_short_form_of_two_names_goes_to_neither(new_life):
    life = new_life("Yass Yassine Yasmine")
    life.card("Yassine")
    life.card("Yasmine")
    life.entry("01-01", "Lunch with Yassine.", "Tea with Yasmine.")
    (memory,) = life.entry("01-01", "Dinner with Yass.")
    assert life.about(memory) == {"Yass"}


def test_someones_husband_is_his_own_person(new_life):
    life = new_life("Nina Hugo")
    life.entry("01-01", "Dinner with Nina.", "Her husband Hugo cooked.")
    (later,) = life.entry("02-01", "Nina's husband was rude.")
    assert life.about(later) == {"Hugo"}
    assert ("Hugo", "husband", "nina") in life.roles()


def test_a_role_changes_hands_over_time(new_life):
    life = new_life("Hugo Nina")
    life.entry("01-10", "Hugo, my accountant, rang.")
    (april,) = life.entry("04-01", "My accountant lost a receipt.")
    life.entry("06-01", "Nina is my new accountant.")
    october, past = life.entry("10-01", "My accountant is quick.", "My old accountant sent a card.")
    assert [life.about(id_) for id_ in (april, october, past)] == [{"Hugo"}, {"Nina"}, {"Hugo"}]
    assert life.person("my accountant").name == "Nina"


def test_a_role_changes_hands_when_its_gender_does(new_life):
    life = new_life()
    life.entry("01-10", "Mon chef a encore crié sur tout le monde.")
    life.entry("06-10", "Ma cheffe a apporté des croissants pour tout le monde.")
    assert life.people() == {frozenset({"Mon chef"}), frozenset({"Ma cheffe"})}


def test_an_ex_is_one_person_under_any_word_and_is_not_guessed(new_life):
    life = new_life("Nina")
    life.entry("01-01", "My girlfriend Nina cooked.")
    life.entry("06-01", "My ex returned the keys.")
    assert life.person("my ex") != life.person("Nina")
    assert [pair.supports[0] for pair in pending_pairs(life.db)] == ["earlier_holder"]
    life.entry("07-01", "Saw Nina, my ex-girlfriend, at the station.")
    assert life.person("my ex") == life.person("Nina")


def test_with_two_sisters_my_sister_alone_is_nobody(new_life):
    life = new_life("Nina Clara")
    life.entry("01-01", "My big sister Nina rang.")
    life.entry("02-01", "My little sister Clara rang.")
    (unclear,) = life.entry("03-01", "My sister was late.")
    (clear,) = life.entry("04-01", "My little sister was late.")
    assert (life.about(unclear), life.about(clear)) == (set(), {"Clara"})


def test_labels_and_addresses_give_roles(new_life):
    life = new_life()
    life.chat("Tata Odette", "01-01", "Tata Odette: bien arrivée")
    life.chat("Gerald", "01-01", "Robin: thanks dad!")
    life.chat("Hugo", "01-01", "Hugo: best cousin ever")
    life.chat("Omar", "01-01", "Robin: شكرا يا أخي")
    to_owner = {(name, role) for name, role, holder in life.roles() if holder == "me"}
    assert to_owner == {("Tata Odette", "aunt"), ("Gerald", "father"), ("Hugo", "cousin")}


@pytest.mark.parametrize(
    ("sentences", "meant"),
    [
        (("Lunch with Hugo.", "It rained.", "I owe him a coffee."), {"Hugo"}),
        (("Lunch with Hugo and Nina.", "Her new job is going well."), {"Nina"}),
        (("Hugo came with his father.", "He stayed late."), {"Hugo"}),
        (("Hugo came with Oscar.", "He stayed late."), {"Hugo"}),
        (("Lunch with Hugo and Oscar.", "He paid."), set()),
        (("Lunch with Hugo.", "The waiter dropped a plate.", "He apologised."), set()),
        (("Lunch with Hugo.", None, "He is worried."), set()),
        (("Déjeuné avec Hugo.", "Je lui ai tout dit."), {"Hugo"}),
        (("Déjeuné avec Hugo.", "Il faut que je range, il pleut et il est tard."), set()),
        (("Ich war mit Nina im Kino.", "Sie sind alle müde."), set()),
        (("Comí con Nina en el centro.", "Me dijo que todo va bien."), {"Nina"}),
        (("تغديت مع حمزة", "ضحكت معه كثيرا"), {"حمزة"}),
    ],
)
def test_pronouns(new_life, sentences, meant):
    life = new_life("Hugo Nina Oscar حمزة")
    assert life.about(life.entry("01-01", *sentences)[-1]) == meant


def test_a_pronoun_does_not_leave_its_entry_or_mean_the_listener(new_life):
    life = new_life("Hugo")
    life.entry("01-01", "Lunch with Hugo.")
    (next_entry,) = life.entry("01-01", "He was late.")
    _, in_chat = life.chat("Hugo", "01-02", "Robin: thanks Hugo", "Robin: he was late")
    assert life.about(next_entry) == life.about(in_chat) == set()


@pytest.mark.parametrize(
    ("sentence", "tied"),
    [
        ("Hugo, my boss of nine years, is leaving.", True),
        ("Hugo, mon chef depuis un an, est parti.", True),
        ("Hugo, my boss is awful, what do I do?", False),
    ],
)
def test_an_aside_may_go_on_after_the_role(new_life, sentence, tied):
    life = new_life("Hugo")
    life.card("Hugo Lambert")
    life.entry("01-05", sentence)
    assert (("Hugo Lambert", "manager", "me") in life.roles()) == tied


def test_a_relative_is_not_a_namesake_known_only_from_the_text(new_life):
    life = new_life("Hugo Lambert")
    life.entry("01-05", "Dinner with Hugo Lambert.")
    life.entry("02-09", "My brother Hugo came over.")
    assert life.person("my brother").id != life.person("Hugo Lambert").id


def test_what_a_role_owns_is_not_its_name(new_life):
    life = new_life("Hugo")
    life.entry("01-05", "Lunch with Hugo.", "He is to be my sister's Hugo from now on.")
    assert life.person("my sister").name != "Hugo"


@pytest.mark.parametrize(("label", "role"), [("Leo Mum", None), ("Maman Odette", "mother"), ("Odette (Mum)", "mother")])
def test_a_parent_word_after_a_name_is_not_the_owners_parent(label, role):
    read = read_label(label).role
    assert (read and read.role) == role
