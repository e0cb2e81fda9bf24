"""Whom a question means, and what it keeps from the one before."""

from datetime import date

import pytest

from iremember_cli.answer.conversation import Conversation
from iremember_cli.answer.options import Options
from iremember_cli.text import fold

FALLING = [0.9 - 0.1 * step for step in range(19)]


@pytest.fixture
def life(life):
    life.person("ada", "Ada Brandt", "Ada")
    life.person("ben", "Benedict")
    life.series("2026-03-05", FALLING, every=13, chat="ada")
    life.series("2026-03-05", FALLING[::-1], every=13, chat="ben")
    return life


@pytest.fixture
def ask(life):
    conversation = Conversation(Options(today=life.today))
    return lambda text: conversation.ask(life.db, text)


def called(life, person, words):
    life.insert("aliases", person_id=person, folded=fold(words), text=words, kind="role", uses=1)


def nameless_sister(life, **likelihoods):
    life.insert("people", id="sis", name="ma sœur", standing="known")
    called(life, "sis", "ma sœur")
    life.role("sis", "sister", "2026-02-02")
    for person, likelihood in likelihoods.items():
        unexplained = {"weight": 1, "supports": "", "objections": "", "fingerprint": ""}
        life.insert("doubts", first_id=person, second_id="sis", likelihood=likelihood, **unexplained)


def test_follow_ups_keep_the_person_the_period_and_the_topic(ask):
    first = ask("is it better with Ada since June?")
    why = ask("why?").query
    assert (why.intent, why.person.id, why.when.period) == ("causes", "ada", first.query.when.period)
    ask("is it better with Ada since June?")
    other = ask("and with Benedict?")
    assert (other.verdict, other.person.id, other.period.first) == ("improving", "ben", date(2026, 6, 1))
    for follow_up in ("and before that?", "and before the summer?"):
        earlier = ask(follow_up)
        assert (earlier.kind, earlier.person.id, earlier.period.last) == ("trend", "ben", date(2026, 5, 31))
    assert ask("help").lines
    assert ask("when did I last write to him?").value == "2026-10-25"


def test_a_follow_up_searches_for_the_same_thing(life, ask):
    _, his = (life.write("2026-05-05", "My bicycle is red.", by=it, chat=it) for it in ("ada", "ben"))
    ask("what bicycle does Ada have?")
    assert ask("and Benedict?").citations[0].id == his


def test_namesakes_get_a_line_each_and_a_number_chooses(life, ask):
    life.person("ada_k", "Ada Kovač", "Ada", role="neighbour")
    reply = ask("is it better with Ada?")
    assert reply.lines[0].startswith("1. Ada Brandt (ada): The tone with Ada Brandt worsened")
    assert reply.lines[1].startswith("2. Ada Kovač (ada_k), neighbour: Not enough evidence")
    assert (ask("1").verdict, ask("why?").query.person.id) == ("worsening", "ada")


def test_a_doubtful_role_is_answered_for_the_clearly_likeliest_and_says_so_first(life):
    nameless_sister(life, ada=0.7, ben=0.2)
    reply = life.ask("is it better with my sister?")
    assert (reply.person.id, reply.verdict) == ("ada", "worsening")
    assert reply.to_json()["answer"].startswith("“my sister” is most likely Ada Brandt (70%)")
    assert life.ask("who is my sister?").person.id == "ada"


def test_a_doubtful_role_with_no_clear_holder_lists_the_candidates(life):
    nameless_sister(life, ada=0.45, ben=0.4)
    reply = life.ask("is it better with my sister?")
    assert (reply.verdict, [person.id for person in reply.candidates]) == ("ambiguous_person", ["ada", "ben"])


def test_a_role_with_many_memories_answers_for_itself_against_a_weak_guess(life):
    nameless_sister(life, ada=0.4)
    assert life.ask("is it better with my sister?").person.id == "ada"
    life.series("2026-03-05", FALLING[::-1], every=13, about=["sis"])
    reply = life.ask("is it better with my sister?")
    assert (reply.person.id, reply.verdict) == ("sis", "improving")


def test_someone_with_a_name_of_their_own_is_not_taken_for_another_on_a_weak_guess(life):
    life.person("odile", "Odile Marsh", "Odile")
    life.write("2026-02-02", about=["odile"])
    doubt = {"first_id": "ada", "second_id": "odile", "weight": 1, "objections": "", "fingerprint": ""}
    life.insert("doubts", likelihood=0.45, supports="same_gender", **doubt)
    assert life.ask("is it better with Odile?").person.id == "odile"


def test_an_unlikely_pair_changes_nobody(life):
    nameless_sister(life, ada=0.1)
    assert life.ask("who is my sister?").headline == "The text speaks of “my sister”, but gives no name."


def test_the_texts_own_wording_outranks_the_role_inside_it(life):
    life.role("ben", "partner", "2026-02-02")
    called(life, "ada", "my climbing partner")
    called(life, "ben", "la dame du rez-de-chaussée")
    assert life.ask("is it better with my climbing partner?").person.id == "ada"
    assert life.ask("is it better with my partner?").person.id == "ben"
    assert life.ask("ça va mieux avec la dame du rez-de-chaussée ?").person.id == "ben"


def test_an_unknown_kind_of_partner_is_not_the_partner(life):
    life.role("ben", "partner", "2026-02-02")
    assert life.ask("is it better with my climbing partner?").verdict == "unknown_person"


def test_in_laws_are_worked_out_and_now_means_the_latest_holder(life):
    life.person("cy", "Cyrus", role="father", of="ada")
    life.role("ada", "wife", "2026-02-02")
    assert life.ask("who is my father-in-law?").person.id == "cy"
    life.role("ben", "housemate", "2026-02-02")
    life.role("cy", "housemate", "2026-09-02")
    assert len(life.ask("who are my flatmates?").candidates) == 2
    assert life.ask("who is my flatmate now?").person.id == "cy"


def test_a_role_of_a_role_and_initials(life):
    life.role("ada", "sister", "2026-02-02")
    life.role("ben", "husband", "2026-02-03", of="ada")
    assert life.ask("ça va mieux avec le mari de ma sœur ?").person.id == "ben"
    assert life.ask("how are things with my sister's husband?").person.id == "ben"
    assert life.ask("who is A.B.?").person.id == "ada"


def test_a_shared_name_in_a_comparison_is_asked_about(life, ask):
    life.person("ada_k", "Ada Kovač", "Ada")
    assert ask("am I closer to Benedict or Ada?").verdict == "ambiguous_person"
    assert {person.id for person in ask("1").candidates} == {"ada", "ben"}


def test_one_misread_line_does_not_replace_the_usual_holder(life):
    for day in range(1, 9):
        life.role("ada", "wife", f"2026-10-0{day}")
    life.role("ben", "wife", "2026-10-10")
    assert life.ask("who is my wife?").person.id == "ada"


def test_does_she_have_brothers(life):
    life.role("ben", "brother", "2026-02-03", of="ada")
    assert life.ask("does Ada have any siblings?").lines == ["Ada Brandt · Connected to: Benedict [1]"]
