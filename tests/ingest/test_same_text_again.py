"""The same text in another format, or with its dates read another way, is stored once."""

import json

from tests.sources.test_html_chats import messenger_page, telegram_page

TURNS = [("Ada Fenn", "The kiln is hot."), ("Wren", "I am on my way."), ("Ada Fenn", "Bring the blue glaze.")]


def telegram_json(turns):
    messages = [
        {
            "id": number,
            "type": "message",
            "date": f"2024-03-14T21:0{number}:00",
            "from": name,
            "from_id": "user1" if name == "Wren" else "user7",
            "text": text,
        }
        for number, (name, text) in enumerate(turns, 1)
    ]
    return json.dumps({"name": "Ada Fenn", "type": "personal_chat", "id": 7, "messages": messages})


def test_a_chat_in_json_and_in_html_is_one_chat(new_irem):
    files = {"json/result.json": telegram_json(TURNS), "html/messages.html": telegram_page("Ada Fenn", TURNS)}
    for first, second in (list(files), reversed(files)):
        irem = new_irem()
        irem("ingest", irem.write(first, files[first]))
        assert irem.json("ingest", irem.write(second, files[second]))["new"] == 0
        later = telegram_json([*TURNS, ("Ada Fenn", "It cracked.")])
        assert irem.json("ingest", irem.write("later/result.json", later))["new"] == 1
        export = irem.export()
        assert [person["name"] for person in export["people"]] == ["Ada Fenn"]
        assert len(export["store"]["tables"]["threads"]) == 1

    rows = [
        {"sender_name": name, "content": text, "timestamp_ms": 1710450017000 + 60_000 * minute}
        for minute, (name, text) in enumerate(TURNS, 1)
    ]
    thread = {"participants": ["Ada Fenn", "Wren"], "title": "Ada Fenn", "thread_path": "inbox/ada_12345678901"}
    irem("ingest", irem.write("message_1.json", json.dumps({**thread, "messages": rows[::-1]})))
    page = irem.write("inbox/ada_12345678901/message_1.html", messenger_page("Ada Fenn", TURNS))
    assert irem.json("ingest", page)["new"] == 0


def test_a_chat_of_many_pages_has_one_partner(irem):
    for page in range(1, 12):
        markup = telegram_page("Ada Fenn", TURNS, first_id=10 * page, day=page)
        irem.write(f"chat/messages{page if page > 1 else ''}.html", markup)
    assert irem.json("ingest", "chat")["new"] == 33
    assert [person["name"] for person in irem.export()["people"]] == ["Ada Fenn"]


def test_dates_that_were_guessed_wrongly_move_when_the_order_is_known(irem):
    def days():
        return [memory["at"][:10] for memory in irem.export()["memories"]]

    journal = "## 05/06/2024\nFired the kiln with Ada.\n"
    irem("ingest", irem.write("journal.md", journal))
    assert days() == ["2024-06-05"]
    assert irem.json("ingest", irem.write("journal.md", journal + "## 05/19/2024\nGlazed the bowls.\n"))["new"] == 1
    assert days() == ["2024-05-06", "2024-05-19"]
    # An older copy can only be guessed at, and follows what is known.
    assert irem.json("ingest", irem.write("journal.md", journal))["new"] == 0

    chat = irem.write("chat.csv", "timestamp,sender,text\n07/08/2024 10:00,Ada,The bowls are dry\n")
    irem("ingest", chat, "--me", "Wren")
    assert irem.json("ingest", chat, "--date-order", "mdy")["new"] == 0
    assert days() == ["2024-05-06", "2024-05-19", "2024-07-08"]
    irem("check")
