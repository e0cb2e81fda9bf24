"""Whys, briefs, recaps and reminders, on stores whose tones and tags are written row by row."""

from datetime import date

import pytest

from iremember_cli.answer.reminders import set_dismissed
from iremember_cli.lang import LANGUAGES
from iremember_cli.lang.dates import yearly_day
from iremember_cli.profiles.birthdays import Birthday, birthday_of
from iremember_cli.profiles.contact import Coverage, last_seen


def say(life, when, text, tone=0, by="me", chat="ada", about=(), **tags):
    day, _, time = when.partition(" ")
    id_ = life.write(f"2026-{day}", text, tone, by=by, chat=chat, about=about, time=time or "12:00", source=chat)
    for tag, score in tags.items():
        life.insert("tags", memory_id=id_, tag=tag, score=score)
    return id_


def promise(life, when, text, due, by="me", to="ada"):
    id_ = say(life, when, text, by=by)
    life.insert("commitments", memory_id=id_, by_id=by, to_id=to, due=f"2026-{due}")
    return id_


def told(life, intent, person="ada", **options):
    return life.ask("", intent=intent, person=person, **options)


def items(life, **options):
    return told(life, "agenda", None, **options).details["items"]


def texts(answer):
    return [memory.text for memory in answer.citations]


@pytest.fixture
def life(life):
    life.person("ada", "Ada")
    life.person("bo", "Bo")
    return life


@pytest.fixture
def quarrelled(life):
    say(life, "01-10", "what a lovely evening that was, thank you", 0.9, by="ada", affection=0.7)
    say(life, "03-02 09:00", "the ladder is in my shed until May", by="ada")
    say(life, "03-02 09:01", "you took the ladder without even asking me", -0.9, conflict=0.8)
    say(life, "03-02 09:02", "whatever", -0.6, by="ada", conflict=0.5)
    say(life, "03-02 18:00", "bins go out tonight", by="ada")
    say(life, "03-20", "still no ladder, you never keep your word", -0.8, conflict=0.7)
    say(life, "04-05", "you ruined my concert by arriving so late", -0.9, by="ada", conflict=0.8)
    say(life, "04-06", "Bo was vile to me at the market today", -0.9, chat="journal", about=["bo"], conflict=0.9)
    say(life, "06-01", "I am sorry, I treated you badly this spring", 0.8, by="ada", apology=0.9)
    say(life, "06-20", "so good to laugh with you again yesterday", 0.9, met=0.8, affection=0.6)
    return life


def test_causes_come_in_order_with_their_exchange(quarrelled):
    reply = told(quarrelled, "causes").to_json()
    assert [it["at"][5:10] for it in reply["citations"]] == ["03-02", "03-20", "04-05", "06-01", "06-20"]
    assert reply["citations"][-1]["remark"] == "since then"
    context = [(it["speaker"], it["text"], it["side"]) for it in reply["citations"][0]["context"]]
    assert context == [("ada", "the ladder is in my shed until May", "before"), ("ada", "whatever", "after")]
    assert reply["kind"] == "why" and reply["episodes"][0]["does"] == ["conflict"]


def test_quarrels_are_counted_by_subject_in_the_words_of_the_text(quarrelled):
    subjects = told(quarrelled, "disputes").details["subjects"]
    assert [(it["words"], it["count"]) for it in subjects] == [(["ladder"], 2), (["concert"], 1)]


@pytest.mark.parametrize(
    ("first", "second", "word"),
    [
        ("tu as encore oublié la vaisselle ce soir", "et la vaisselle alors, tu te moques de moi", "vaisselle"),
        ("otra vez has dejado el coche sin gasolina", "estoy harta de que cojas mi coche", "coche"),
        ("du hast schon wieder den Schlüssel verloren", "wo ist mein Schlüssel, das nervt so", "Schlüssel"),
        ("ليش أخذت السيارة بدون ما تسأل", "زهقت منك ومن السيارة كمان", "السيارة"),
        ("you still owe me and you know it well", "where is my £300, I am sick of asking", "owe"),
    ],
)
def test_subjects_in_every_language(life, first, second, word):
    say(life, "03-01", first, -0.9, conflict=0.9)
    say(life, "04-01", second, -0.8, conflict=0.8)
    [subject] = told(life, "disputes").details["subjects"]
    assert (subject["words"][0], subject["count"]) == (word, 2)


def test_making_up_starts_with_the_quarrel_and_marks_the_apology(quarrelled):
    reply = told(quarrelled, "making_up")
    assert [it.at[5:10] for it in reply.citations] == ["03-02", "06-01", "06-20"]
    assert list(reply.remarks.values()) == ["the quarrel", "an apology"]


def test_the_worst_time_is_named_by_its_episodes(quarrelled):
    assert told(quarrelled, "worst_time").headline.endswith("from 2026-03-02 to 2026-04-05:")


def test_what_the_text_does_not_show_is_admitted(quarrelled):
    assert told(quarrelled, "making_up", "bo").verdict == "not_enough_evidence"
    calm = told(quarrelled, "causes", since=date(2026, 5, 1))
    assert (calm.verdict, calm.citations) == ("not_enough_evidence", [])
    assert told(quarrelled, "recap", None, since=date(2026, 8, 1)).verdict == "not_enough_evidence"


def test_a_drift_with_no_quarrel_is_shown_as_that(life):
    say(life, "02-01", "that was the best weekend I have had in years", 0.8, by="ada", affection=0.6)
    say(life, "05-01", "can't this month either, maybe some other time", -0.3, by="ada")
    reply = told(life, "causes")
    assert (reply.verdict, [it.at[5:10] for it in reply.citations]) == ("not_enough_evidence", ["05-01"])
    assert "clear quarrel" in reply.headline


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_story_is_worded_in_every_language(quarrelled, language):
    intents = ("causes", "disputes", "making_up", "worst_time", "best_time", "brief", "recap", "agenda")
    replies = [told(quarrelled, intent, language=language, since=date(2026, 1, 1)) for intent in intents]
    assert {reply.language for reply in replies} == {language}
    assert all(reply.citations for reply in replies[:-1])


def test_a_brief_says_each_thing_itself(quarrelled):
    life = quarrelled
    say(life, "09-01", "I got the job at the observatory, starting soon", by="ada", event=0.9)
    say(life, "09-02", "my exam is on 3 December, wish me luck", by="ada", plan=0.8)
    say(life, "09-03", "I have always loved liquorice more than anything", by="ada", like=0.8)
    say(life, "09-04", "my birthday is on 14 February", by="ada", birthday=0.9)
    promise(life, "09-05", "I'll ring you tonight", "09-05")
    promise(life, "02-01", "I'll pay you back the £40 by Friday", "02-06", by="ada", to="me")
    text = told(life, "brief").to_json()["answer"]
    for said in ("observatory", "Thu 2026-12-03", "liquorice", "14 February", "£40", "laugh with you"):
        assert said in text
    assert "You promised" not in text


def test_a_recap_puts_life_events_first_and_leaves_out_the_muted(quarrelled):
    life = quarrelled
    life.person("cy", "Cy", muted=True)
    say(life, "04-10 10:00", "Cy has just moved to Oslo for good", chat="group", by="bo", about=["cy"], event=0.9)
    say(life, "04-10 10:01", "and I am getting married in the autumn", chat="group", by="bo", event=0.9)
    reply = told(life, "recap", None, since=date(2026, 4, 1), until=date(2026, 4, 30), episodes=1)
    assert "and I am getting married in the autumn" in texts(reply)
    assert "Cy" not in str(reply.to_json())


@pytest.mark.parametrize(
    ("text", "by", "about", "person", "value"),
    [
        ("happy birthday!!", "me", (), "ada", "--05-04"),
        ("joyeux anniv !", "ada", (), "me", "--05-04"),
        ("mi cumple es el 9 de enero", "ada", (), "ada", "--01-09"),
        ("Bo hat am 7. März Geburtstag", "ada", ["bo"], "bo", "--03-07"),
        ("عيد ميلادي ١٢ يونيو", "ada", (), "ada", "--06-12"),
        ("it's my birthday tomorrow", "ada", (), "ada", "--05-05"),
        ("on fête tes 30 ans le 2 août", "ada", (), "me", "--08-02"),
        ("Turned 30 today, and Bo rang", "ada", ["bo"], "ada", "--05-04"),
        ("happy belated birthday", "me", (), "ada", None),
        ("what do you want for your birthday", "me", (), "ada", None),
    ],
)
def test_whose_birthday_and_when(life, text, by, about, person, value):
    say(life, "05-04", text, by=by, about=about, birthday=0.8)
    found = {id_: birthday.value for id_ in ("me", "ada", "bo") if (birthday := birthday_of(life.db, id_))}
    assert found == ({person: value} if value else {})


def test_birthdays_on_cards_and_on_leap_days():
    written = ("1985-04-12", "19850412", "--0412", "--04-12", "1604-04-12T00:00:00Z", "12.4.1985")
    assert set(map(yearly_day, written)) == {"--04-12"}
    assert [yearly_day(it) for it in ("4/12/1985", "25/4/1985", "0/0/00", "1985")] == [None, "--04-25", None, None]
    leap = Birthday("ada", "--02-29", ())
    assert [leap.next_from(date(2027, month, 1)) for month in (1, 3)] == [date(2027, 2, 28), date(2028, 2, 29)]


def test_a_meeting_with_someone_else_or_in_a_dream_is_none(life):
    seen = say(life, "05-01", "lovely to see you", met=0.9)
    say(life, "05-02", "had lunch with Bo", about=["bo"], met=0.9)
    say(life, "05-03", "I dreamt that Ada came round", chat="journal", about=["ada"], met=0.6, unreal=0.9)
    assert last_seen(life.db, "ada").id == seen


def test_the_next_two_weeks_and_what_lapses(life):
    say(life, "10-01", "my interview is on 24 November", by="ada", plan=0.8)
    say(life, "10-02", "and the move is on 20 December", by="ada", plan=0.8)
    say(life, "10-03", "we might go away some time in November", by="ada", plan=0.8)
    promise(life, "10-04", "I'll have the shelves up by 30 November", "11-30")
    promise(life, "10-05", "I'll send the photos by 10 November", "11-10", by="ada", to="me")
    promise(life, "11-10", "I'll ring you tonight", "11-10")
    say(life, "11-19", "ok", by="ada")
    found = [(it["kind"], it["day"][5:]) for it in items(life)]
    assert found == [("event", "11-24"), ("promise", "11-30"), ("promise", "11-10")]


@pytest.mark.parametrize(
    ("later", "days"),
    [
        ("they cancelled the interview", []),
        ("le 24 novembre c'est annulé", []),
        ("the interview is postponed to 27 November", ["11-27"]),
        ("it was moved to 24 November", ["11-24"]),
        ("the interview is not cancelled", ["11-24"]),
        ("is the interview cancelled?", ["11-24"]),
        ("my train got cancelled", ["11-24"]),
    ],
)
def test_a_plan_that_was_called_off_is_no_reminder(life, later, days):
    say(life, "10-01", "my interview is on 24 November", by="ada", plan=0.8)
    say(life, "11-18", later, by="ada", plan=0.8)
    assert [it["day"][5:] for it in items(life)] == days


def test_a_dismissed_promise_does_not_come_back_as_an_event(life):
    id_ = promise(life, "10-04", "I'll come to the show on 30 November", "11-30")
    life.insert("tags", memory_id=id_, tag="plan", score=0.9)
    set_dismissed(life.db, life.today, {item["id"]: True for item in items(life)})
    assert not items(life)


def test_a_dismissed_birthday_comes_back_next_year(life):
    say(life, "05-04", "my birthday is on 25 November", by="ada", birthday=0.9)
    [item] = items(life)
    set_dismissed(life.db, life.today, {item["id"]: True})
    say(life, "05-05", "I said my birthday is on 25 November", by="ada", birthday=1)
    assert not items(life) and items(life, dismissed=True)
    assert [it["day"] for it in items(life, today=date(2027, 11, 20))] == ["2027-11-25"]


def test_unanswered_messages_are_silence_but_the_end_of_an_export_is_not(life):
    for chat in ("ada", "bo"):
        for day in ("09-01", "09-08", "09-15", "09-22"):
            say(life, day, "hello", by=chat, chat=chat)
        say(life, "09-22 12:05", "night", chat=chat)
    say(life, "11-19", "Rain.", chat="journal")
    assert not items(life)
    waiting = say(life, "10-10", "are you there?")
    [item] = items(life)
    assert (item["kind"], item["person"]["id"], item["citations"][0]["id"]) == ("silence", "ada", waiting)
    assert Coverage(life.db).end_of([life.threads["ada"]]) == date(2026, 11, 19)


def test_a_tie_that_cooled_and_a_good_day_a_year_ago(life):
    life.series("2026-06-10", [0.9] * 14, chat="ada")
    for day in ("10-12", "10-20", "10-28", "11-05", "11-12", "11-19"):
        say(life, day, "you never listen to a word that I say", -0.9, by="ada", conflict=0.8)
    wedding = life.write("2025-11-20", "Bo got married today, the best day of the year.", 0.9, about=["bo"])
    life.insert("tags", memory_id=wedding, tag="event", score=0.9)
    assert [(it["kind"], it["person"]["id"]) for it in items(life)] == [("shift", "ada"), ("on_this_day", "bo")]
