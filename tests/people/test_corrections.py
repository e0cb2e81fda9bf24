"""The user's word, the judge's, and forgetting."""

import pytest

from iremember_cli.errors import NotFoundError, UsageError
from iremember_cli.people.forgetting import erase
from iremember_cli.people.judgements import all_judgements, record_judge
from iremember_cli.people.resolve.update import resolve
from iremember_cli.people.review import pending_pairs


@pytest.fixture
def life(new_life):
    life = new_life("Hugo Lambert Nina Moose Zebulon Ziggy Harry Henry")
    life.card("Hugo Lambert", "+33612345678")
    life.entry("01-01", "Lunch with Hugo Lambert.", "He paid.")
    life.entry("01-02", "Hugo rang.")
    life.entry("01-03", "Drinks with Moose.")
    life.entry("01-04", "Met Zebulon at the library.")
    life.entry("01-05", "Coffee with Ziggy.")
    life.entry("01-06", "Dinner with Nina.", "My boss was there too.")
    return life


def forget(life, person_ids, memory_ids):
    erase(life.db, person_ids, memory_ids)
    life.db.executemany("DELETE FROM memories WHERE id = ?", [(id_,) for id_ in memory_ids])
    resolve(life.db)


def every_value(life):
    tables = life.db.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'memory_%'")
    return " ".join(
        str(tuple(row)) for (name,) in tables.fetchall() for row in life.db.execute(f"SELECT * FROM {name}")
    )


def test_a_merged_id_redirects_and_comes_back(life):
    merged = life.correct.merge(life.person("Hugo"), life.person("moose"))
    assert life.person("moose") == merged
    (later,) = life.entry("02-01", "I told Moose everything.")
    assert life.about(later) == {"Hugo Lambert"}
    life.correct.undo()
    assert (life.person("moose").id, life.about(later)) == ("moose", {"Moose"})


def test_a_role_and_the_owner_can_be_merged(life):
    life.correct.merge(life.person("my boss"), life.person("Nina"))
    life.correct.merge(life.person("me"), life.person("Ziggy"))
    assert ("Nina", "manager", "me") in life.roles()
    assert life.person("Ziggy").id == "me"


def test_a_split_alias_stays_apart_when_more_arrives(life):
    other = life.correct.split_alias(life.person("hugo_l"), "Hugo")
    life.entry("02-01", "Hugo came to dinner.")
    assert life.person("Hugo Lambert").id == "hugo_l" != other.id
    assert {frozenset({"Hugo"}), frozenset({"Hugo Lambert"})} <= life.people()
    assert life.correct.merge(life.person("hugo_l"), other).id == "hugo_l"


def test_a_split_memory_takes_its_pronouns_along(life):
    named, pronoun = life.entry("02-01", "Hugo fixed the sink.", "He was quick.")
    other = life.correct.split_memories(life.person("Hugo"), [named])
    rows = life.db.execute("SELECT memory_id FROM mentions WHERE person_id = ?", (other.id,))
    assert {id_ for (id_,) in rows} == {named, pronoun}


def test_a_pronoun_alone_can_be_split_off_and_given_to_another(life):
    other = life.correct.split_memories(life.person("Hugo"), [2])
    life.correct.merge(life.person("Zebulon"), other)
    assert (life.about(1), life.about(2)) == ({"Hugo Lambert"}, {"Zebulon"})
    life.correct.undo()
    life.correct.undo()
    assert life.about(2) == {"Hugo Lambert"}


def test_a_split_that_would_leave_nothing_changes_nothing(life):
    before = life.tables()
    with pytest.raises(UsageError, match="nothing would be left"):
        life.correct.split_alias(life.person("Moose"), "Moose")
    with pytest.raises(NotFoundError):
        life.correct.split_memories(life.person("Moose"), [1])
    assert life.tables() == before


def test_different_survives_a_merge_by_way_of_a_third(life):
    life.correct.keep_apart(life.person("Moose"), life.person("Zebulon"))
    life.correct.merge(life.person("Moose"), life.person("Ziggy"))
    with pytest.raises(UsageError, match="--overrule"):
        life.correct.merge(life.person("Ziggy"), life.person("Zebulon"))
    life.entry("02-01", "Lunch with Zebulon, aka Ziggy.")
    assert life.person("Moose") != life.person("Zebulon")
    life.correct.merge(life.person("Ziggy"), life.person("Zebulon"), overrule=True)
    assert life.person("Moose") == life.person("Zebulon")


def test_an_added_alias_reaches_text_that_no_reader_marked(life):
    (memory,) = life.entry("02-01", "saw bunbun today")
    life.correct.add_alias(life.person("Nina"), "bunbun")
    assert life.about(memory) == {"Nina"}
    life.correct.remove_alias(life.person("Nina"), "Bunbun")
    assert life.about(memory) == set()


def test_rename_mute_and_ignore_survive_a_rebuild(life):
    life.correct.rename(life.person("my boss"), "Ms Okafor")
    life.correct.mute(life.person("Nina"), muted=True)
    life.correct.ignore(life.person("Moose"))
    resolve(life.db, rebuild=True)
    assert life.person("my boss").name == "Ms Okafor"
    assert life.person("Nina").muted
    assert life.about(4) == set()


def test_the_judge_merges_and_the_user_outranks_it(life):
    life.entry("02-01", "Lunch with Harry.")
    life.entry("02-02", "Lunch with Henry.")
    resolve(life.db)
    (pair,) = pending_pairs(life.db, "harry")
    record_judge(life.db, pair, 0.4, same=False)
    resolve(life.db)
    (pair,) = pending_pairs(life.db, "harry")
    assert (pair.judge_score, pair.judged) == (0.4, True)
    record_judge(life.db, pair, 0.99, same=True)
    assert life.person("Harry") == life.person("Henry")
    life.correct.split_alias(life.person("Henry"), "Harry")
    assert life.person("Harry") != life.person("Henry")
    assert pending_pairs(life.db, "harry") == []
    assert [(it["by"], it["verdict"]) for it in all_judgements(life.db, life.person("Harry").id)] == [
        ("judge", "unsure"),
        ("judge", "same"),
        ("user", "different"),
    ]


def test_forgetting_a_person_leaves_none_of_their_words(life):
    life.correct.merge(life.person("Zebulon"), life.person("Ziggy"))
    life.correct.keep_apart(life.person("Zebulon"), life.person("Moose"))
    life.correct.add_alias(life.person("Nina"), "Zebulon's landlady")
    life.correct.merge(life.person("Hugo"), life.person("Moose"))
    forget(life, {life.person("Zebulon").id}, {5, 6})
    assert not [word for word in ("zebulon", "ziggy") if word in every_value(life).lower()]
    assert life.person("Hugo") == life.person("Moose")
    with pytest.raises(NotFoundError, match="no correction to undo"):
        life.correct.undo()


def test_an_id_minted_from_forgotten_text_is_replaced(life):
    life.correct.merge(life.person("Zebulon"), life.person("Ziggy"))
    assert life.correct.merge(life.person("Zebulon"), life.person("Moose")).id == "moose"
    forget(life, set(), {4})
    assert "moose" not in every_value(life).lower()
    assert life.person("Zebulon") == life.person("Ziggy")


def test_a_chain_of_merges_holds_when_its_middle_is_forgotten(life):
    life.correct.merge(life.person("Zebulon"), life.person("Ziggy"))
    life.correct.merge(life.person("Ziggy"), life.person("Moose"))
    forget(life, set(), {6})
    assert frozenset({"Zebulon", "Moose"}) in life.people()


def test_an_id_stays_with_its_person_when_the_name_was_first_said_to_someone_else(new_life):
    life = new_life("Nina")
    life.chat("Kate", "01-02", *(f"Robin: Thanks Nina, {end}" for end in ("lovely", "got it", "see you")))
    met = [life.entry(f"02-{day:02}", "Lunch with Nina.")[0] for day in range(1, 9)]
    first = life.tables()
    assert {row[3] for row in first["mentions"] if row[0] in met} == {"nina"}
    assert life.tables() == first
