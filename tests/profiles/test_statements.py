"""One memory at a time, with its people and the reader's findings given.

[Name] marks a name, {he=Name} a pronoun or a role (? for nobody known), and <words/kind> a phrase of the reader's.
"""

import re

import pytest

from iremember_cli import lang
from iremember_cli.profiles.statements.endings import endings_in
from iremember_cli.profiles.statements.facts import facts_in
from iremember_cli.profiles.statements.promises import promise_in
from iremember_cli.profiles.statements.remark import Mention, Phrase, Remark
from iremember_cli.profiles.statements.traits import traits_in
from iremember_cli.reader import wordlists


def remark(marked, *, speaker="me", listener=None, understood=(), **tags):
    text, mentions, phrases = "", [], []
    for plain, name, words, person, said, kind in re.findall(r"([^[{<]+)|\[(.+?)]|{(.+?)=(.+?)}|<(.+?)/(.+?)>", marked):
        start, text = len(text), text + (plain or name or words or said)
        if said:
            phrases.append(Phrase(start, len(text), kind, 0.9))
        elif not plain:
            how = "name" if name else "role" if " " in words else "pronoun"
            mentions.append(Mention(start, len(text), name or person.strip("?") or None, how))
    return Remark(text, speaker, listener, mentions, listener is None, phrases, tags, understood)


def firm_traits(said):
    return [(it.person_id, it.written) for it in traits_in(said) if it.firm and not it.ended]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("[Ana] is so <stubborn/trait>.", "stubborn"),
        ("Thrifty as ever, [Ana] brought sandwiches.", "thrifty"),
        ("[Bo] asked [Ana], who is very <patient/trait>.", "patient"),
        ("I forget how <persnickety/trait> [Ana] is.", "persnickety"),
        ("{La sœur=Ana} de [Bo] est très <timide/trait>.", "timide"),
        ("Qué <terca/trait> es [Ana].", "terca"),
        ("Das ging schief, weil [Ana] so <stur/trait> ist.", "stur"),
        ("كانت {آنا=Ana} <صبورة/trait> معي", "صبورة"),
    ],
)
def test_a_trait_is_found_as_written(text, word):
    assert firm_traits(remark(text)) == [("Ana", word)]


@pytest.mark.parametrize(
    "text",
    [
        "[Ana] is not <generous/trait>.",
        "[Ana] n'est pas très <patiente/trait>.",
        "[Ana] no es <tacaña/trait>.",
        "[Ana] ist nicht gerade <geduldig/trait>.",
        "{آنا=Ana} ليست <عنيدة/trait>",
        "Is [Ana] <stubborn/trait>?",
        "[Ana] made a generous offer.",
        "[Ana] is always so <tired/trait>.",
        "[Ana] says {her lodger=?} is <stingy/trait>.",
        "[Ana] is always so <religious/trait>.",
        "[Ana] is always so <asthmatic/trait>.",
        "[Ana] is always so <Italian/trait>.",
        "[Ana] es muy <creyente/trait>.",
        "[Ana] est toujours aussi <dépressive/trait>.",
        "جاء [كريم] كعادته",
    ],
)
def test_no_trait(text):
    assert firm_traits(remark(text)) == []


def test_a_wished_trait_is_none():
    assert list(traits_in(remark("I wish [Ana] was more <patient/trait>.", unreal=0.9))) == []


def test_traits_in_the_second_person():
    said = remark("you're <kind/trait>, <funny/trait> and not <lazy/trait>", listener="Ana")
    assert firm_traits(said) == [("Ana", "kind"), ("Ana", "funny")]


def test_a_sentence_without_a_subject_speaks_of_the_one_before():
    assert firm_traits(remark("Es muy <generoso/trait>.", understood=["Bo"])) == [("Bo", "generoso")]
    assert firm_traits(remark("Es muy <generoso/trait>.", understood=["Al", "Bo"])) == []
    assert [it.firm for it in traits_in(remark("{He=?} is so <generous/trait>.", understood=["Bo"]))] == [False]


def test_no_listed_trait_is_a_telling_word():
    for data in lang.load("traits").values():
        listed = " ".join([data["others"], *data["traits"].values()]).split()
        assert [word for word in listed if wordlists.sensitivity(word)[0]] == []


@pytest.mark.parametrize(
    ("said", "facts"),
    [
        (remark("[Ana] lives in <New York/home> now."), [("Ana", "lives_in", "New York", False)]),
        (remark("[Ana] moved with [Bo] to <Leeds/home>."), [("Ana", "lives_in", "Leeds", False)]),
        (remark("[Ana] no longer lives in <Leeds/home>.", unreal=0.9), [("Ana", "lives_in", "Leeds", True)]),
        (remark("[Ana] works as a <florist/job>."), [("Ana", "works_as", "florist", False)]),
        (remark("[Ana] travaille chez <Norvia/work> depuis 2009."), [("Ana", "works_at", "Norvia", False)]),
        (remark("[Ana] lives in New York now."), [("Ana", "lives_in", "New York", False)]),
        (remark("i live in lisbon now"), [("me", "lives_in", "lisbon", False)]),
        (remark("[Ana] works as a florist."), [("Ana", "works_as", "florist", False)]),
        (remark("[Ana] works at the library."), [("Ana", "works_at", "the library", False)]),
        (remark("[Ana] habite maintenant à Aix-en-Provence."), [("Ana", "lives_in", "Aix-en-Provence", False)]),
        (remark("[Ana] ist nach Bremen gezogen."), [("Ana", "lives_in", "Bremen", False)]),
        (remark("انتقلت {آنا=Ana} إلى وهران"), [("Ana", "lives_in", "وهران", False)]),
        (remark("[Ana] lives in hope."), []),
        (remark("[Ana] moved to Friday."), []),
        (remark("[Ana] arbeitet in der Küche."), []),
        (remark("[Ana] says that the meeting moved to Leeds."), []),
        (remark("Vivo en <Bilbao/home>."), [("me", "lives_in", "Bilbao", False)]),
        (remark("انتقلت {آنا=Ana} إلى <وهران/home>"), [("Ana", "lives_in", "وهران", False)]),
        (remark("I don't suppose [Ana] lives in <Leeds/home>.", unreal=0.9), []),
        (remark("[Ana] ist 2009 nach <Bremen/home> gezogen."), []),
        (remark("[Ana] moves to <Leeds/home> in June.", plan=0.9), []),
        (remark("Does [Ana] live in <Leeds/home>?"), []),
        (remark("[Ana] works at the <Central Mosque/work>."), []),
        (remark("[Ana] says {her lodger=?} works at <Norvia/work>."), []),
    ],
)
def test_facts(said, facts):
    assert [(it.person_id, it.topic, it.written, it.ended) for it in facts_in(said, 2026)] == facts


@pytest.mark.parametrize(
    ("said", "ties"),
    [
        (remark("[Ana] and I broke up.", event=0.9), [("Ana", "me", True)]),
        (remark("J'ai rompu avec [Ana]."), [("Ana", "me", True)]),
        (remark("[Ana] broke up with [Bo]."), [("Ana", "Bo", False)]),
        (remark("Hemos roto, [Ana] y yo.", event=0.9), [("Ana", "me", True)]),
        (remark("Still sore from the breakup with [Ana]."), [("Ana", "me", False)]),
        (remark("[Ana]'s parents got divorced.", event=0.9), []),
        (remark("[Ana] told me {she=Ana} got divorced.", event=0.9), []),
        (remark("At six we broke up, and [Ana] walked me home."), []),
        (remark("[Ana] and I nearly broke up.", event=0.9, unreal=0.9), []),
    ],
)
def test_only_the_writers_own_break_up_makes_an_ex(said, ties):
    assert [(it.person_id, it.of_person_id, it.firm) for it in endings_in(said, 2026)] == ties


@pytest.mark.parametrize(
    ("said", "parties"),
    [
        (remark("I'll send the keys, promise", speaker="Ana", listener="me"), ("Ana", "me")),
        (remark("ich hole [Bo] ab, versprochen", speaker="Ana", listener="me"), ("Ana", "me")),
        (remark("[Bo] promised to send the keys", speaker="Ana", listener="me"), ("Bo", "Ana")),
        (remark("[Ana] promised me the keys."), ("Ana", "me")),
        (remark("[Ana] will bring the keys."), ("Ana", "me")),
        (remark("[Ana] a promis à [Bo] de passer."), ("Ana", "Bo")),
        (remark("I promised [Ana] the keys."), ("me", "Ana")),
        (remark("Le prometí a [Ana] las llaves."), ("me", "Ana")),
        (remark("وعدني [سامي] بالمفاتيح"), ("سامي", "me")),
        (remark("{He=?} promised to send the keys."), None),
        (remark("I'll go for a run."), None),
        (remark("here are the keys, as promised", listener="Ana"), None),
        (remark("you promised you'd send the keys", listener="Ana"), None),
        (remark("will you send the keys?", listener="Ana"), None),
    ],
)
def test_who_promises_whom(said, parties):
    promise = promise_in(said, None)
    assert (promise and promise[:2]) == parties
