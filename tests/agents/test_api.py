import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime

import pytest

from iremember_cli import open_store
from iremember_cli.errors import NotFoundError, PassphraseError, UsageError

TODAY = date(2024, 6, 1)
QUESTIONS = (
    "what medication do I take?",
    "what did they argue about?",
    "where did I have lunch?",
    "what flavour is the cake?",
    "who is my ex?",
    "who is Ottilie?",
    "tell me about Ottilie",
    "when did I last hear from Ottilie?",
    "is it better with Ottilie?",
    "is it better with Bastian?",
    "who am I drifting away from?",
    "who do I talk to most?",
    "who have I not spoken to in a while?",
    "what did I promise?",
)


@pytest.fixture(autouse=True)
def _environment(life, monkeypatch):
    for name in ("IREM_HOME", "IREM_PROFILE", "IREM_PASSPHRASE"):
        monkeypatch.setenv(name, life.env[name])


def everything_shown(store):
    shown = [store.people(), store.commitments(include_closed=True)]
    shown += [store.ask(question, today=TODAY, limit=100) for question in QUESTIONS]
    for person in ("me", *(person.id for person in store.people())):
        shown += [store.profile(person), store.timeline(person)]
    with pytest.raises(NotFoundError) as error:
        store.profile("Bastxen Qq")
    return repr([*shown, error.value]).lower()


@pytest.mark.parametrize("sensitive", [False, True])
@pytest.mark.parametrize("muted", [False, True])
def test_each_flag_alone_decides_what_any_field_shows(secrets, sensitive, muted):
    shown = everything_shown(open_store(include_sensitive=sensitive, include_muted=muted))
    expected = {*secrets["sensitive"] * sensitive, *secrets["muted"] * muted}
    assert {word for words in secrets.values() for word in words if word in shown} == expected
    assert "poppy seed" in shown


def test_a_muted_person_is_unknown_even_by_name():
    assert open_store().ask("is it better?", person="Bastien").verdict == "unknown_person"
    with pytest.raises(NotFoundError):
        open_store().timeline("Bastien")
    assert open_store(include_muted=True).timeline("Bastien").buckets


def test_muting_takes_effect_on_an_open_store(life):
    store = open_store()
    life("people", "unmute", "Bastien")
    try:
        assert "Bastien" in [person.name for person in store.people()]
    finally:
        life("people", "mute", "Bastien")
    assert "Bastien" not in [person.name for person in store.people()]


def test_answers_match_the_command(life):
    question = "is it better with my sister?"
    answer = open_store(include_sensitive=True, include_muted=True).ask(question, today=TODAY)
    assert answer.person.name == "Ottilie"
    assert answer.to_json() == life.json("ask", question, "--today", TODAY)


def test_notes_need_permission_and_pass_the_gate():
    note = "The spare key is under the blue flowerpot. My sister has been diagnosed with cancer."
    with pytest.raises(UsageError, match="allow_write"):
        open_store().remember(note)
    store = open_store(allow_write=True, include_sensitive=True)
    assert store.remember(note, at=datetime(2024, 5, 25, 9)).withheld == 1
    cited = [memory.text for memory in store.ask("where is the spare key?", limit=100).citations]
    assert "flowerpot" in cited[0]
    assert "cancer" not in "".join(cited)


def test_threads_share_a_store_that_holds_nothing_open(life):
    store = open_store()
    with ThreadPoolExecutor(3) as pool:
        answers = list(pool.map(store.ask, ["what flavour is the cake?"] * 3))
    assert len({answer.citations[0].id for answer in answers}) == 1
    store.people()
    assert [path.name for path in life.home.iterdir()] == ["default.db"]


def test_opening_fails_with_a_reason(life):
    with pytest.raises(PassphraseError):
        open_store(passphrase="not this one")
    with pytest.raises(NotFoundError):
        open_store("nobody")
    assert life.env["IREM_PASSPHRASE"] not in repr(open_store())


def test_importing_the_package_loads_nothing_else():
    script = "import sys, iremember_cli; print([name for name in sys.modules if name.startswith('iremember_cli.')])"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
