import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from iremember_cli.lang import load
from iremember_cli.lang.given_names import names_spelt
from iremember_cli.lang.spelling import plain
from iremember_cli.people.names.gender import gender_of
from iremember_cli.people.names.match import STRONG, WEAK, blocking_keys, compare


def pairs(table):
    return [(*pair.split("/"), reason) for reason, listed in table.items() for pair in listed.split()]


STRONG_PAIRS = {
    "same": "Éloïse/ELOISE أحمد/احمد مُحَمَّد/محمد Kariiim/Karim 7amza/Hamza 3ali/Ali 5aled/Khaled Sou3ad/Souad",
    "spelling": "Youssef/Yusuf Mohamed/Mouhammad Djamel/Gamal Karym/Karim Müller/Mueller Chaaban/Shaban Masri/El-Masri",
    "script": "Youssef/يوسف Mansouri/منصوري Masri/المصري Dupont/دوبونت Olga/Ольга Sokolov/Соколов Priya/प्रिया",
    "nickname": "Liz/Elizabeth Paco/Francisco Sepp/Josef Dédé/André Hamoudi/Mohamed Саша/Aleksandr Salimou/Salim",
    "short_form": "yoss/Youssef yoss/يوسف Delph/Delphine Priyan/Priyanka",
    "typo": "Kairm/Karim Guillame/Guillaume",
}
WEAK_PAIRS = {
    "initial": "M./Mansouri K/كريم",
    "nickname": "Harry/Henry Liz/Beth Coco/Corinne",
    "spelling": "Marc/Mark Selem/Salim",
    "short_form": "Penn/Pennington",
    "typo": "Hartley/Harley",
}
APART = """
    Samir/Samira Karim/Karima سمير/سميرة Samir/سميرة Amine/Amina Daniel/Danielle Mario/Maria Paul/Pauline Louis/Louise
    Jean/Jeanne Ludomir/Ludomira Amit/अमिता Иванов/Иванова Ivanov/Иванова Julia/Julie Marina/Karina Hassan/Hussein
    Hassan/حسين Salem/Salim Omar/عمرو Ahmed/Mohamed Marc/Marcel Ali/Alice Batten/Penn Robert/Albert K./Mansouri
    user123/user124 Sara2/Sara3 Jean-Marc/Jean-Marie
"""


@pytest.mark.parametrize(("a", "b", "reason"), pairs(STRONG_PAIRS))
def test_strong_matches_are_found_through_their_blocks(a, b, reason):
    match = compare(a, b)
    assert (match.score >= STRONG, match.reason) == (True, reason)
    assert blocking_keys(a) & blocking_keys(b)


@pytest.mark.parametrize(("a", "b", "reason"), pairs(WEAK_PAIRS))
def test_doubtful_matches_are_for_review_only(a, b, reason):
    match = compare(a, b)
    assert (WEAK <= match.score < STRONG, match.reason) == (True, reason)


@pytest.mark.parametrize("pair", APART.split())
def test_names_that_only_look_alike_are_no_evidence(pair):
    assert compare(*pair.split("/")).score < WEAK


@pytest.mark.parametrize(
    ("gender", "names"),
    [
        ("f", "Samira سميرة Liz Hélène Karyma Marie-Pierre Ольга Claudinette"),
        ("m", "Samir Hamza حمزة Paco Mustapha Nikita Jean-Marie Chamseddine"),
        (None, "Camille Sam Alex Nour Andrea Dominique Zorblat K."),
    ],
)
def test_gender_is_given_only_when_clear(gender, names):
    assert {name: gender_of(name) for name in names.split()} == dict.fromkeys(names.split(), gender)


def test_every_nickname_belongs_to_a_listed_name():
    assert [name for data in load("names").values() for name in data["nicknames"] if not names_spelt(plain(name))] == []


WORDS = st.text(max_size=12) | st.text("aehikmnorsuy37-.éسميرةالкирमि", max_size=9)


@given(WORDS, WORDS)
def test_any_two_words_get_one_score_in_either_order(a, b):
    assert compare(a, b) == compare(b, a)
    assert 0 <= compare(a, b).score <= 1
    assert all(isinstance(key, str) for key in blocking_keys(a))


def test_a_word_too_long_for_a_name_matches_nothing():
    assert blocking_keys("chaj" * 5000) == set()
    assert compare("chaj" * 5000, "شج" * 5000).score == 0


def test_the_matcher_loads_no_numpy():
    code = "import sys; from iremember_cli.people.names.match import *; compare('Riad', 'رياد'); print(*sys.modules)"
    assert "numpy" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()
