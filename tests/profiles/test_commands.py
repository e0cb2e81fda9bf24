"""Profiles, commitments and timelines through the real command."""

import shutil

import pytest

from iremember_cli.derive import derive

EARLIER = """\
## 2026-01-10

Coffee with my sister Helen. Helen is so generous. Helen lives in Leeds.

## 2026-01-20

My manager Robert liked the draft. Robert is very patient.

## 2026-02-01

Dinner with my boyfriend Victor. Helen is generous as ever.
"""
LATER = """\
## 2026-03-07

Helen returned my drill this morning, as promised.

## 2026-04-14

Helen never sent the holiday photos.

## 2026-06-02

Helen has moved to Bristol. Met my new manager Sandra today.

## 2026-07-01

Victor and I broke up.
"""
DRILL = "I'll bring your drill back on Friday, I promise"
PHOTOS = "I promise I'll send you the holiday photos by Sunday"
LADDER = "I promise I'll lend you my [red]ladder[/red] tomorrow"
TICKETS = "I promise I'll book the concert tickets for you"
CHATS = [
    ("2026-03-04T10:00", "Helen", "Helen", DRILL),
    ("2026-04-08T10:00", "Helen", "Helen", PHOTOS),
    ("2026-05-01T10:00", "Helen", "Noor", TICKETS),
    ("2026-05-11T10:00", "Helen", "Noor", LADDER),
    ("2026-05-04T09:00", "Oscar", "Oscar", "The slides for the meeting are on your desk"),
    ("2026-05-06T09:00", "Oscar", "Noor", "Is the deadline for the report still the same?"),
    ("2026-05-08T09:00", "Oscar", "Oscar", "Our manager wants the spreadsheet in the office drive"),
]


def files(irem):
    return irem.write("earlier.md", EARLIER), irem.chat("chats.json", CHATS), irem.write("later.md", LATER)


@pytest.fixture(scope="module")
def life(new_irem):
    irem = new_irem()
    irem("ingest", *files(irem), "--me", "Noor")
    return irem


@pytest.fixture
def own(life, irem):
    """A copy to change."""
    shutil.copytree(life.home, irem.home)
    return irem


def promises(irem, *args):
    return {it["text"]: it for it in irem.json("commitments", "--all", *args)}


def derived(irem):
    """What the export concludes, with memories by their text, as ids depend on the order of files."""
    export = irem.export()
    texts = {memory["id"]: memory["text"] for memory in export["memories"]}
    rows = [
        {key: texts.get(value) if key in ("memory", "closed_by", "ended_by") else value for key, value in row.items()}
        for row in (*export["commitments"], *export["facts"])
    ]
    return [row | {"learnt_at": None} for row in rows], {
        it["id"]: (it["relation"], it["traits"]) for it in export["people"]
    }


def test_a_profile_cites_every_line(life):
    profile = life.json("people", "show", "Helen")
    cited = {it["id"]: it["text"] for it in profile["citations"]}
    assert profile["relation"]["relation"] == "sibling"
    assert cited[profile["roles"][0]["memory"]] == "Coffee with my sister Helen."
    (trait,) = profile["traits"]
    assert [cited[id_] for id_ in trait["memories"]] == ["Helen is so generous.", "Helen is generous as ever."]
    assert [(it["value"], it["from"], it["to"]) for it in profile["facts"]] == [
        ("Leeds", "2026-01-10", "2026-06-02"),
        ("Bristol", "2026-06-02", None),
    ]
    assert [cited[it["memory"]] for it in profile["commitments"]] == [LADDER, TICKETS]
    assert profile["last_contact"]["at"].startswith("2026-05-11")


def test_as_of_ignores_what_came_later(life):
    profile = life.json("people", "show", "Helen", "--as-of", "2026-01-31")
    assert [(it["value"], it["current"]) for it in profile["facts"]] == [("Leeds", True)]
    assert profile["traits"] == profile["commitments"] == []
    assert max(it["at"] for it in profile["citations"]) < "2026-02"
    before_it_came_back = life.json("people", "show", "Helen", "--as-of", "2026-03-05")
    assert [(it["text"], it["overdue"]) for it in before_it_came_back["commitments"]] == [(DRILL, False)]


def test_relations_follow_the_latest_evidence(life):
    _, people = derived(life)
    assert people["victor"] == ("ex_partner", [])
    assert people["sandra"] == ("manager", [])
    assert people["robert"] == ("colleague", [])  # and patient on one day only
    assert life.json("people", "show", "Victor", "--as-of", "2026-06-30")["relation"]["relation"] == "partner"


def test_a_relation_inferred_from_wording_says_so(life):
    shown = life("people", "show", "Oscar").stdout
    assert "probably your colleague" in shown
    assert CHATS[4][3] in shown


def test_commitments_are_closed_by_a_cited_later_memory(life):
    found = promises(life, "--today", "2026-08-01")
    assert [(text, it["by"], it["due"], it["status"], it["overdue"]) for text, it in found.items()] == [
        (LADDER, "me", "2026-05-12", "open", True),
        (TICKETS, "me", None, "open", False),
        (PHOTOS, "helen", "2026-04-12", "broken", False),
        (DRILL, "helen", "2026-03-06", "kept", False),
    ]
    assert life.json("memory", "show", found[DRILL]["closed_by"])["text"].startswith("Helen returned my drill")


def test_screens_keep_text_as_text_and_fit_a_narrow_terminal(life):
    for command in (("commitments",), ("people", "show", "Helen"), ("timeline", "Helen")):
        shown = life(*command, COLUMNS="60").stdout
        assert "[red]ladder[/red]" in shown
        assert max(map(len, shown.splitlines())) <= 60


def test_a_timeline_tells_changes_and_promises_in_order(life):
    events = life.json("timeline", "Helen", "--since", "2026-03-01")["events"]
    assert [event["day"] for event in events] == sorted(event["day"] for event in events)
    told = [(event["day"], event["kind"], event["label"]) for event in events]
    assert told[0] == ("2026-03-04", "promised", "Helen to you")
    assert {("2026-06-02", "ended", "lives in Leeds"), ("2026-06-02", "began", "lives in Bristol")} <= set(told)
    assert ("2026-04-14", "broken", "the promise of 2026-04-08") in told


def test_the_users_word_outranks_the_text_and_survives_a_rebuild(own):
    ids = {text: it["memory"] for text, it in promises(own).items()}
    own("commitments", "--close", ids[LADDER])
    own("commitments", "--close", ids[TICKETS], "--as", "dismissed")
    own("commitments", "--reopen", ids[DRILL])
    with own.database().writing() as db:
        derive(db, rebuild=True)
    statuses = {text: (it["status"], it["decided_by_user"]) for text, it in promises(own).items()}
    assert statuses == {DRILL: ("open", True), LADDER: ("kept", True), PHOTOS: ("broken", False)}


def test_muted_people_are_in_no_reminder_until_asked_for(own):
    own("people", "mute", "Helen")
    assert promises(own) == {}
    assert len(promises(own, "Helen")) == 4


def test_forgetting_undoes_what_rested_on_a_memory(own):
    for text in ("returned my drill", "moved to Bristol", "generous as ever"):
        own("forget", "--matching", text, "--yes")
    profile = own.json("people", "show", "Helen")
    assert [(it["value"], it["current"]) for it in profile["facts"]] == [("Leeds", True)]
    assert profile["traits"] == []
    assert promises(own)[DRILL]["status"] == "open"


def test_a_merge_and_its_undo_carry_profiles_along(own):
    before = derived(own)
    own("people", "merge", "Oscar", "Helen", "--yes")
    merged = derived(own)
    with own.database().writing() as db:
        derive(db, rebuild=True)
    assert before != merged == derived(own)
    own("people", "undo")
    assert derived(own) == before


def test_older_text_imported_late_lands_in_the_right_place(life, irem):
    for path in reversed(files(irem)):
        irem("ingest", path, "--me", "Noor")
    assert derived(irem) == derived(life)


@pytest.mark.parametrize(
    ("args", "status", "message"),
    [
        (("commitments", "--close", "1"), 9, "not a commitment"),
        (("commitments", "--reopen", "9" * 30), 9, "not a commitment"),
        (("commitments", "--as", "kept"), 2, "--close"),
        (("commitments", "Helen", "--close", "1"), 2, "one of"),
        (("timeline", "Helen", "--since", "2026-05-01", "--until", "2026-04-01"), 2, "is after"),
        (("people", "show", "Helen", "--as-of", "March"), 2, "--as-of"),
        (("people", "show", "Zebedee"), 9, "Nobody is called"),
    ],
)
def test_mistakes_get_a_message(life, args, status, message):
    assert message in life(*args, status=status).stderr
