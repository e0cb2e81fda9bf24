"""The user's word on what someone is to them, and on who is not who."""

import pytest

from iremember_cli.errors import UsageError
from iremember_cli.people.given_roles import read_role


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        *(("Sister", "sister"), ("ma sœur", "sister"), ("أختي", "sister"), ("Schwester", "sister")),
        *(("vecina", "neighbour"), ("business partner", "business_partner"), ("sister-in-law", "sister_in_law")),
        *(("ex", "former partner"), ("ex_partner", "former partner"), ("former boss", "former manager")),
        *(("mum", "mother"), ("relative", "relative"), ("other", "acquaintance")),
    ],
)
def test_a_role_is_read_in_any_wording(typed, stored):
    assert read_role(typed).text == stored


@pytest.mark.parametrize("typed", ["", "teapot", "Nina's sister", "her brother"])
def test_what_is_no_role_of_the_owners_is_refused(typed):
    with pytest.raises(UsageError):
        read_role(typed)


def test_the_users_word_survives_rebuilding_restoring_and_forgetting(irem, new_irem):
    senders = ("Nina Vogel", "Harry Stone", "Henry Stone")
    rows = [(f"2026-03-0{day}T10:00", name, name, "See you at noon.") for day, name in enumerate(senders, 1)]
    journal = irem.write("journal.md", "## 2026-03-04\n\nLunch with my colleague Nina Vogel.\n")
    irem(
        "ingest",
        irem.chat("chats.json", [*rows, ("2026-03-05T10:00", senders[0], "Robin", "Yes.")]),
        journal,
        "--me",
        "Robin",
    )

    def relation(store):
        return next(person["relation"] for person in store.export()["people"] if person["name"] == "Nina Vogel")

    irem("people", "relation", "Nina", "friend")
    irem("people", "undo")
    assert relation(irem) == "colleague"
    irem("people", "relation", "Nina", "ma sœur")
    irem("people", "different", "Harry Stone", "Henry Stone")
    assert "one person now" in irem("people", "different", "Nina", "Nina Vogel", status=2).stderr
    assert irem.json("people", "review") == []
    irem("forget", "Henry Stone", "--yes")
    irem("check", "--repair")
    assert "your sister, as you said" in irem("people", "show", "Nina").stdout

    assert irem.json("ask", "how is it going with my sister?")["person"]["name"] == "Nina Vogel"

    irem("export", "--format", "json", "--output", "all.json")
    restored = new_irem()
    restored("ingest", irem.folder / "all.json")
    assert relation(restored) == "sibling"
    restored("forget", "Nina", "--yes")
    assert b"sister" not in restored.decrypted_pages()
