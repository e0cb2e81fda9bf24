"""Signal's own export, LINE, Google Chat and iMazing."""

import json

import pytest

from iremember_cli.errors import InputError


def reactions_of(message):
    return [(reaction.sender.name, reaction.warmth) for reaction in message.reactions]


def test_signal(read):
    def item(chat, author, body, **more):
        content = {"standardMessage": {"text": body, **more}}
        return {"chatItem": {"chatId": chat, "authorId": author, "dateSent": "1710450300000", **content}}

    ada = {"aci": "QUNJ", "e164": "447700900123", "profileGivenName": "A.", "systemGivenName": "Ada"}
    lines = [
        {"version": "1", "backupTimeMs": "1"},
        {"account": {"givenName": "Wren"}},
        {"recipient": {"id": "1", "self": {}}},
        {"recipient": {"id": "2", "contact": ada}},
        {"recipient": {"id": "3", "group": {"masterKey": "SECRET", "snapshot": {"title": {"title": "Pots"}}}}},
        {"recipient": {"id": "4", "releaseNotes": {}}},
        *({"chat": {"id": id_, "recipientId": id_}} for id_ in "234"),
        item("2", "2", {"body": "It is hot."}, quote={"text": {"body": "I moved."}}),
        item(
            "3",
            1,
            {"body": "\ufffc look", "bodyRanges": [{"mentionAci": "QUNJ"}]},
            reactions=[{"emoji": "👍", "authorId": 2}],
        ),
        item("4", "4", {"body": "New in Signal"}),
        {"chatItem": {"chatId": "2", "authorId": "2", "updateMessage": {}}},
        item("2", "9", {"body": "Whose?"}),
    ]
    result = read.folder({"main.jsonl": "\n".join(map(json.dumps, lines)), "metadata.json": {"version": 1}})
    assert result.said == [("Ada", "It is hot."), ("Wren", "@Ada look")]
    assert [(chat.title, chat.kind) for chat in result.chats] == [("Ada", "direct"), ("Pots", "group")]
    assert (result.owners, result.messages[0].sender.phone, result.notices) == ({"Wren"}, "+447700900123", "")
    assert reactions_of(result.messages[1]) == [("Ada", 0.5)]
    assert len(result.skipped) == 1 and "SECRET" not in repr(result.chats)


@pytest.mark.parametrize(
    ("day", "time"),
    [
        ("Thu, 3/14/2024", "9:05PM"),
        ("jeu. 14/03/2024", "21:05"),
        ("2024/03/14(Thu)", "21:05"),
        ("Do., 14.03.2024", "21:05"),
    ],
)
def test_line_on_a_phone(read, day, time):
    lines = [
        "Ada Fenn\tIt is hot.",
        "Ada Fenn\t[Photo]",
        "\tAda unsent a message.",
        'Wren\t"Good.\n10:00 is ""fine""."',
    ]
    text = f"[LINE] Chat history with Ada Fenn\nSaved on: x\n\n{day}\n" + "".join(f"{time}\t{it}\n" for it in lines)
    result = read("chat.txt", text)
    assert result.said == [("Ada Fenn", "It is hot."), ("Wren", 'Good.\n10:00 is "fine".')]
    assert (set(result.times), result.owners) == ({"2024-03-14T21:05:00"}, {"Wren"})


def test_line_on_a_desktop(read):
    text = (
        "2024.03.14 Thursday\n21:05 Ada Fenn It is hot.\n21:06 Ada Fenn Stickers\n21:07 Wren Oak Good.\nSee you.\n"
        "2024.03.15 Friday\n08:00 Wren Oak I am late.\n08:01 Ada Fenn unsent a message.\n08:02 Ada Fenn So am I."
    )
    result = read("[LINE]Ada Fenn.txt", text)
    assert result.said == [
        ("Ada Fenn", "It is hot."),
        ("Wren Oak", "Good.\nSee you."),
        ("Wren Oak", "I am late."),
        ("Ada Fenn", "So am I."),
    ]
    with pytest.raises(InputError, match="looks like a chat"):
        read("renamed.txt", text)


@pytest.mark.parametrize(
    "date",
    [
        "Thursday, March 14, 2024 at 7:05:00\u202fPM UTC",
        "jeudi 14 mars 2024 à 19:05:00 UTC",
        "jueves, 14 de marzo de 2024, 19:05:00 (UTC)",
        "Donnerstag, 14. März 2024 um 19:05:00 UTC",
        "الخميس، 14 مارس 2024 في 7:05:00 م توقيت عالمي منسق",
    ],
)
def test_google_chat(read, date):
    ada, wren = ({"name": name, "email": f"{name}@example.org"} for name in ("Ada", "Wren"))
    heart = [{"emoji": {"unicode": "❤️"}, "reactor_emails": ["wren@example.org"]}]
    rows = [
        {"creator": ada, "created_date": date, "text": "It is hot.", "message_id": "dm/1/1", "reactions": heart},
        {"creator": {"name": "Drive", "user_type": "Bot"}, "created_date": date, "text": "A file was shared."},
    ]
    files = {"Groups/DM x/messages.json": {"messages": rows}, "Groups/DM x/group_info.json": {"members": [ada, wren]}}
    result = read.folder({**files, "Users/User 1/user_info.json": {"user": wren}})
    assert (result.said, result.times) == ([("Ada", "It is hot.")], ["2024-03-14T21:05:00+02:00"])
    assert (result.chat.title, result.chat.kind, result.notices) == ("Ada", "direct", "")
    assert reactions_of(result.messages[0]) == [("Wren", 1)]


def test_imazing(read):
    result = read(
        "Messages.csv",
        "Chat Session,Message Date,Type,Sender ID,Sender Name,Replying to,Text,Reactions\n"
        "Pots,2024-03-14 21:05:00,Outgoing,,,,It is hot.,Loved by Ada Fenn\n"
        "Pots,2024-03-14 21:06:00,Incoming,+447700900123,Ada Fenn,It is hot.,Good.,\n"
        "Pots,2024-03-14 21:07:00,Incoming,+447700900124,,,Who is this?,\n"
        "Pots,2024-03-14 21:08:00,Notification,,,,Ada Fenn left the conversation.,\n",
    )
    assert result.said == [("me", "It is hot."), ("Ada Fenn", "Good."), ("+447700900124", "Who is this?")]
    assert (result.messages[1].sender.phone, result.skipped) == ("+447700900123", [])
    assert reactions_of(result.messages[0]) == [("Ada Fenn", 1)]
