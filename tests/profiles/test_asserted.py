"""What is denied, dreamt or long past gives no current fact, in each language, through the real reader."""

import pytest

# The person's name and home, a sentence that states it, and one that only seems to give another.
CASES = [
    ("Marlow", "Hexham", "My friend Marlow lives in Hexham.", "I dreamt that Marlow moved to Lisbon."),
    ("Tabitha", "Ripon", "My friend Tabitha lives in Ripon.", "I don't believe Tabitha lives in Prague."),
    ("Gaspard", "Nevers", "Mon ami Gaspard habite à Nevers.", "Je ne pense pas que Gaspard habite à Brest."),
    ("Solène", "Vannes", "Mon amie Solène habite à Vannes.", "Solène a déménagé à Turin en 2008."),
    ("Anselmo", "Cuenca", "Mi amigo Anselmo vive en Cuenca.", "Soñé que Anselmo vivía en Bogotá."),
    ("Henrike", "Fulda", "Meine Kollegin Henrike wohnt in Fulda.", "Ich bezweifle, dass Henrike in Basel wohnt."),
    ("سليم", "طرابلس", "صديقي سليم يسكن في طرابلس.", "حلمت أن سليم انتقل إلى باريس."),
]
COUPLE = """\
## 2026-01-20

Supper with my husband.

## 2026-02-20

The vestry sat late, and at nine we broke up and I walked home to my husband.
"""


@pytest.fixture(scope="module")
def export(new_irem):
    irem = new_irem()
    entries = (
        f"## 2026-0{month}-{day:02}\n\n{case[1 + month]}\n\n" for month in (1, 2) for day, case in enumerate(CASES, 1)
    )
    irem("ingest", irem.write("journal.md", "".join(entries) + COUPLE), "--me", "Noor")
    return irem.export()


def test_everyone_keeps_their_home(export):
    names = {it["id"]: it["name"] for it in export["people"]}
    homes = {names[it["subject"]]: it["value"] for it in export["facts"] if it["value"] and it["current"]}
    assert homes == dict(case[:2] for case in CASES)


def test_a_meeting_that_breaks_up_makes_no_ex(export):
    assert [it["current"] for it in export["facts"] if it["relation"] == "husband"] == [True]
