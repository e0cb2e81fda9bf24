"""`irem brief`, `recap` and `today` on the demo's year."""

import stat
from datetime import date

import pytest
from icalendar import Calendar

from iremember_cli import demo
from iremember_cli.api import Store

TODAY = ("--today", demo.TODAY)


@pytest.fixture(scope="module")
def year(new_irem):
    irem = new_irem()
    irem("ingest", demo.FOLDER, "--me", demo.OWNER)
    return irem


def reminded(irem, *options):
    return {(it["kind"], it["person"]["name"].split()[0]): it for it in irem.json("today", *TODAY, *options)["items"]}


def test_today_has_birthdays_from_text_and_cards_an_event_a_promise_and_a_silence(year):
    wanted = {("birthday", "Hannah"), ("birthday", "Youssef"), ("event", "Youssef"), ("promise", "Karim")}
    assert wanted | {("silence", "Chloé")} <= reminded(year).keys()


def test_a_brief_fits_a_screen_and_a_recap_needs_a_period_that_it_knows(year):
    lines = year("brief", "Karim", *TODAY, COLUMNS="100").stdout.splitlines()
    assert len(lines) <= 30 and max(map(len, lines)) <= 100
    assert any("engaged" in line for line in lines)
    recap = year.json("recap", "septembre", *TODAY)
    assert (recap["language"], recap["period"]) == ("fr", {"from": "2025-09-01", "to": "2025-09-30"})
    assert "déménagement" in str(recap["citations"])
    assert "names no period" in year("recap", "bananas", status=2).stderr


def test_dismissals_survive_a_rebuild_and_go_with_a_forgotten_person(year, irem):
    irem.copy_store_of(year)
    card, promise = (reminded(irem)[key]["id"] for key in (("birthday", "Youssef"), ("promise", "Karim")))
    irem("today", *TODAY, "--dismiss", card, "--dismiss", promise)
    irem("check", "--repair")
    assert {("birthday", "Youssef"), ("promise", "Karim")}.isdisjoint(reminded(irem))
    assert ("promise", "Karim") in reminded(irem, "--undismiss", promise)
    assert "no reminder x1" in irem("today", "--dismiss", "x1", status=9).stderr
    irem("forget", "Youssef", "--yes")
    with irem.database().reading() as db:
        assert not db.execute("SELECT 1 FROM dismissals UNION ALL SELECT 1 FROM card_birthdays").fetchall()


def test_the_muted_reach_no_reminder_recap_calendar_or_agent(year, irem):
    irem.copy_store_of(year)
    irem("people", "mute", "Youssef")
    irem("today", *TODAY, "--ics", "dates.ics")
    store = Store(irem.database())
    shown = [irem("today", *TODAY, "--json").stdout, irem("recap", "2025", *TODAY, "--json").stdout]
    shown += [(irem.folder / "dates.ics").read_text(encoding="utf-8"), str(store.today(today=demo.TODAY).to_json())]
    shown += [str(store.recap("2025", today=demo.TODAY).to_json())]
    assert all("Karim" in text and "Youssef" not in text and "يوسف" not in text for text in shown)
    assert not store.brief("Youssef").citations and store.brief("Karim").citations


def test_the_calendar_is_private_holds_text_as_text_and_keeps_its_ids(year):
    def events():
        assert "not encrypted" in year("today", *TODAY, "--ics", "dates.ics").stderr
        return Calendar.from_ical((year.folder / "dates.ics").read_bytes()).walk("VEVENT")

    first = {event["dtstart"].dt: event for event in events()}
    assert stat.S_IMODE((year.folder / "dates.ics").stat().st_mode) == 0o600
    assert first[date(2025, 12, 12)]["rrule"]["freq"] == ["YEARLY"]
    assert first[date(2025, 12, 5)]["summary"].endswith("by 5 December, promise")
    assert {event["uid"] for event in events()} >= {event["uid"] for event in first.values()}
    year.write("other.ics", "BEGIN:VCALENDAR\nPRODID:another\n")
    assert "holds something else" in year("today", "--ics", "other.ics", status=2).stderr
