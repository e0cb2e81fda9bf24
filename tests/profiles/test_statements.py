"""One memory at a time, with its people given: [Name] marks a name and {he=Name} a pronoun or a role."""

import re
from datetime import date

import pytest

from iremember_cli import lang
from iremember_cli.profiles.due import due_day
from iremember_cli.profiles.statements.cues import cues_in
from iremember_cli.profiles.statements.facts import facts_in
from iremember_cli.profiles.statements.outcomes import outcome_in
from iremember_cli.profiles.statements.promises import promise_in
from iremember_cli.profiles.statements.remark import Mention, Remark
from iremember_cli.profiles.statements.traits import traits_in
from iremember_cli.reader import wordlists

WEDNESDAY = date(2026, 3, 4)


def remark(marked, *, speaker="me", listener=None, about=None):
    text, mentions = "", []
    for plain, name, words, person in re.findall(r"([^[{]+)|\[(.+?)]|{(.+?)=(.+?)}", marked):
        if not plain:
            how = "name" if name else "role" if " " in words else "pronoun"
            mentions.append(Mention(len(text), len(text) + len(name or words), name or person, how))
        text += plain or name or words
    return Remark(text, speaker, listener, mentions, listener is None, about)


def firm_traits(said):
    found = list(dict.fromkeys((it.person_id, it.written) for it in traits_in(said) if it.firm and not it.ended))
    assert not found or "statement" in cues_in(said.text)
    return found


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("[Ana] is so stubborn.", "stubborn"),
        ("{She=Ana}'s incredibly generous with her time.", "generous"),
        ("Thrifty as ever, [Ana] brought sandwiches.", "thrifty"),
        ("I asked [Ana], who is very patient.", "patient"),
        ("[Ana] turned up early, cheerful as always.", "cheerful"),
        ("Lunch with {my bossy sister=Ana}.", "bossy"),
        ("[Ana] is always so persnickety.", "persnickety"),
        ("{She=Ana}'s so punctual you could set a clock.", "punctual"),
        ("[Ana] est vraiment généreuse.", "généreuse"),
        ("[Ana] a tout vérifié, rigoureuse jusqu'au bout.", "rigoureuse"),
        ("{La sœur=Ana} de [Bo] est très timide.", "timide"),
        ("[Ana] es muy tacaña.", "tacaña"),
        ("Qué terca es [Ana].", "terca"),
        ("[Ana] es muy friolera.", "friolera"),
        ("Das ging schief, weil [Ana] so stur ist.", "stur"),
        ("[Ana] ist die großzügigste Frau der Stadt.", "großzügigste"),
        ("{آنا=Ana} عنيدة جدا", "عنيدة"),
        ("كانت {آنا=Ana} صبورة معي", "صبورة"),
    ],
)
def test_a_trait_is_found_as_written(text, word):
    assert firm_traits(remark(text)) == [("Ana", word)]


@pytest.mark.parametrize(
    "text",
    [
        "[Ana] is not generous.",
        "[Ana] n'est pas très patiente.",
        "[Ana] no es tacaña.",
        "[Ana] ist nicht gerade geduldig.",
        "{آنا=Ana} ليست عنيدة",
        "Is [Ana] stubborn?",
        "I wish [Ana] was more patient.",
        "[Ana] made a generous offer.",
        "[Ana]'s generous offer came today.",
        "[Ana] told a funny story.",
        "Working with [Ana] is fun.",
        "[Ana] is kind of late.",
        "[Ana] is always so tired.",
        "[Ana] holt das Kind ab.",
        "{Ma responsable=Ana} a téléphoné.",
        "[Ana] is always so religious.",
        "[Ana] is always so asthmatic.",
        "[Ana] is always so Italian.",
        "[Ana] es muy creyente.",
        "[Ana] est toujours aussi dépressive.",
        "جاء [كريم] اليوم",
    ],
)
def test_no_trait(text):
    assert firm_traits(remark(text)) == []


def test_traits_in_a_list_and_in_the_second_person():
    said = remark("you're kind, funny and not lazy", listener="Ana")
    assert firm_traits(said) == [("Ana", "kind"), ("Ana", "funny")]


def test_a_sentence_without_a_subject_speaks_of_the_one_before():
    assert firm_traits(remark("Es muy generoso.", about="Bo")) == [("Bo", "generoso")]
    assert firm_traits(remark("Es muy generoso.")) == []
    assert [claim.firm for claim in traits_in(remark("He is so generous.", about="Bo"))] == [False]


def test_a_name_linked_to_nobody_keeps_its_trait():
    assert list(traits_in(remark("Sam, stubborn as ever, said no.", about="Bo"))) == []
    assert list(traits_in(remark("[Bo] asked Sam, stubborn as ever, to leave."))) == []


def test_no_listed_trait_is_a_telling_word():
    for data in lang.load("traits").values():
        listed = " ".join([data["others"], *data["traits"].values()]).split()
        assert [word for word in listed if wordlists.sensitivity(word)[0]] == []


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("[Ana] lives in New York now.", [("Ana", "lives_in", "New York", False)]),
        ("[Ana] has moved to Leeds with her cat.", [("Ana", "lives_in", "Leeds", False)]),
        ("[Ana] moved with her two cats to Leeds.", [("Ana", "lives_in", "Leeds", False)]),
        ("i live in lisbon now", [("me", "lives_in", "lisbon", False)]),
        ("[Ana] no longer lives in Leeds.", [("Ana", "lives_in", "Leeds", True)]),
        ("[Ana] works as a florist.", [("Ana", "works_as", "florist", False)]),
        ("[Ana] works at the library.", [("Ana", "works_at", "the library", False)]),
        ("[Ana] habite maintenant à Aix-en-Provence.", [("Ana", "lives_in", "Aix-en-Provence", False)]),
        ("[Ana] travaille chez Norvia depuis mars.", [("Ana", "works_at", "Norvia", False)]),
        ("Vivo en Bilbao.", [("me", "lives_in", "Bilbao", False)]),
        ("[Ana] ist nach Bremen gezogen.", [("Ana", "lives_in", "Bremen", False)]),
        ("انتقلت {آنا=Ana} إلى وهران", [("Ana", "lives_in", "وهران", False)]),
        ("[Ana] might move to Leeds.", []),
        ("Does [Ana] live in Leeds?", []),
        ("[Ana] lives in hope.", []),
        ("[Ana] moved to Friday.", []),
        ("[Ana] arbeitet in der Küche.", []),
        ("[Ana] works at the Central Mosque.", []),
        ("The meeting moved to Leeds.", []),
    ],
)
def test_facts(text, facts):
    assert [(it.person_id, it.topic, it.written, it.ended) for it in facts_in(remark(text))] == facts


@pytest.mark.parametrize(
    ("text", "ties"),
    [
        ("[Ana] and I broke up.", [("Ana", "me", True)]),
        ("J'ai rompu avec [Ana].", [("Ana", "me", True)]),
        ("[Ana] broke up with [Bo].", [("Ana", "Bo", False)]),
        ("Hemos roto, [Ana] y yo.", [("Ana", "me", True)]),
        ("Still sore from the breakup with [Ana].", [("Ana", "me", False)]),
        ("[Ana]'s parents got divorced.", []),
        ("[Ana] told me she got divorced.", []),
        ("At six we broke up, and [Ana] walked me home.", [("Ana", "me", False)]),
        ("[Ana] and I nearly broke up.", []),
    ],
)
def test_only_the_writers_own_break_up_makes_an_ex(text, ties):
    assert [(it.person_id, it.of_person_id, it.firm) for it in facts_in(remark(text))] == ties


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("I'll send it by Friday", "2026-03-06"),
        ("I'll send it on Wednesday", "2026-03-11"),
        ("I'll send it next Friday", "2026-03-13"),
        ("I'll send last Monday's notes tomorrow", "2026-03-05"),
        ("I'll pay you in two weeks", "2026-03-18"),
        ("I'll pay by the end of the month", "2026-03-31"),
        ("I'll pay by the 2nd", "2026-04-02"),
        ("I'll pay on the twenty-third of May", "2026-05-23"),
        ("I'll pay by 15/3", "2026-03-15"),
        ("I'll pay by 31/2", None),
        ("I may bring it", None),
        ("I'll do it one day", None),
        ("je te le rends après-demain", "2026-03-06"),
        ("je te le rends avant le 30 juin", "2026-06-30"),
        ("je m'en occupe la semaine prochaine", "2026-03-15"),
        ("te lo llevo mañana por la mañana", "2026-03-05"),
        ("te lo llevo el viernes por la mañana", "2026-03-06"),
        ("te lo devuelvo en enero", "2027-01-31"),
        ("ich bringe es am Wochenende", "2026-03-08"),
        ("du bekommst es bis Weihnachten", "2026-12-25"),
        ("سأرسله غدا", "2026-03-05"),
        ("برجعلك ياه يوم الجمعة", "2026-03-06"),
        ("سأدفع خلال أسبوعين", "2026-03-18"),
    ],
)
def test_due_days_count_from_the_day_of_writing(text, due):
    assert due_day(remark(text), WEDNESDAY) == (due and date.fromisoformat(due))


def test_a_due_day_at_the_end_of_the_calendar():
    assert due_day(remark("by Christmas next year, or in May"), date.max) in (None, date.max)


@pytest.mark.parametrize(
    ("said", "parties"),
    [
        (remark("I'll send the keys, promise", speaker="Ana", listener="me"), ("Ana", "me")),
        (remark("ich hole [Bo] ab, versprochen", speaker="Ana", listener="me"), ("Ana", "me")),
        (remark("[Bo] promised to send the keys", speaker="Ana", listener="me"), ("Bo", "Ana")),
        (remark("[Ana] promised me the keys."), ("Ana", "me")),
        (remark("[Ana] a promis à [Bo] de passer."), ("Ana", "Bo")),
        (remark("I promised [Ana] the keys."), ("me", "Ana")),
        (remark("Le prometí a [Ana] las llaves."), ("me", "Ana")),
        (remark("وعدني [سامي] بالمفاتيح"), ("سامي", "me")),
        (remark("He promised to send the keys."), None),
        (remark("I'll go for a run."), None),
        (remark("will you send the keys?", listener="Ana"), None),
        (remark("here are the keys, as promised", listener="Ana"), None),
        (remark("you promised you'd send the keys", listener="Ana"), None),
    ],
)
def test_who_promises_whom(said, parties):
    assert promise_in(said, 0.9, has_deadline=lambda: False) == parties


@pytest.mark.parametrize(
    ("text", "tone", "status"),
    [
        ("Got the keys, thanks", 0.3, "kept"),
        ("She never sent the keys", -0.5, "broken"),
        ("I never forgot the keys", 0, None),
        ("Elle n'a pas envoyé les clés", 0, "broken"),
        ("Sie hat die Schlüssel nicht zurückgebracht", 0, "broken"),
        ("No me devolvió las llaves", 0, "broken"),
        ("لم ترسل المفاتيح", 0, "broken"),
        ("Have you sent the keys?", 0, None),
        ("She sent the keys to my boss to spite me", -0.8, None),
    ],
)
def test_outcomes(text, tone, status):
    outcome = outcome_in(Remark(text), tone)
    assert (outcome and outcome.status) == status
