"""SMS Backup & Restore, imessage-exporter, and the two Signal exporters."""

import json

import pytest

from iremember_cli.errors import InputError


def sms(address, body, type=1, name="(Unknown)"):
    return f'<sms address="{address}" date="1710446733000" type="{type}" body="{body}" contact_name="{name}"/>'


def backup(*elements):
    return f"<?xml version='1.0' encoding='UTF-8'?>\n<smses>{''.join(elements)}</smses>"


def test_sms_one_person_under_two_spellings(read):
    result = read(
        "sms.xml",
        backup(
            sms("+12025550123", "Soup &#55357;&#56842;&#55357;&#0;&#10;&lt;3", name="Ada"),
            sms("(202) 555-0123", "Coming", type=2),
            sms("2025550123", "Good"),
            sms("+12025550123", "A draft", type=3),
            sms("+12025550123", "Liked “Coming”"),
            sms("+12025550123", "Fish & chips"),
            sms("MYBANK", "Your code is 1234"),
        ),
    )
    assert result.said == [("Ada", "Soup 😊\n<3"), ("me", "Coming"), ("Ada", "Good")]
    assert (result.chat.kind, result.chat.members[0].phone) == ("direct", "+12025550123")
    assert [place for place, _ in result.skipped] == ["message 6"]
    assert "short codes" in result.notices


def test_mms_group_with_large_media(read):
    def mms(box, source, text):
        parts = f'<part ct="application/smil" text="x"/><part ct="image/jpeg" data="{"QUJD" * 400_000}"/>'
        return (
            f'<mms date="1710446800000" msg_box="{box}" address="+12025550124~+12025550123~+12025550100">'
            f'<parts>{parts}<part ct="text/plain" text="{text}"/></parts>'
            f'<addrs><addr address="{source}" type="137"/></addrs></mms>'
        )

    result = read("sms.xml", backup(mms(2, "+12025550100", "On my way"), mms(1, "+12025550124", "Me too")))
    assert result.said == [("me", "On my way"), ("+12025550124", "Me too")]
    assert (result.chat.kind, result.chat.id) == ("group", "+12025550123~+12025550124")


def test_xml_entities_are_not_expanded(read):
    body = backup(sms("+12025550123", "&word;"), sms("+12025550123", "Plain"))
    result = read("sms.xml", body.replace("<smses>", '<!DOCTYPE smses [<!ENTITY word "expanded">]><smses>'))
    assert (result.texts, len(result.skipped)) == (["Plain"], 1)


def test_a_call_log_is_named(read):
    with pytest.raises(InputError, match="call log"):
        read("calls.xml", '<?xml version="1.0"?><calls><call number="1"/></calls>')


IMESSAGE = """\
Mar 14, 2024  9:05:33 PM (Read by you after 2 minutes, 4 seconds)
+12025550123
The soup is ready.

Bring bread.
Tapbacks:
Loved by Me
    Mar 14, 2024 10:06:00 PM
    Me
    Rye?

Mar 14, 2024 10:06:00 PM
Me
Rye?
This message responded to an earlier message.

Mar 14, 2024 10:07:00 PM You renamed the conversation to Soup

Mar 14, 2024 10:08:00 PM
+12025550123
/Users/rui/Library/Messages/Attachments/0a/IMG 1.HEIC
Attachment missing!

Mar 14, 2024 10:09:00 PM
Me
This message was deleted from the conversation!
Regretted

Mar 14, 2024 10:10:00 PM
Me
Mar 14, 2024 10:10:00 PM See you at ate
Edited 5 seconds later: See you at eight

"""


@pytest.mark.parametrize("copies", [1, 2])
def test_imessage(read, copies):
    result = read("+12025550123.txt", IMESSAGE * copies)
    assert result.said == [
        ("+12025550123", "The soup is ready.\n\nBring bread."),
        ("me", "Rye?"),
        ("me", "See you at eight"),
    ]
    assert (result.times[0], result.owners) == ("2024-03-14T21:05:33", {"me"})
    assert (result.chat.kind, result.chat.members[0].phone) == ("direct", "+12025550123")


SIGTOP = """\
Conversation: Ada Fenn (+447700900123)

From: Ada Fenn (+447700900123)
Type: incoming
Sent: Thu, 14 Mar 2024 21:05:33 +0100
Reaction: 👍 from You

The soup is ready.
From: the big pot

Type: keychange
Sent: unknown

From: You
Type: outgoing
Sent: unknown
Received: Thu, 14 Mar 2024 21:06:00 +0100

> From: Ada Fenn
>
> The soup is ready.

Coming.

From: You
Type: outgoing
Sent: Thu, 14 Mar 2024 21:07:00 +0100
Edited: 2 versions

| Version: 2
| Sent: Thu, 14 Mar 2024 21:08:00 +0100
|
| At eight.

| Version: 1
| Sent: Thu, 14 Mar 2024 21:07:00 +0100
|
| At ate.

From: You
Type: outgoing
Sent: Thu, 14 Mar 2024 21:09:00 +0100
Attachment: pot.jpg (image/jpeg, 12 bytes)
"""


def test_sigtop_text(read):
    result = read("export.txt", SIGTOP)
    assert result.said == [
        ("Ada Fenn", "The soup is ready.\nFrom: the big pot"),
        ("me", "Coming."),
        ("me", "At eight."),
    ]
    assert result.times[:2] == ["2024-03-14T21:05:33+01:00", "2024-03-14T21:06:00+01:00"]
    assert (result.chat.title, result.chat.kind, result.chat.members[0].phone) == (
        "Ada Fenn",
        "direct",
        "+447700900123",
    )


def test_sigtop_short(read):
    lines = [
        "Ada: [not a note] Soup",
        "You: [reply to Ada on 2024-03-14 21:05, edited] Yes",
        "Ada: [keychange message]",
    ]
    result = read("Ada (+447700900123).txt", "".join(f"2024-03-14 21:05 {line}\n" for line in lines))
    assert (result.said, result.chat.kind) == ([("Ada", "[not a note] Soup"), ("me", "Yes")], "direct")


def test_sigtop_json(read):
    row = {"conversationId": "c", "sent_at": 1710446733000}
    rows = [
        {**row, "type": "incoming", "body": "Soup", "sourceServiceId": "aaaa"},
        {**row, "type": "outgoing", "body": "Yes", "sourceServiceId": "bbbb"},
        {**row, "type": "call-history"},
    ]
    assert read("Ada (+447700900123).json", rows).said == [("Ada", "Soup"), ("me", "Yes")]


SIGNAL_EXPORT = """\
[2024-03-14 21:05:33] Ada: The soup is ready.  ![pot](./media/pot.jpg)
(- Me: 👍 -)
[2024-03-14 21:06:00] Me:

> The soup is ready.

Coming
now.
[2024-03-14 21:07:00] Ada: (( 🎉 ))
[2024-03-14 21:08:00] Ada: (This message was deleted)
"""


def test_signal_export(read):
    result = read("Ada/chat.md", SIGNAL_EXPORT)
    assert result.said == [("Ada", "The soup is ready."), ("me", "Coming\nnow.")]
    assert (result.chat.app, result.chat.title, result.chat.kind) == ("signal", "Ada", "direct")


def test_signal_export_is_read_once(read):
    row = {
        "date": "2024-03-14T21:05:33.120000",
        "sender": "Ada",
        "body": "The soup is ready.",
        "quote": "",
        "sticker": "",
    }
    data = "\n".join(map(json.dumps, [row, {**row, "call": True}]))
    assert read.folder({"Ada/chat.md": SIGNAL_EXPORT, "Ada/data.json": data}).texts == ["The soup is ready."]
