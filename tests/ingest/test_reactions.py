"""A reaction is a reply and a little warmth, and goes wherever its message or its sender goes."""

import json

import pytest

from iremember_cli.profiles.contact import rhythm
from iremember_cli.profiles.period import ALWAYS
from iremember_cli.profiles.tone import toned_memories

IDS = {"Wren": "user1", "Ada Fenn": "user7", "Rui Sá": "user8", "Lurker": "user9"}


def message(number, day, name, text, *reactors):
    recent = [{"from": who, "from_id": IDS[who], "date": f"2024-03-{on}T08:00:00"} for who, on in reactors]
    row = {"id": number, "type": "message", "date": f"2024-03-{day}T21:00:00", "from": name, "from_id": IDS[name]}
    return {**row, "text": text, "reactions": [{"type": "emoji", "emoji": "❤", "recent": recent}]}


def account(*reactors):
    direct = [
        message(1, 10, "Ada Fenn", "The kiln is hot."),
        message(2, 11, "Wren", "Sorry, I was unfair to you and I feel awful.", *reactors),
    ]
    group = [message(3, 10, "Rui Sá", "Clay arrives at noon.", ("Lurker", 10), *reactors)]
    chats = [
        {"name": "Ada Fenn", "type": "personal_chat", "id": 7, "messages": direct},
        {"name": "Pottery", "type": "private_group", "id": 70, "messages": group},
    ]
    return json.dumps({"personal_information": {"user_id": 1}, "chats": {"list": chats}})


def stored(irem):
    return irem.export()["store"]["tables"]["reactions"]


def figures(irem):
    with irem.database().reading() as db:
        [ada] = [id_ for (id_,) in db.execute("SELECT id FROM people WHERE name = 'Ada Fenn'")]
        return rhythm(db, ada, ALWAYS).days, toned_memories(db, ada)[-1].tone


@pytest.fixture(scope="module")
def reacted(new_irem):
    """The hearts come with a second export of messages that are already stored."""
    irem = new_irem()
    irem("ingest", irem.write("result.json", account()))
    irem.before = figures(irem)
    assert irem.json("ingest", irem.write("result.json", account(("Ada Fenn", 15))))["new"] == 0
    return irem


def test_a_heart_is_a_reply_and_a_little_warmth(reacted):
    assert [(row["warmth"], row["at"][:10]) for row in stored(reacted)] == [(1, "2024-03-15")] * 2
    assert {person["name"] for person in reacted.export()["people"]} == {"Ada Fenn", "Rui Sá"}
    days, tone = figures(reacted)
    assert days == reacted.before[0] + 1
    assert 0 < tone - reacted.before[1] < 0.2
    answer = reacted.json("ask", "when did I last hear from Ada?", "--today", "2024-04-01")["answer"]
    assert "reaction" in answer and "2024-03-15" in answer


def test_reactions_are_restored_and_forgotten(reacted, irem):
    irem("ingest", irem.write("export.json", json.dumps(reacted.export())))
    assert stored(irem) == stored(reacted)
    irem("forget", "Ada Fenn", "--yes")
    assert stored(irem) == []
    irem("ingest", irem.write("result.json", account(("Ada Fenn", 15))))
    assert stored(irem) == []
    irem("check")
