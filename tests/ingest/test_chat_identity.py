"""Neither a shared name nor shared words make two senders one person, or two chats one chat."""

import json

import pytest

ME = "Rui Sa"


def signal(store, folder, *turns):
    rows = ({"date": f"2025-{at}:00", "sender": who, "body": text, "quote": ""} for at, who, text in turns)
    return store.write(f"signal/{folder}/data.json", "\n".join(map(json.dumps, rows)))


def assert_different_people(store, *texts):
    speakers = store.speakers()
    assert len({speakers[text] for text in texts} - {"me"}) == len(texts), speakers


@pytest.mark.parametrize("minute", ["0", "3"], ids=["same minute", "half an hour later"])
@pytest.mark.parametrize("second", ["Bruno Lisle", "Ada Fenn"])
def test_the_same_greetings_join_nobody(store, minute, second):
    def greetings(name, tens):
        return [
            f"01/01 00:{tens}1 {ME}: All the best for the year ahead!",
            f"01/01 00:{tens}2 {name}: To you too, dear!",
        ]

    store.whatsapp("Ada Fenn", [*greetings("Ada Fenn", 0), "09/01 10:00 Ada Fenn: The bus is late"], "a")
    store.whatsapp(second, [*greetings(second, minute), f"20/01 10:00 {second}: The tiles came"], "b")
    assert store.ingest(store.folder / "a", store.folder / "b", me=ME).new == 6
    assert store.ingest(store.folder / "b", store.folder / "a").new == 0
    assert_different_people(store, "The bus is late", "The tiles came")


@pytest.mark.parametrize("name", ["Kim", "Kim Larsen"])
@pytest.mark.parametrize("order", [1, -1])
def test_two_contacts_of_one_name_are_two_and_the_one_in_a_group_is_neither(store, name, order):
    first = [f"14/03 21:05 {name}: Dinner is in the oven", f"14/03 21:06 {ME}: On my way"]
    second = [f"14/03 09:00 {name}: Your tyres are fitted", f"15/03 09:00 {ME}: Thanks"]
    group = [f"20/03 09:00 {name}: Who has the ball?", "20/03 09:01 Bruno: I do", f"20/03 09:02 {ME}: Good"]
    files = [store.whatsapp("Football", group), store.whatsapp(name, first), store.whatsapp(f"{name} (1)", second)]
    for file in files[::order]:
        store.ingest(file, me=ME)
    assert store.ingest(*files).new == 0
    assert_different_people(store, "Dinner is in the oven", "Your tyres are fitted", "Who has the ball?")

    assert store.ingest(store.whatsapp(name, [*second, f"02/04 09:00 {name}: Your bill is ready"], "later")).new == 1
    assert store.speakers()["Your bill is ready"] == store.speakers()["Your tyres are fitted"]


def test_an_export_from_a_new_phone_carries_on_the_chat(store):
    store.ingest(store.whatsapp("Kim", ["14/03 21:05 Kim: Dinner is ready", f"15/03 08:00 {ME}: Tasty"]), me=ME)
    store.ingest(store.whatsapp("Kim", ["15/03 20:00 Kim: Nice phone", f"18/03 09:00 {ME}: Thanks"], "new"))
    assert store.speakers()["Nice phone"] == store.speakers()["Dinner is ready"]
    assert len(store.rows("SELECT id FROM threads")) == 1


def test_a_group_in_which_one_friend_writes_does_not_double_them(store):
    store.whatsapp("Allotment", ["14/03 10:00 Kim: The hose leaks", f"16/03 10:00 {ME}: I have tape"])
    store.whatsapp("Kim", ["15/03 10:00 Kim: Coffee?", f"15/03 10:01 {ME}: Gladly"])
    store.ingest(store.folder / "chats", me=ME)
    assert store.speakers()["The hose leaks"] == store.speakers()["Coffee?"]


def test_groups_with_the_same_members_are_excluded_one_at_a_time_even_when_renamed(store):
    def lines(day, topic):
        return [f"{day}/03 10:0{n} {who}: {topic} idea {n}" for n, who in enumerate(["Ada", "Bruno", ME])]

    store.whatsapp("Picnic", lines(14, "Picnic"))
    store.whatsapp("Quiz", lines(15, "Quiz"))
    assert store.ingest(store.folder / "chats", me=ME, exclude=["Quiz"]).new == 3
    assert store.ingest(store.folder / "chats", store.whatsapp("Trivia", lines(15, "Quiz"), "renamed")).new == 0
    assert store.ingest(store.folder / "chats", only=["Quiz"]).new == 3
    assert store.ingest(store.whatsapp("Lunch", lines(14, "Picnic") + lines(20, "Lunch"), "renamed")).new == 3
    assert store.rows("SELECT title FROM threads ORDER BY id") == [("Picnic",), ("Quiz",)]


@pytest.mark.parametrize("name", ["Nora", "None"])
def test_signals_numbered_folders_are_other_people_whatever_their_next_numbers(store, name):
    first = [("03-01T10:00", name, "The parcel is here"), ("03-01T11:00", "Me", "Thanks")]
    second = [("06-01T10:00", name, "Is the sofa sold?"), ("06-01T11:00", "Me", "Not yet")]
    store.ingest(signal(store, f"{name}2", *second))
    store.ingest(signal(store, name, *first))
    assert_different_people(store, "The parcel is here", "Is the sofa sold?")
    signal(store, name, *second, ("06-02T10:00", name, "I will take it"))
    signal(store, f"{name}2", *first)
    assert store.ingest(store.folder / "signal").new == 1
    assert store.speakers()["I will take it"] == store.speakers()["Is the sofa sold?"]


def test_a_chat_cut_short_in_a_message_is_completed_and_never_shortened(store):
    lines = ["14/03 21:05 Kim: Dinner is in the oven", f"14/03 21:06 {ME}: I will be home in ten minutes"]
    cut = store.whatsapp("Kim", [lines[0], lines[1][:-12]], "cut")
    for file in (cut, store.whatsapp("Kim", lines), cut):
        store.ingest(file, me=ME)
    assert store.texts() == ["Dinner is in the oven", "I will be home in ten minutes"]


def test_a_second_telegram_account_reuses_ids_and_replaces_nothing(store):
    for day, text in (("2024-03-14", "The train leaves at noon"), ("2025-06-01", "Platform four")):
        message = {"id": 1, "type": "message", "date": f"{day}T10:00:00", "from": "Ada", "from_id": "user5"}
        chat = {"name": "Ada", "type": "personal_chat", "id": 5, "messages": [{**message, "text": text}]}
        store.ingest(store.write("result.json", json.dumps(chat)), me=ME)
    assert store.texts() == ["Platform four", "The train leaves at noon"]


def test_a_remark_on_one_of_two_namesakes_makes_no_third(store):
    store.whatsapp("Hugo Brandt", ["14/03 10:00 Hugo Brandt: The slides are done", f"14/03 10:01 {ME}: Good"])
    store.whatsapp("Hugo Marsh", ["15/03 10:00 Hugo Marsh: Bring milk", f"15/03 10:01 {ME}: Sure"])
    store.ingest(store.folder / "chats", store.journal("journal.md", {20: "Hugo is my husband."}), me=ME)
    assert store.rows("SELECT name FROM people WHERE name LIKE 'Hugo%' ORDER BY 1") == [
        ("Hugo Brandt",),
        ("Hugo Marsh",),
    ]


def test_forgetting_one_namesake_keeps_out_only_that_one(irem, store):
    first = ["14/03 21:05 Kim: Dinner is in the oven already", f"14/03 21:06 {ME}: On my way"]
    second = ["14/03 09:00 Kim: Your tyres are fitted and balanced", f"15/03 09:00 {ME}: Thanks"]
    irem("ingest", store.whatsapp("Kim", first), store.whatsapp("Kim (1)", second), "--me", ME)
    irem("forget", next(it["speaker"] for it in irem.export()["memories"] if "tyres" in it["text"]), "--yes")
    store.whatsapp("Kim", [*first, "20/03 10:00 Kim: The plants need water"])
    store.whatsapp("Kim (1)", [*second, "20/03 11:00 Kim: Your bill is ready"])
    irem("ingest", store.folder / "chats")
    assert irem.texts() == ["Dinner is in the oven already", "On my way", "The plants need water"]


@pytest.mark.parametrize("name", ["chat.json", "chat.jsonl", "chat.csv", "chat.txt"])
def test_a_huge_first_message_does_not_hide_the_rest(store, name):
    turns = [("Ada", "and so on " * 300_000), ("Ada", "The kettle is on"), (ME, "On my way"), ("Ada", "Good")]
    rows = [{"timestamp": f"2025-03-14 10:0{n}", "sender": who, "text": text} for n, (who, text) in enumerate(turns)]
    written = {
        "chat.json": json.dumps(rows),
        "chat.jsonl": "\n".join(map(json.dumps, rows)),
        "chat.csv": "timestamp,sender,text\n" + "\n".join(",".join(row.values()) for row in rows),
        "chat.txt": "\n".join(f"14/03/2025, 10:0{n} - {who}: {text}" for n, (who, text) in enumerate(turns)),
    }
    store.ingest(store.write(name, written[name]), me=ME)
    assert store.texts() == ["Good", "On my way", "The kettle is on"]
