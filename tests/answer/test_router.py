from datetime import date
from string import Formatter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from iremember_cli import lang
from iremember_cli.answer.question.parse import is_question
from iremember_cli.answer.question.seasons import occurrences
from iremember_cli.answer.wording import sentences
from iremember_cli.discretion import leave_out
from iremember_cli.errors import UsageError

FALLING = [0.9 - 0.1 * step for step in range(19)]
WORDS = """who is better with since between and before last 3 0 1665 9999 months year May spring ago my her sister 's
Ada me promise heard drifting married lately about depuis avec il y a 5/3 2026-02 +33639980077 من مع شهر أختي بين"""


@pytest.fixture
def life(life):
    life.person("ada", "Ada Brandt", "Ada")
    life.person("ben", "Benedict")
    return life


def ids(people):
    return [person.id for person in people]


def test_a_shared_name_is_never_guessed(life):
    life.person("ada_k", "Ada Kovač", "Ada")
    life.series("2026-03-05", FALLING, about=["ada"])
    reply = life.ask("is it better with Ada?")
    assert (reply.verdict, reply.person, reply.citations) == ("ambiguous_person", None, [])
    assert sorted(ids(reply.candidates)) == ["ada", "ada_k"]
    assert life.ask("is it better with ada").verdict == "ambiguous_person"
    assert life.ask("is it better with Ada B.?").person.id == "ada"
    assert life.ask("is it better with Ada?", person="ada").person.id == "ada"


def test_an_unknown_name_gets_a_suggestion(life):
    reply = life.ask("is it better with Bendikta?")
    assert (reply.verdict, reply.person, ids(reply.candidates)) == ("unknown_person", None, ["ben"])
    assert life.ask("is it better with Xiomara?").candidates == []


def test_a_pending_pair_is_mentioned(life):
    doubt = {"likelihood": 0.6, "weight": 1, "supports": "", "objections": "", "fingerprint": ""}
    life.insert("doubts", first_id="ada", second_id="ben", **doubt)
    assert "Benedict (ben)" in life.ask("is it better with Ada?").notes[-1]


def test_a_role_is_read_at_its_date(life):
    for person, days in (("ada", ("02-01", "04-01")), ("ben", ("08-01", "09-01", "10-01"))):
        for day in days:
            life.role(person, "manager", f"2026-{day}")
    in_march = life.ask("who was my manager in March?")
    assert (in_march.kind, in_march.person.id, in_march.citations[0].at[:10]) == ("who", "ada", "2026-02-01")
    assert life.ask("who is my boss?").person.id == "ben"


def test_her_brother_follows_the_last_answer(life):
    life.role("ben", "brother", "2026-01-05", of="ada")
    life.write("2026-09-09", by="ben", chat="ben")
    first = life.ask("who is Ada?")
    reply = life.ask("when did I last hear from her brother?", previous_person=first.subject)
    assert (reply.person.id, reply.citations[0].at[:10]) == ("ben", "2026-09-09")
    assert life.ask("when did I last hear from her brother?").person is None


def test_who_is_someone_married_to(life):
    life.role("ben", "husband", "2026-01-05", of="ada")
    assert life.ask("who is Ada married to?").person.id == "ben"
    assert life.ask("avec qui Benedict est-il marié ?").person.id == "ada"


@pytest.mark.parametrize(
    "question", ["who did I live with in March?", "avec qui j'habitais en mars ?", "Mit wem habe ich zusammengewohnt?"]
)
def test_a_verb_asks_for_a_role(life, question):
    assert life.ask(question).kind == "fact"
    life.role("ben", "housemate", "2026-01-05")
    reply = life.ask(question)
    assert (reply.kind, reply.person.id, len(reply.citations)) == ("who", "ben", 1)


def test_these_days_does_not_date_what_still_holds(life):
    assert life.ask("where does Ada work these days?").period is None
    assert life.ask("what has Ada been cooking these days?").period is not None


def test_silence_stops_where_the_export_does(life):
    life.write("2026-03-01", None, by="ada", chat="ada")
    life.write("2026-03-31", by="ben", chat="ben")
    life.write("2026-11-19", source="journal.md")
    reply = life.ask("when did I last hear from Ada?")
    assert reply.details["last_contact"] == {"at": "2026-03-01T12:00:00", "by_owner": False, "silent_days": 30}
    assert "This chat ends on 2026-03-31" in reply.notes[-1]
    assert reply.citations == []


def test_silence_is_ranked_only_where_it_is_known(life):
    life.person("cy", "Cyrus")
    life.series("2026-02-01", [None] * 5, chat="ada")
    life.series("2026-02-01", [None] * 42, chat="ben")
    life.series("2026-02-01", [None] * 5, chat="cy", source="cyrus.txt")
    reply = life.ask("who have I not spoken to in a while?")
    assert ids(reply.candidates) == ["ada"]
    assert "Cyrus" in reply.notes[0]


def test_rankings_leave_out_muted_and_merely_mentioned_people(life):
    life.person("ex", "Exley", muted=True)
    life.person("actor", "Actor", standing="mentioned")
    for person in ("ada", "ex", "actor"):
        life.series("2026-03-05", FALLING, every=13, about=[person])
    life.series("2026-03-05", FALLING[::-1], every=13, about=["ben"])
    drifting = life.ask("who am I drifting away from?")
    assert ids(drifting.candidates) == ["ada"]
    assert drifting.lines[0].endswith("[1]")
    assert ids(life.ask("de qui je me rapproche ?").candidates) == ["ben"]
    assert life.ask("is it worse with Exley?").verdict == "worsening"


def test_writing_less_is_drifting_too(life):
    life.series("2025-12-01", [None] * 25, chat="ada")
    life.series("2025-12-01", [None] * 50, chat="ben")
    assert ids(life.ask("who am I drifting away from?").candidates) == ["ada"]


@pytest.mark.parametrize(
    "question",
    [
        "is it worse with Exley?",
        "is it worse with Ada?",
        "tell me about Ada",
        "tell me about Exley",
        "the harbour",
        "when did I last hear from Ada?",
        "who am I drifting away from?",
        "who is Ada's brother?",
    ],
)
def test_agents_can_be_kept_from_private_memories(life, question):
    life.person("ex", "Exley", muted=True)
    life.role("ex", "brother", "2026-01-05", of="ada")
    life.series("2026-03-05", FALLING, chat="ex")
    life.series("2026-03-05", FALLING, about=["ada"], sensitive=True)
    for private in ({"about": ["ex", "ada"]}, {"chat": "ex"}, {"sensitive": True}):
        life.write("2026-06-01", "We walked to the harbour.", **private)
    assert life.ask(question).citations
    leave_out(life.db, sensitive=True, muted=True)
    reply = life.ask(question)
    assert (reply.citations, reply.timeline, reply.candidates) == ([], [], [])
    assert reply.person is None or reply.person.id == "ada"


def test_search_syntax_is_only_words(life):
    wanted = life.write("2026-06-01", "The spare keys are under the geranium.")
    reply = life.ask('where are the "spare" keys* NEAR( OR')
    assert [memory.id for memory in reply.citations] == [wanted]


def test_since_and_until_limit_a_search(life):
    early, _ = (life.write(day, "Booked the ferry.") for day in ("2026-02-01", "2026-08-01"))
    assert [memory.id for memory in life.ask("ferry", until=date(2026, 3, 1)).citations] == [early]


@pytest.mark.parametrize(
    "period",
    [
        "since 9999 years ago",
        "since 0000-00-00",
        "on 31 February",
        "since 2199",
        "in 99/99/99",
        "before 1500",
        "since ²",
    ],
)
def test_impossible_dates_do_no_harm(life, period):
    life.series("2026-03-05", FALLING, chat="ada")
    assert life.ask(f"is it better with Ada {period}?").verdict != "improving"
    assert life.ask(f"who have I not spoken to {period}?").headline


@pytest.mark.parametrize("question", ["", "???", "why " * 300])
def test_what_is_no_question_is_refused(life, question):
    with pytest.raises(UsageError):
        life.ask(question)


def test_movable_feasts():
    sundays = [period.last.toordinal() - 1 for period in occurrences("easter", range(2024, 2027))]
    assert list(map(date.fromordinal, sundays)) == [date(2024, 3, 31), date(2025, 4, 20), date(2026, 4, 5)]
    assert [period.first for period in occurrences("ramadan", range(2024, 2026))] == [
        date(2024, 3, 11),
        date(2025, 3, 1),
    ]


def test_every_language_words_every_answer_with_the_same_fields():
    def fields(language):
        return {
            key: {field for _, field, _, _ in Formatter().parse(text) if field}
            for key, text in sentences(language).items()
            if "." in key
        }

    assert all(fields(language) == fields("en") for language in lang.LANGUAGES)


def test_titles_and_initials_tell_people_apart(life):
    life.person("batten", "Sir W. Batten", "Sir William Batten")
    life.person("lady", "Lady Batten")
    life.person("penn", "Sir W. Penn")
    life.series("1665-02-01", FALLING, about=["batten"])
    reply = life.ask("How were things with Sir W. Batten in 1665?")
    assert (reply.person.id, reply.verdict) == ("batten", "worsening")
    assert life.ask("how is it with my Lady Batten").person.id == "lady"
    assert sorted(ids(life.ask("is it better with Sir W.?").candidates)) == ["batten", "penn"]


@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4), min_size=1, max_size=9))
def test_any_jumble_of_words_gets_an_answer(jumbled_life, words):
    question = " ".join(["Ada", *words][len(words) % 2 :])
    if is_question(question):
        assert jumbled_life.ask(question, previous_person="ada").to_json()["answer"]


@pytest.fixture(scope="module")
def jumbled_life(new_life):
    life = new_life()
    life.person("ada", "Ada Brandt", "Ada", role="sister")
    life.series("2026-03-05", FALLING, chat="ada")
    return life
