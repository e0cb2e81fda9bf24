"""The chat exports that are JSON: Telegram, Messenger and Instagram, Discord and Slack."""

import json


def telegram(id, who, user, text, **more):
    when = {"date": "2024-03-14T21:05:33", "date_unixtime": "1710446733"}
    return {"id": id, "type": "message", **when, "from": who, "from_id": f"user{user}", "text": text, **more}


def test_telegram_single_chat(read):
    messages = [
        telegram(1, "Ada", 5002, ["Ask ", {"type": "mention_name", "text": "Noor", "user_id": 9}, "."]),
        telegram(2, "Rui", 5001, "A caption", photo="(File not included.)"),
        telegram(3, "Rui", 5001, "Not mine", forwarded_from=None),
        telegram(4, "Rui", 5001, "A bot's", via_bot="@gif"),
        {"id": 5, "type": "service", "actor": "Ada", "action": "phone_call", "text": ""},
        {"id": 6, "type": "unsupported"},
        telegram(7, "Ada", 5002, "Undated", date=None, date_unixtime=None),
    ]
    export = {"name": "Ada", "type": "personal_chat", "id": 5002, "messages": messages}
    for result in read("result.json", export), read("sorted.json", json.dumps(export, sort_keys=True)):
        assert result.said == [("Ada", "Ask Noor."), ("Rui", "A caption")]
        assert (result.times[0], result.owners) == ("2024-03-14T21:05:33+01:00", {"Rui"})
        assert (result.chat.kind, result.chat.id, result.chat.stable_ids) == ("direct", "5002", True)
        assert result.chat.members == (result.messages[0].sender,)
        assert (result.messages[0].id, result.messages[0].name_hints) == ("1", ("Noor",))
        assert [place for place, _ in result.skipped] == ["message 7"]


def test_telegram_shows_no_owner_when_its_ids_do_not_match(read):
    messages = [telegram(1, "Ada Fenn", 1, "One"), telegram(2, "Rui", 2, "Two")]
    assert read("result.json", {"name": "Ada", "type": "personal_chat", "id": 99, "messages": messages}).owners == set()


def test_telegram_whole_account(read):
    chats = [
        {"type": "saved_messages", "id": 1, "messages": [telegram(1, "Rui", 1, "Buy leeks")]},
        {"type": "verification_codes", "id": 2, "messages": [telegram(1, "Codes", 2, "12345")]},
        {"type": "personal_chat", "id": 777000, "messages": [telegram(1, "Telegram", 777000, "Login code")]},
        {"type": "bot_chat", "id": 3, "messages": [telegram(1, "Rui", 1, "/start"), telegram(2, "Bot", 3, "Hi")]},
    ]
    left = [
        {"name": "Choir", "type": "private_group", "id": 4, "messages": [telegram(n, None, n, "La") for n in (7, 8)]}
    ]
    export = {
        "personal_information": {"user_id": 1},
        "contacts": {"list": [{"first_name": "Ada", "phone_number": "00447700900123"}, {"date": "2020"}]},
        "chats": {"list": chats},
        "left_chats": {"list": left},
    }
    result = read.folder({"result.json": export, "chats/chat_01/files/a.txt": "Sent", "files/b.txt": "Sent"})
    assert result.texts == ["Buy leeks", "La", "La"]
    assert [(chat.title, chat.kind) for chat in result.chats] == [("Saved Messages", "notes"), ("Choir", "group")]
    assert [(m.sender.platform_id, m.sender.is_owner) for m in result.messages] == [
        ("user1", True),
        ("user7", False),
        ("user8", False),
    ]
    assert [(contact.name, contact.phones) for contact in result.contacts] == [("Ada", ("+447700900123",))]


def garbled(text):
    return text.encode().decode("latin-1")


def thread(title, names, *rows, number=1234567890123):
    messages = [
        {"sender_name": garbled(name), "timestamp_ms": 1710446733900 - index, "content": garbled(text), **more}
        for index, (name, text, more) in enumerate(rows)
    ]
    participants = [{"name": garbled(name)} for name in names]
    return {
        "participants": participants,
        "messages": messages,
        "title": garbled(title),
        "thread_path": f"inbox/x_{number}",
    }


def test_meta_thread_in_parts(read):
    pair = ["Renée Fenn", "Rui Sá"]
    newer = thread("Renée Fenn", pair, ("Rui Sá", "second", {}), ("Renée Fenn", "voilà", {}))
    older = thread(
        "Renée Fenn",
        pair,
        ("Rui Sá", "Renée left the group.", {}),
        ("Renée Fenn", "Renée left the group.", {}),
        ("Renée Fenn", "Reacted 👍 to your message ", {}),
        ("Renée Fenn", "Renée a envoyé une pièce jointe.", {}),
        ("Rui Sá", "Rang", {"call_duration": 0}),
        ("Rui Sá", "Oops", {"is_unsent": True}),
    )
    folder = "your_facebook_activity/messages/inbox/reneefenn_1234567890123"
    result = read.zip(
        {
            f"{folder}/message_1.json": newer,
            f"{folder}/message_2.json": older,
            f"{folder}/files/sent.txt": "A document",
            "your_facebook_activity/posts/list.txt": "A post",
            "ads/no-data.txt": "You have no data in this section",
        }
    )
    assert result.said == [("Renée Fenn", "voilà"), ("Rui Sá", "second"), ("Rui Sá", "Renée left the group.")]
    assert (result.chat.kind, result.chat.id, result.chat.stable_ids) == ("direct", "1234567890123", False)
    assert (result.owners, result.times[0], result.notices) == ({"Rui Sá"}, "2024-03-14T22:05:33+02:00", "")


def test_meta_deleted_people_stay_apart(read):
    rows = [("Facebook user", "Hello", {}), ("Rui", "Hi", {})]
    files = {f"{n}/message_1.json": thread("", ["Facebook user", "Rui"], *rows, number=n) for n in (1, 2)}
    files["profile_information.json"] = {"profile_v2": {"name": {"full_name": "Rui"}}}
    result = read.folder(files)
    assert len({m.sender.platform_id for m in result.messages if m.sender.name == "Facebook user"}) == 2
    assert result.owners == {"Rui"}
    assert {message.file for message in result.messages} == {"1/message_1.json", "2/message_1.json"}


def test_meta_encrypted_chat(read):
    row = {"senderName": "Rui Sá", "text": "Até já", "timestamp": 1710446733000, "type": "text", "isUnsent": False}
    export = {"participants": ["Ada", "Rui Sá"], "threadName": "Ada_7", "messages": [row, {**row, "isUnsent": True}]}
    result = read("Ada_7.json", export)
    assert (result.said, result.owners) == ([("Rui Sá", "Até já")], {"Rui Sá"})
    assert [member.name for member in result.chat.members] == ["Ada", "Rui Sá"]


def discord(channel, *rows):
    messages = [
        {"id": str(n), "type": "Default", "timestamp": "2024-03-14T21:05:33.12+01:00", "author": author, **more}
        for n, (author, more) in enumerate(rows)
    ]
    return {"guild": {"id": "0", "name": "Direct Messages"}, "channel": channel, "messages": messages}


def test_discord_direct_chat_in_parts(read):
    ada, rui = {"id": "77", "name": "ada_f", "nickname": "Ada"}, {"id": "78", "name": "rui"}
    channel = {"id": "900", "type": "DirectTextChat", "name": "Ada"}
    first = discord(
        channel,
        (rui, {"content": "Hello <@77>", "mentions": [ada], "type": "Reply"}),
        (rui, {"content": "Started a call", "type": "Call"}),
        (rui, {"content": "", "forwardedMessage": {"content": "Not mine"}}),
        ({"id": "1", "name": "Clyde", "isBot": True}, {"content": "Beep"}),
    )
    result = read.folder({"Ada.json": first, "Ada [part 2].json": discord(channel, (ada, {"content": "Hi"}))})
    assert sorted(result.said) == [("Ada", "Hi"), ("rui", "Hello @Ada")]
    assert (result.chat.kind, result.chat.id, result.chat.stable_ids) == ("direct", "900", True)
    assert ([member.platform_id for member in result.chat.members], result.owners) == (["77"], {"rui"})
    assert result.times[0] == "2024-03-14T21:05:33+01:00"


def test_discord_deleted_users_stay_apart(read):
    row = ({"id": "456", "name": "Deleted User"}, {"content": "Hi"})
    files = {f"{id}.json": discord({"id": id, "type": "DirectTextChat", "name": "Deleted User"}, row) for id in "12"}
    result = read.folder(files)
    assert (len({message.sender.platform_id for message in result.messages}), result.owners) == (2, set())


def test_slack_workspace(read):
    def row(user, text, **more):
        return {"type": "message", "user": user, "ts": "1710446733.000200", "text": text, **more}

    users = [
        {"id": "U1", "name": "ada", "real_name": "Ada Fenn", "is_owner": True},
        {"id": "U2", "name": "rui", "profile": {"display_name": ""}},
        {"id": "U3", "name": "deploy", "is_bot": True},
    ]
    day = [
        row("U1", "<@U2> soup &amp;lt; <https://example.com|bread> in <#C1|lunch> <!here>"),
        row("U1", "joined", subtype="channel_join"),
        row("U3", "Deployed"),
        row("USLACKBOT", "Reminder"),
        row("U9", "A guest", subtype="thread_broadcast"),
    ]
    result = read.zip(
        {
            "users.json": users,
            "channels.json": [{"id": "C1", "name": "lunch", "members": ["U1", "U2"]}],
            "dms.json": [{"id": "D1", "members": ["U1", "U2"]}],
            "D1/2024-03-14.json": [row("U2", "Psst")],
            "lunch/2024-03-14.json": day,
            "lunch/2024-03-15.json": [row("U9", "Again", user_profile={"real_name": "Noor Aziz"})],
        }
    )
    assert result.said == [
        ("rui", "Psst"),
        ("Ada Fenn", "@rui soup &lt; bread in #lunch @here"),
        ("Noor Aziz", "A guest"),
        ("Noor Aziz", "Again"),
    ]
    assert [(chat.id, chat.kind, len(chat.members)) for chat in result.chats] == [
        ("D1", "direct", 2),
        ("C1", "group", 0),
    ]
    assert (result.messages[0].id, result.owners, result.notices) == ("1710446733.000200", set(), "")
