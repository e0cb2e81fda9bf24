import pytest

from iremember_cli.errors import InputError

LRM = "\u200e"
ENCRYPTED = "Messages and calls are end-to-end encrypted. Only people in this chat can read them."


def android(*lines):
    return "".join(f"14/03/2024, 21:{minute:02} - {line}\n" for minute, line in enumerate(lines))


def ios(*lines):
    return "".join(f"[14/03/2024, 21:{minute:02}:33] {line}\r\n" for minute, line in enumerate(lines))


@pytest.mark.parametrize(
    "header",
    [
        "3/14/24, 9:05\u202fPM - ",
        "3/14/24, 21:05 - ",
        "14/03/2024, 9:05 pm - ",
        "14/03/2024 à 21:05 - ",
        "14/03/2024 21:05 - ",
        "14.03.24, 21:05 - ",
        "14.03.24, 9:05 nachm. - ",
        "14.03.24, 9:05 abends - ",
        "14/3/2024, 9:05\xa0p.\u202fm. - ",
        "14/03/2024 9:05 da noite - ",
        "١٤\u200f/٣\u200f/٢٠٢٤، ٩:٠٥ م - ",
        "\u200f۱۴\u200f/۳\u200f/۲۰۲۴، ۹:۰۵\u202fم - \u200f",
        "2024-03-14, 9:05 p.m. - ",
        "2024/03/14, 21:05 - ",
        "14/03/24 21.05 - ",
        "[14/03/2024, 21:05:00] ",
        "[14/03/2024 21:05:00] ",
        "[14.03.24, 9:05:00\u2009PM] ",
        "\u200f[\u200f١٤\u200f/٣\u200f/٢٠٢٤، ٩:٠٥:٠٠ م] ",
        "[2024-03-14, 9:05:00 PM] ",
        "3/14/24, 9:05:00 PM: ",
    ],
)
def test_every_locales_stamp(read, header):
    result = read("chat.txt", f"{header}Ada Fenn: The soup is ready: come.\n{header}Rui Sá: Coming.\n")
    assert result.said == [("Ada Fenn", "The soup is ready: come."), ("Rui Sá", "Coming.")]
    assert result.times == ["2024-03-14T21:05:00"] * 2
    assert (result.chat.app, result.chat.id, result.notices) == ("whatsapp", None, "")


@pytest.mark.parametrize(
    "body",
    [
        "<Media omitted>",
        "<Médias omis>",
        "<Medien ausgeschlossen>",
        "<Multimedia omitido>",
        "<Mídia oculta>",
        "<تم استبعاد الوسائط>",
        "<Media weggelaten>",
        "This message was deleted",
        "Ce message a été supprimé.",
        "Se eliminó este mensaje.",
        "تم حذف هذه الرسالة",
        "IMG-20240314-WA0001.jpg (fichier joint)",
        "Plan.pdf (file attached)\nPlan.pdf",
        "null",
        "",
        "location: https://maps.google.com/?q=1.5,2.5",
        "live location shared",
        "POLL:\nSoup?\nOPTION: yes (2 votes)\nOPTION: no (0 votes)",
        "Verpasster Sprachanruf",
        "Video call, 5 min",
    ],
)
def test_placeholders_are_nobodys_words(read, body):
    assert read("chat.txt", android(f"Ada: {body}", "Rui: Hello.")).said == [("Rui", "Hello.")]


def test_what_people_typed_is_kept(read):
    typed = ["Rui left", "I added salt", "Video call, 5 pm?", "This message was deleted by mistake", "<sigh>", "👍"]
    assert read("chat.txt", android(ENCRYPTED, *(f"Ada: {text}" for text in typed))).texts == typed


def test_captions_and_edits_keep_their_text(read):
    lines = ["Ada: IMG-20240314-WA0001.jpg (file attached)\nOur pot", "Rui: Nice <Ce message a été modifié>"]
    assert read("a.txt", android(*lines)).texts == ["Our pot", "Nice"]
    lines = [
        f"Ada: Our pot {LRM}<attached: 00000012-PHOTO-2024-03-14-21-06-02.jpg>",
        f"Ada: The lid {LRM}image omitted",
        f"Ada: Plan.pdf • {LRM}2 pages {LRM}document omitted",
        f"Ada: Plan.pdf • {LRM}2 pages {LRM}<pièce jointe : 00000013-Plan.pdf>",
        f"Rui: Nice {LRM}<This message was edited>",
    ]
    assert read("b.txt", ios(*lines)).texts == ["Our pot", "The lid", "Nice"]


def test_other_lines_continue_the_message(read):
    pasted = "[14/03/2024, 09:00:00] Noor: pasted"
    result = read("chat.txt", android(f"Ada: One\n\n15/03/2024 is a Friday\n{pasted}\u2028end", "Rui: Two"))
    assert result.texts == [f"One\n\n15/03/2024 is a Friday\n{pasted}\u2028end", "Two"]
    assert "Line 4" in result.notices
    assert [message.place for message in result.messages] == ["line 1", "line 5"]


def test_a_group_title_with_a_colon_is_no_sender(read):
    notices = ['Ada created group "Trip: Lisbon"', "Ada a remplacé le sujet « A » par « B : C »"]
    result = read("chat.txt", android(*notices, "Ada: Hello.", 'Rui "Ru" Sá: A "hello".'))
    assert result.said == [("Ada", "Hello."), ('Rui "Ru" Sá', 'A "hello".')]
    assert result.chat.kind == "group"


def test_ios_notices_numbers_and_mentions(read):
    lines = [
        f"Choir: {LRM}{ENCRYPTED}",
        f"Choir: {LRM}Some wording of next year",
        f"Ada Fenn: {LRM}Ada Fenn did something new",
        f"Ada Fenn: {LRM}Missed voice call, {LRM}Tap to call back",
        f"Ada Fenn: {LRM}Typed, though marked",
        "Ada Fenn: <Media omitted>",
        "~\u202fNoor: Thanks @\u2068~Rui\u2069!",
        "\u202a+44\xa07700\xa0900123\u202c: Hello.",
        "Meta AI: Here is a recipe.",
    ]
    result = read.zip({"_chat.txt": ios(*lines)}, "WhatsApp Chat - Choir (2).zip")
    assert result.said == [
        ("Ada Fenn", "Typed, though marked"),
        ("Noor", "Thanks @Rui!"),
        ("+44 7700 900123", "Hello."),
    ]
    assert result.messages[1].name_hints == ("Rui",)
    assert result.messages[2].sender.phone == "+447700900123"
    assert (result.chat.title, result.chat.kind, result.owners) == ("Choir", "group", set())
    assert result.messages[0].file == "WhatsApp Chat - Choir (2).zip/_chat.txt"


@pytest.mark.parametrize(
    "name", ["WhatsApp Chat with Zoé", "Discussion WhatsApp avec Zoe\u0301", "WhatsApp-Chat_mit_Zoé"]
)
def test_the_owner_is_the_one_not_in_the_file_name(read, name):
    result = read(f"{name}.txt", android("Zoé 🌻: Hello.", "Rui: Hello."))
    assert (result.chat.kind, result.chat.title, result.owners) == ("direct", "Zoé", {"Rui"})


def test_a_silent_partner_is_still_a_member(read):
    chat = read("WhatsApp Chat with Ada.txt", android(ENCRYPTED, "Rui: Hello?")).chat
    assert [(member.name, member.is_owner) for member in chat.members] == [("Ada", False), ("Rui", True)]


def test_the_owner_is_not_guessed(read):
    result = read("chat.txt", android("Ada: Hello.", "Rui: Hello."))
    assert (result.chat.kind, result.owners) == ("unknown", set())
    assert read("b.txt", android("Ada: Hello.", "Rui: Hello.", "Rui: You deleted this message")).owners == {"Rui"}


def test_attachments_are_not_read_as_exports(read):
    card = "BEGIN:VCARD\nFN:{}\nEND:VCARD\n"
    chat = android("Ada: Noor.vcf (file attached)", "Ada: list.txt (file attached)", "Rui: Thanks.")
    files = {"chat.txt": chat, "Noor.vcf": card.format("Noor"), "list.txt": "Leeks", "mine.vcf": card.format("Ada")}
    result = read.zip(files)
    assert (result.texts, [contact.name for contact in result.contacts]) == (["Thanks."], ["Ada"])


@pytest.mark.parametrize(
    ("stamps", "body", "first_day"),
    [
        (["01/02/2024, 21:05", "02/02/2024, 21:05"], "Hi", "2024-02-01"),
        (["02/01/2024, 21:05", "02/02/2024, 21:05"], "Hi", "2024-02-01"),
        (["02/10/2024, 21:05", "03/01/2024, 21:05"], "Hi", "2024-02-10"),
        (["2/1/24, 9:05 PM"] * 2, "Hi", "2024-02-01"),
        (["01/02/2024 à 21:05", "01/03/2024 à 21:05"], "Hi", "2024-02-01"),
        (["02/01/2024, 21:05"] * 2, "IMG-20240201-WA0001.jpg (file attached)\nHi", "2024-02-01"),
        (["24/02/01, 21:05", "24/02/02, 21:05", "24/02/03, 21:05"], "Hi", "2024-02-01"),
    ],
)
def test_a_guessed_order_is_reported(read, stamps, body, first_day):
    result = read("chat.txt", "".join(f"{stamp} - Ada: {body}\n" for stamp in stamps))
    assert result.days[0] == first_day
    assert "guess" in result.notices and "--date-order" in result.notices


def test_date_order_overrides_a_guess_but_not_a_proof(read):
    chat = "01/02/2024, 21:05 - Ada: One\n{}/2024, 21:05 - Rui: Two\n"
    guessed = read("a.txt", chat.format("02/02"), date_order="mdy")
    assert (guessed.days[0], guessed.notices) == ("2024-01-02", "")
    proved = read("b.txt", chat.format("13/02"), date_order="mdy")
    assert proved.days[0] == "2024-02-01"
    assert "not applied" in proved.notices


def test_an_impossible_date_costs_one_message(read):
    result = read("chat.txt", android("Ada: One") + "31/02/2024, 21:05 - Rui: Two\n" + android("Ada: Three"))
    assert result.texts == ["One", "Three"]
    assert [place for place, _ in result.skipped] == ["line 2"]


def test_only_notices_is_an_error(read):
    with pytest.raises(InputError, match=r"WhatsApp.*only notices"):
        read("chat.txt", android(ENCRYPTED, "Ada: <Media omitted>"))
