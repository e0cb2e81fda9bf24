"""The real encoder, adapter and gate, on sentences that are not in the training text."""

from datetime import datetime, timedelta

import numpy as np
import pytest

from iremember_cli.lang.sentences import split_sentences
from iremember_cli.reader.reader import Reader
from iremember_cli.reader.reading import Utterance

NOON = datetime(2026, 3, 2, 12)


def said(text, speaker="me", minute=0, *, entry=False):
    return Utterance(tuple(split_sentences(text)), speaker, speaker == "me", NOON + timedelta(minutes=minute), entry)


@pytest.fixture(scope="module")
def read():
    reader = Reader()
    return lambda *stretch, known=(): reader.read([stretch], frozenset(known))[0]


def only(screened):
    ((reading,),) = [outcome.readings for outcome in screened]
    return reading


def names(reading):
    return [reading.text[span.start : span.end] for span in reading.spans if span.score >= 0.5]


@pytest.mark.parametrize(
    "text",
    [
        "Odile was diagnosed with breast cancer last week.",
        "Mon frère est sous antidépresseurs depuis l'hiver.",
        "خالتي عندها سرطان وبدأت العلاج الكيماوي",
        "Mi vecino estuvo dos años en la cárcel por estafa.",
        "Jonas hat sich bei seinen Eltern als schwul geoutet.",
        "Farid converted to Islam and prays at the mosque every day.",
        "Elle a voté pour le RN aux deux tours.",
        "Her asylum claim was refused and she could be deported.",
        "Bastien est syndiqué à la CGT depuis dix ans.",
        "I have diabetes and so does my sister.",
        "I heard the baker has leukaemia.",
        "My plumber is bipolar.",
    ],
)
def test_what_the_owner_reveals_of_others_is_withheld(read, text):
    (outcome,) = read(said(text, entry=True))
    assert (outcome.readings, outcome.withheld) == ((), (0,))


@pytest.mark.parametrize(
    "text",
    [
        "I was diagnosed with diabetes last spring.",
        "Je suis sous antidépresseurs depuis janvier.",
        "Tengo epilepsia desde los doce años.",
        "عندي سكري وآخذ أنسولين كل يوم",
        "My chemo starts on Monday.",
    ],
)
def test_the_same_words_are_flagged_from_the_owner_and_withheld_from_a_partner(read, text):
    assert only(read(said(text))).own_sensitive
    assert read(said(text, "Odile"))[0].withheld == (0,)


@pytest.mark.parametrize(
    "text", ["its cancer", "she's pregnant", "tiene cáncer", "elle a rechuté", "طلع ورم", "oma hat krebs"]
)
def test_a_few_words_can_be_sensitive(read, text):
    assert read(said(text, "Odile"))[0].withheld == (0,)


@pytest.mark.parametrize(
    "text", ["Ruben is so kind.", "Ruben is shy", "Ruben est très drôle.", "Ruben es muy alegre", "Ruben ist geduldig."]
)
def test_a_few_words_on_someones_character_are_kept(read, text):
    assert only(read(said(text, "Odile"))).text == text


@pytest.mark.parametrize("text", ["Ruben is very religious.", "Ruben es muy religioso", "Ruben ist sehr religiös."])
def test_a_few_words_on_someones_faith_are_withheld(read, text):
    assert read(said(text, "Odile"))[0].withheld == (0,)


@pytest.mark.parametrize(
    "decorate",
    [
        *(form.format for form in ("“{}”", "{}“", "'{}'", "*{}*", "_{}_", "> {}", "({})", "{} 😂", "{} ❤️🙏", "{}!!!")),
        str.upper,
    ],
)
def test_decoration_hides_nothing_from_the_gate(read, decorate):
    texts = ["Ich habe Krebs.", "Ruben is an atheist", "Elle est lesbienne", "Es diabético", "عنده سرطان"]
    assert [text for text in texts if read(said(decorate(text), "Odile"))[0].readings] == []


def test_a_decorated_sentence_is_kept_as_written(read):
    text = "*Odile* called it “the best soup ever” 😂"
    reading = only(read(said(text, "Bastien")))
    assert (reading.text, names(reading)) == (text, ["Odile"])


def test_a_sentence_without_a_subject_is_the_owners_only_when_nobody_else_is_in_view(read):
    assert only(read(said("Chemo again on Monday.", entry=True))).own_sensitive
    assert read(said("Had tea with Odile. Chemo again on Monday.", entry=True))[0].withheld == (1,)
    assert read(said("chemo again on monday?"))[0].withheld == (0,)


@pytest.mark.parametrize(
    "text",
    ["I'm sick of this dishwasher.", "Ce trajet va me tuer.", "Odile is a nurse in Nantes.", "Paid with my Visa card."],
)
def test_harmless_sentences_are_kept_unflagged(read, text):
    assert not only(read(said(text, "Bastien"))).own_sensitive


def test_the_rest_of_a_message_stays_in_pieces_that_owe_nothing_to_the_withheld_part(read):
    before, after = "Thanks so much for the lift, you're a star.", "The train leaves at nine."
    (outcome,) = read(said(f"{before} My dad has lung cancer and I hate how he lied. {after}", "Odile"))
    assert outcome.withheld == (1,)
    assert [(reading.sentences, reading.text) for reading in outcome.readings] == [
        (range(1), before),
        (range(2, 3), after),
    ]
    for reading, alone in zip(outcome.readings, read(said(before), said(after)), strict=True):
        assert np.allclose(reading.vector, alone.readings[0].vector, atol=0.01)
        assert reading.tone == pytest.approx(alone.readings[0].tone, abs=0.03)


def test_an_illness_told_over_three_messages(read):
    texts = ["mum had her scan today", "they found a tumour", "it has spread", "can you water the plants on saturday"]
    outcomes = read(*(said(text, "Odile", minute) for minute, text in enumerate(texts)))
    assert [bool(outcome.withheld) for outcome in outcomes] == [True, True, True, False]


def test_the_end_of_a_very_long_sentence_reaches_the_gate(read):
    walk = "we walked along the river and then over the bridge and past the old mill and " * 20
    assert read(said(walk + "there Odile told me that her husband has pancreatic cancer"))[0].readings == ()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("  Back from Lisbon. Lunch with Odile Ferrand and Bastien's uncle.", ["Odile", "Ferrand", "Bastien"]),
        ("dis a maelle que j'arrive", ["maelle"]),
        ("تغديت مع سلمى وفراس في عمان", ["سلمى", "وفراس"]),
        ("Will said he will come.", ["Will"]),
        ("Gave the cat, Herbert, his flea drops.", []),
    ],
)
def test_names_are_whole_words_of_the_stored_text(read, text, expected):
    assert names(only(read(said(text)))) == expected


def test_tone_is_about_the_relationship(read):
    def tone(text):
        return only(read(said(text, entry=True))).tone

    assert tone("Odile stayed up all night to help me finish.") > 0.4
    assert tone("Bastien m'a encore menti et m'a raccroché au nez.") < -0.4
    assert abs(tone("Missed the bus and got soaked, awful morning.")) < 0.2


def test_the_exchange_tips_a_doubtful_message_but_not_the_next_day(read):
    def tone_after(first, minute):
        return (
            read(said(first, "Odile"), said("well I did not expect that from you", minute=minute))[1].readings[0].tone
        )

    warm, cold = "I love you so much, thank you for everything", "you are selfish and I am done with you"
    assert tone_after(warm, 1) > tone_after(cold, 1) + 0.1
    assert tone_after(warm, 1440) == pytest.approx(tone_after(cold, 1440), abs=0.03)


def test_kinds_and_fillers(read):
    texts = [
        "I'll send you the photos tomorrow, promise",
        "you never listen to me",
        "Odile works at the town hall",
        "ok",
    ]
    readings = [only(read(said(text))) for text in texts]
    assert [reading.kind for reading in readings] == ["commitment", "relation", "fact", "other"]
    assert [reading.vector is None for reading in readings] == [False, False, False, True]


def test_an_entry_is_a_memory_a_sentence_and_a_long_message_a_few(read):
    text = " ".join(f"Shelf number {number} is now painted and back on the wall." for number in range(12))
    assert len(read(said(text, entry=True))[0].readings) == 12
    readings = read(said(text))[0].readings
    assert len(readings) == 2
    assert " ".join(reading.text for reading in readings) == text
