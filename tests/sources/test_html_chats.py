"""Telegram's, Messenger's and Instagram's HTML."""

import pytest

from iremember_cli.errors import InputError


def telegram_page(title, turns, first_id=1, day=14, service="14 March 2024"):
    """A turn with no name is joined to the one before. A text that opens with a tag is the whole content."""
    messages = "".join(
        f'<div class="message default clearfix{"" if name else " joined"}" id="message{first_id + index}">'
        f'<div class="body"><div class="pull_right date details" title="{day:02}.03.2024 21:0{index + 1}:00"></div>'
        + (f'<div class="from_name">\n{name}\n</div>' if name else "")
        + (text if text.startswith("<div") else f'<div class="text">\n{text}\n</div>')
        + "</div></div>"
        for index, (name, text) in enumerate(turns)
    )
    return (
        f'<!DOCTYPE html><html><body><div class="page_header"><div class="text bold">{title}</div></div>'
        '<div class="page_body chat_page"><div class="history">'
        f'<div class="message service"><div class="body details">{service}</div></div>'
        f"{messages}</div></div></body></html>"
    )


def messenger_page(title, turns, stamp="Mar 14, 2024 9:0{}:17 pm"):
    """Newest first. What follows a | goes in the slot for previews and reactions."""
    blocks = [
        f'<section class="_a6-g"><h2 class="_2ph_ _a6-h">{name}</h2><div class="_2ph_ _a6-p"><div><div></div>'
        f"<div>{text.partition('|')[0]}</div><div>{text.partition('|')[2]}</div></div></div>"
        f'<footer class="_a6-o"><div class="_a72d">{stamp.format(minute)}</div></footer></section>'
        for minute, (name, text) in enumerate(turns, 1)
    ]
    return f"<html><head><title>{title}</title></head><body>{''.join(reversed(blocks))}</body></html>"


def test_telegram_keeps_what_each_sender_typed(read):
    heart = '<span class="reaction"><span class="emoji">❤</span><div class="initials" title="Wren">W</div></span>'
    turns = [
        ("Ada &amp; Co", "The <b>kiln</b> is hot.<br>Come."),
        ("", f'<div class="text"><blockquote>I sold it.</blockquote>So he says.</div>{heart}'),
        ("Wren", '<div class="forwarded body"><div class="from_name">Rui</div><div class="text">I moved.</div></div>'),
        ("", "Look at that."),
        ('Wren <span class="details">via @gif</span>', "A bot's words"),
    ]
    files = {"messages.html": telegram_page("Ada &amp; Co", turns), "css/style.css": "a {}", "js/script.js": "f();"}
    result = read.folder(files)
    assert result.said == [
        ("Ada & Co", "The kiln is hot.\nCome."),
        ("Ada & Co", "> I sold it.\nSo he says."),
        ("Wren", "Look at that."),
    ]
    assert (result.owners, result.chat.kind, result.notices) == ({"Wren"}, "direct", "")
    assert [(it.sender.name, it.warmth) for it in result.messages[1].reactions] == [("Wren", 1)]


def test_a_telegram_channel_is_nobodys_words(read):
    with pytest.raises(InputError, match="channel posts"):
        read("messages.html", telegram_page("News", [("News", "We promise more.")], service="Channel «News» created"))


@pytest.mark.parametrize(
    "stamp",
    [
        "Mar 14, 2024 9:0{}:17pm",
        "14 mars 2024 à 21:0{}",
        "14.03.2024, 21:0{}",
        "14 de marzo de 2024, 9:0{} p. m.",
        "١٤ مارس ٢٠٢٤، ٩:٠{} م",
    ],
)
def test_messenger_in_any_language(read, stamp):
    turns = [
        ("Ada", "Read this|<div>I moved to Lisbon</div>"),
        ("Wren", 'Très beau|<ul class="_a6-q"><li>😍Ada (Mar 14, 2024 9:10 pm)</li></ul>'),
        ("Ada", "Ada sent an attachment."),
    ]
    result = read.folder({"inbox/ada_12345678901/message_1.html": messenger_page("Ada", turns, stamp)})
    assert result.said == [("Wren", "Très beau"), ("Ada", "Read this")]
    assert [at[:16] for at in result.times] == ["2024-03-14T21:02", "2024-03-14T21:01"]
    assert (result.owners, result.chat.id) == ({"Wren"}, "12345678901")
    assert [(it.sender.name, it.warmth) for it in result.messages[0].reactions] == [("Ada", 1)]


def test_the_only_writer_of_a_page_is_not_taken_for_the_owner(read):
    pages = {
        f"inbox/{title}_1/message_1.html": messenger_page(title, [("Ada", "Hello.")]) for title in ("Ada", "Choir")
    }
    assert read.folder(pages).owners == set()


def test_a_page_that_is_cut_short_says_so(read):
    page = telegram_page("Ada", [("Ada", "One."), ("Ada", "Two.")])
    result = read("messages.html", page[: page.index("Two")])
    assert result.texts == ["One."] and "ends too early" in result.notices


def test_other_pages_are_refused_without_false_advice(read):
    with pytest.raises(InputError, match="not a chat from") as refusal:
        read("page.html", "<!DOCTYPE html><html><body>Hello</body></html>")
    assert "JSON" not in str(refusal.value)
