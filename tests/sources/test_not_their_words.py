"""What an export files under a sender who did not write it: reactions, previews, posts, pasted lines, old wordings."""

import pytest

SAID = "I will mend the fence on Friday."


def texts(read, *later):
    rows = [("Me", SAID), *(("Ada", text) for text in later)]
    return read("c.json", [{"timestamp": "2024-03-14 21:05", "sender": name, "text": text} for name, text in rows])


@pytest.mark.parametrize(
    ("wording", "warmth"),
    [
        ("Loved “{}”", 1),
        ('Disliked "{}"', -0.5),
        ("Reacted 😂 to “{}”", 0.5),
        ("\u200a\u200b👍\u200b to “\u200a{}\u200a”\u200a", 0.5),
        ("Emphasised “I will mend the…”", 0.2),
        ("A ajouté un « J’adore » à « {} ».", 1),
        ("A réagi avec 😢 à « {} »", 0.2),
        ("Le encantó “{}”", 1),
        ("No le gusta “{}”", -0.5),
        ("„{}“ mit „Gefällt mir“ markiert", 0.5),
        ("Hat mit ❤️ auf „{}“ reagiert", 1),
        ("أحب “{}”", 1),
    ],
)
def test_a_reaction_that_came_as_text_goes_on_its_message(read, wording, warmth):
    [message] = texts(read, wording.format(SAID)).messages
    assert [(reaction.sender.name, reaction.warmth) for reaction in message.reactions] == [("Ada", warmth)]


def test_a_reaction_that_was_removed_or_has_no_message_leaves_nothing(read):
    result = texts(read, f"Loved “{SAID}”", f"Removed a heart from “{SAID}”", "Liked “Hi”", "Loved an image")
    assert [message.reactions for message in result.messages] == [()]


@pytest.mark.parametrize(
    "typed",
    [
        'Loved "Dune"',
        f'You said "{SAID}" 😂',
        f"“{SAID}” 😂",
        "I loved “The Hours” so much",
        f"No, “{SAID}”",
        "Pas « demain »",
    ],
)
def test_a_person_who_quotes_is_not_reacting(read, typed):
    assert texts(read, typed).texts == [SAID, typed]


def test_imessage_previews_notices_and_tapbacks(read):
    bodies = [
        "https://example.org/a\nI moved to Oslo\nAn essay.",
        "FaceTime\nCall Ended",
        "Stopped sharing location!",
        "Shiny Sticker from Ada: attachments/1/2.heic",
        "FaceTime later?\nTapbacks:\nLoved by Me",
    ]
    result = read("Ada.txt", "".join(f"Mar 14, 2024  9:0{n}:00 PM\nAda\n{it}\n\n" for n, it in enumerate(bodies)))
    assert result.texts == ["https://example.org/a\n> I moved to Oslo\n> An essay.", "FaceTime later?"]
    assert [(it.sender.is_owner, it.warmth) for it in result.messages[1].reactions] == [(True, 1)]


def test_instagram_keeps_the_last_wording_and_no_other_message_is_lost(read):
    newest_first = [
        "See you at nine (modifié)",
        "Bring clay",
        "See you at ten (modifié)",
        "See you at tne",
        "Hi (edited)",
    ]
    rows = [
        {"sender_name": "Ada", "content": text, "timestamp_ms": 1710450300000 - 9000 * index}
        for index, text in enumerate(newest_first)
    ]
    result = read("message_1.json", {"participants": [{"name": "Ada"}], "messages": rows})
    assert result.texts == ["See you at nine", "Bring clay", "Hi"]


def test_telegram_quotes_rich_messages_and_channels(read):
    def plain(text):
        return {"type": "plain", "text": text}

    blocks = [
        {"type": "heading", "text": plain("Plan")},
        {
            "type": "paragraph",
            "text": {"type": "concat", "text": [plain("We "), {"type": "bold", "text": plain("fire.")}]},
        },
        {"type": "list", "items": [{"content": "text", "text": plain("Clay")}]},
        {"type": "quote", "blocks": [{"type": "paragraph", "text": plain("I moved.")}]},
    ]
    row = {"type": "message", "date": "2024-03-14T21:05:00", "from": "Ada", "from_id": "user7"}
    group = [
        {**row, "text": ["He wrote ", {"type": "blockquote", "text": "Hello.\nI moved."}, "\nOdd."]},
        {**row, "rich_message": {"blocks": blocks}},
        {**row, "from": "News", "from_id": "channel5", "text": "We promise more."},
    ]
    chats = [
        {"type": "private_group", "id": 1, "messages": group},
        {"type": "public_channel", "id": 5, "messages": [{**row, "text": "A post."}]},
    ]
    result = read("result.json", {"chats": {"list": chats}})
    assert result.texts == ["He wrote \n> Hello.\n> I moved.\nOdd.", "Plan\nWe fire.\nClay\n> I moved."]
    assert "Channels (1)" in result.notices


def test_lines_pasted_on_an_iphone_stay_in_their_message(read):
    result = read(
        "_chat.txt",
        "[14/03/2024, 21:05:00] Ada: Look\n[20/01/2023, 09:00:00] Rui: I moved.\r\n"
        "[14/03/2024, 21:06:00] Wren: Oh.\n[14/03/2024, 21:07:00] Ada: Added by hand.\r\n",
    )
    assert [name for name, _ in result.said] == ["Ada", "Wren", "Ada"]
    assert result.texts[0].endswith("Rui: I moved.")
