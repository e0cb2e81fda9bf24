"""E-mail: only what people wrote to each other."""

import base64
from email.message import EmailMessage

import pytest

ADA, WREN = "Ada Fenn <ada@example.org>", "Wren Oak <wren@example.org>"


def mail(body, sender=ADA, to=WREN, **headers):
    fields = {"From": sender, "To": to, "Date": "Thu, 14 Mar 2024 21:05:00 +0100", "Subject": "Kiln"}
    fields |= {name.replace("_", "-"): value for name, value in headers.items()}
    return "".join(f"{name}: {value}\n" for name, value in fields.items()) + f"\n{body}\n"


def mbox(*mails):
    return "".join(f"From {n}@xxx Thu Mar 14 21:05:00 +0000 2024\n{it}\n" for n, it in enumerate(mails))


@pytest.mark.parametrize(
    "rest",
    [
        "\n\nOn Thu, 14 Mar 2024 at 20:00, Wren Oak <\nwren@example.org> wrote:\n\n> I moved.\n>\n> Wren",
        "\n\nOn 14 Mar 2024, at 20:00, Wren wrote:\n\nI moved.",
        "\n\nLe 14/03/2024 à 20:00, Wren Oak a écrit :\n> J'ai déménagé.",
        "\n\nEl jue, 14 mar 2024 a las 20:00, Wren (<wren@example.org>)\nescribió:\n\n> Me mudé.",
        "\n\nAm 14.03.2024 um 20:00 schrieb Wren Oak:\n> Ich bin umgezogen.",
        "\n\nفي الخميس، 14 مارس 2024، كتب Wren <wren@example.org>:\n\n> انتقلت.",
        "\n\nVon: Wren Oak\nGesendet: Donnerstag, 14. März 2024 20:00\nAn: Ada\nBetreff: Ofen\n\nIch bin umgezogen.",
        "\n\n-----Message d'origine-----\nJ'ai déménagé.",
        "\n\n---------- Forwarded message ---------\nFrom: Rui\n\nI moved.",
        "\n-- \nPotter at large",
        "\n\nAda Fenn\nHead of Glazes | Fenn Ceramics\n+44 7700 900123",
        "\n\nEnvoyé de mon iPhone",
        "\n\nThis email and its attachments are confidential.\nDelete it if it is not for you.",
    ],
)
def test_quoted_replies_and_signatures_are_left_out(read, rest):
    assert read("a.eml", mail("The kiln is hot." + rest)).texts == ["The kiln is hot."]


def test_all_of_the_senders_own_words_stay(read):
    body = (
        "Hi,\n\nOn 14/03/2024 20:00, Wren wrote:\n> Is it hot?\n"
        "Yes, and it will stay hot until the last of the bowls has\n"
        "cooled down.\n> And the glaze?\nHere is the plan for 2024:\nBlue.\n\n"
        "From what I hear it cracks.\n\nAda\n\nPS: bring clay."
    )
    assert read("Inbox", mbox(mail(body))).texts[0].split("\n") == [
        "Hi,",
        "Yes, and it will stay hot until the last of the bowls has cooled down.",
        "Here is the plan for 2024:",
        "Blue.",
        "From what I hear it cracks.",
        "PS: bring clay.",
    ]


def test_a_takeout_keeps_only_personal_mail_and_shows_its_owner(read):
    personal = mail("The kiln is hot.", Message_ID="<1@x>")
    result = read(
        "All mail.mbox",
        mbox(
            personal,
            personal,
            mail("On my way.", WREN, "ada@example.org", X_Gmail_Labels="Ouvert,Envoyés"),
            mail("Both of you.", '"Sá, Rui" <RUI@example.org>', Cc=ADA),
            mail("It is a kiln.", WREN, "info@clay.example", X_Gmail_Labels="Sent"),
            mail("So it is.", "Clay Shop <info@clay.example>"),
            mail("Sale!", "Shop <hello@shop.example>", List_Unsubscribe="<mailto:x@shop.example>"),
            mail("Total: 12.00", "Shop <hello@shop.example>", Subject="Your order 55 has shipped"),
            mail("Your code", "Bank <no-reply@bank.example>"),
            mail("News\n\nClick to unsubscribe", "Club <club@club.example>"),
            mail("I am away.", Auto_Submitted="auto-replied"),
            mail("Never sent.", WREN, ADA, X_Gmail_Labels="Drafts"),
            mail("Deleted.", X_Mozilla_Status="0009"),
        ),
    )
    assert [(it.sender.name, it.chat.kind, it.text) for it in result.messages] == [
        ("Ada Fenn", "direct", "The kiln is hot."),
        ("Wren Oak", "direct", "On my way."),
        ("Rui Sá", "group", "Both of you."),
        ("Wren Oak", "direct", "It is a kiln."),
        ("Clay Shop", "direct", "So it is."),
    ]
    assert result.messages[0].chat == result.messages[1].chat
    assert (result.owners, result.messages[2].sender.email) == ({"Wren Oak"}, "rui@example.org")
    assert result.times[0] == "2024-03-14T21:05:00+01:00" and "(7)" in result.notices


def test_mime_is_decoded_and_attachments_and_twins_are_not_read(read):
    def composed(plain, html):
        message = EmailMessage()
        message["From"], message["To"], message["Date"] = "Zoé <zoe@example.org>", WREN, "14 Mar 2024 21:05 +0100"
        message["Message-ID"] = f"<{len(plain)}@x>"
        message.set_content(plain, charset="iso-8859-15", cte="quoted-printable")
        message.add_alternative(html, subtype="html", cte="base64")
        message.add_attachment(b"\0" * 3000, maintype="image", subtype="png", filename="a.png")
        message.add_attachment("Somebody's essay.", filename="essay.txt")
        return message.as_string()

    html = '<p>Déjà&nbsp;prêt.</p><div class="gmail_quote">Wren:<blockquote>I moved.</blockquote></div>'
    result = read.folder(
        {"Inbox": mbox(composed("Ça coûte 5 €.", "<p>Twin</p>"), composed("", html)), "Inbox.msf": "// x"}
    )
    assert result.said == [("Zoé", "Ça coûte 5 €."), ("Zoé", "Déjà\xa0prêt.")] and not result.notices


def test_a_bad_mail_is_skipped_and_located(read):
    garbled = mail(base64.b64encode(b"Caf\xe9").decode(), Content_Transfer_Encoding="base64")
    result = read("Sent", mbox(mail("Hello.", WREN, ADA), garbled, mail("Who?", sender="nobody")).replace("\n", "\r\n"))
    assert result.texts == ["Hello."]
    assert [place for place, _ in result.skipped] == ["mail 2", "mail 3"]


def test_the_owners_addresses_are_one_sender(read):
    sent = mbox(mail("From home.", WREN, ADA), mail("From work.", "W. Oak <oak@work.example>", ADA, Cc=WREN))
    result = read("Sent", sent)
    assert len({message.sender for message in result.messages}) == 1
    assert {chat.kind for chat in result.chats} == {"direct"}
