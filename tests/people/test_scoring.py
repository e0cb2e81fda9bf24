"""What the scorer adds: probabilities, the review's order, the reader's phrases, and work only where it is needed."""

import json
from typing import get_args

from iremember_cli.people.judgements import all_judgements
from iremember_cli.people.resolve.feature_list import FEATURES
from iremember_cli.people.resolve.scorer import Scorer, Task, shipped_scorer
from iremember_cli.people.resolve.update import resolve
from iremember_cli.people.review import pending_pairs


def test_every_shipped_weight_is_a_named_feature():
    weights = shipped_scorer().weights
    assert set(weights) == set(get_args(Task))
    assert {name for its in weights.values() for name in its} <= FEATURES.keys()


def test_a_join_keeps_its_probability_and_the_features_that_counted(new_life):
    life = new_life("Hugo")
    life.card("Hugo Lambert")
    life.entry("01-01", "Lunch with Hugo.")
    (judgement,) = all_judgements(life.db, life.person("Hugo").id)
    assert 0.6 <= judgement["likelihood"] <= 1
    assert judgement["features"]["first_name"] > 0


def test_a_role_has_several_candidates_and_a_no_raises_the_rest(new_life):
    life = new_life()
    for day in ("01-10", "03-10", "05-10"):
        life.entry(day, "My sister was late again.")
        life.chat("Nina", day, "Nina: on my way")
    life.chat("Clara", "03-10", "Clara: call you later")
    life.chat("Hugo", "03-10", "Hugo: call you later")
    sister = life.person("my sister")
    first, second = pending_pairs(life.db, sister.id)
    assert [{pair.first.name, pair.second.name} - {sister.name} for pair in (first, second)] == [{"Nina"}, {"Clara"}]
    assert first.likelihood + second.likelihood <= 1
    life.correct.keep_apart(sister, life.person("Nina"))
    assert pending_pairs(life.db, sister.id)[0].likelihood > second.likelihood


def test_a_role_that_no_list_holds_is_tied_and_found_again(new_life):
    life = new_life("Hugo")
    for day, text in (("01-01", "Hugo, my luthier, rang."), ("02-01", "Paid my luthier.")):
        (memory,) = life.entry(day, text)
        life.read(memory, "my luthier", "role", "other")
    assert life.about(memory) == {"Hugo"}
    assert life.roles() == {("Hugo", "acquaintance", "me")}


def test_a_title_alone_is_a_person_and_not_its_namesake(new_life):
    life = new_life("Anna King")
    life.card("Anna King")
    named, _ = life.entry("01-01", "I spoke with the King about the fleet.", "Then to the King's Head.")
    (later,) = life.entry("01-02", "They say the King is angry.")
    assert life.about(named) == life.about(later) == {"the King"}


def test_a_first_name_seen_once_as_a_subject_is_a_person(new_life):
    life = new_life("Severine")
    (memory,) = life.entry("01-01", "Severine repainted the whole stairwell.")
    assert life.about(memory) == {"Severine"}


def test_a_note_is_about_the_one_who_exists_whatever_they_were(new_life):
    life = new_life("Thomas")
    life.entry("01-01", "My colleague Thomas lent me a charger.")
    life.chat("Thomas Weber", "01-02", "Thomas Weber: keep it")
    life.entry("09-01", "Thomas is my fiancé.")
    assert len(life.people()) == 1
    assert ("Thomas Weber", "partner", "me") in life.roles()


def test_news_of_who_holds_a_role_leaves_its_earlier_uses_alone(new_life):
    life = new_life("Nina")
    (before,) = life.entry("01-01", "My boss was rude.")
    life.tag(*life.entry("06-01", "Nina is my boss from Monday."), "event")
    (after,) = life.entry("07-01", "My boss was kind.")
    assert (life.about(before), life.about(after)) == ({"my manager"}, {"Nina"})


def test_rename_and_mute_identify_nobody_and_equal_a_rebuild(new_life):
    life = new_life()
    life.chat("Hugo", "01-02", "Hugo: my sister is visiting")
    hugo = life.person("Hugo")
    correct = type(life.correct)(life.db, derive=None)
    correct.mute(correct.rename(hugo, "Hugh"), muted=True)
    rows = {table: set(map(tuple, life.db.execute(f"SELECT * FROM {table}"))) for table in ("people", "aliases")}
    assert {"Hugh", "Hugh's sister"} <= {row[1] for row in rows["people"]}
    resolve(life.db, rebuild=True)
    assert rows.items() <= life.tables().items()


def test_only_the_shared_name_that_new_text_touches_is_scored_again(new_life, monkeypatch):
    monkeypatch.setattr("iremember_cli.people.thresholds.SEARCHED_USES", 0)
    life = new_life("Hugo Nina")
    for name in ("Hugo Lambert", "Hugo Girard", "Nina Weber", "Nina Holt"):
        life.chat(name, "01-01", f"{name}: hello")
    life.entry("02-01", "Lunch with Hugo.")
    life.entry("12-01", "Lunch with Nina.")
    resolve(life.db)
    scored = set()

    class Noting(Scorer):
        def chances(self, choice):
            scored.update([choice.subject.first.text] if choice.task == "use" else [])
            return super().chances(choice)

    life.entry("03-01", "Dinner with Hugo.")
    resolve(life.db, scorer=Noting(shipped_scorer().weights, shipped_scorer().readings))
    assert scored == {"Hugo"}
    assert "hugo" not in json.dumps([tuple(row) for row in life.db.execute("SELECT * FROM scores")]).lower()
