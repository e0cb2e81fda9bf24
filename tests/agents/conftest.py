"""A store with a muted ex, Bastien, whose traces all hold a word of SECRETS, as do the owner's sensitive memories."""

import pytest

JOURNAL = """
## 2024-02-03
Ottilie, my sister, helped me move the piano. She is wonderful.
## 2024-02-10
Bastien, my ex, came with Ottilie to see the zeppelin. Bastien is Ottilie's colleague.
## 2024-03-02
Ottilie and Bastien argued about the zeppelin again.
## 2024-03-09
I take lithium for my bipolar disorder.
## 2024-04-01
I promised Bastien to return the zeppelin model by Friday.
## 2024-04-08
I had lunch with Quentin, my landlord, at the observatory.
## 2024-04-09
Ottilie, my plumber, showed me the observatory.
## 2024-05-05
Thank you for everything, Ottilie, I love you so much.
"""


@pytest.fixture(scope="package")
def secrets():
    return {"muted": ("bastien", "zeppelin"), "sensitive": ("lithium", "observatory", "quentin", "landlord", "plumber")}


@pytest.fixture(scope="package")
def life(new_irem):
    irem = new_irem()
    days = [f"2024-{month:02}-{day:02}T10:00:00" for month in range(1, 6) for day in (4, 18)]
    direct = [(at, "Bastien", "Bastien", "I hate you, you ruined my zeppelin") for at in days]
    direct += [(at.replace("T10", "T11"), "Bastien", "Wren", "You can keep the zeppelin") for at in days]
    sister = [(at, "Ottilie", "Ottilie", "Thank you so much, you are the best") for at in days]
    sister.append(("2024-05-19T09:00:00", "Ottilie", "Wren", "I promise I'll send you the photos tomorrow"))
    group = [
        ("2024-05-20T10:00:00", "Bastien's party", "Bastien", "Bring a zeppelin"),
        ("2024-05-20T10:01:00", "Bastien's party", "Wren", "Who brings the cake?"),
        ("2024-05-20T10:02:00", "Bastien's party", "Ottilie", "The cake is lemon and poppy seed"),
    ]
    files = (
        irem.write("journal.md", JOURNAL),
        irem.chat("chats.json", direct + sister),
        irem.chat("Bastien.json", group),
    )
    irem("ingest", *files, "--me", "Wren")
    first, *namesakes = (person["id"] for person in irem.json("people") if person["name"] == "Ottilie")
    for namesake in namesakes:  # two roles may have left her as two people
        irem("people", "merge", first, namesake, "--yes")
    irem("people", "mute", "Bastien")
    with irem.database().writing() as db:
        # The gate keeps no sensitive sentence that it knows to name somebody, but it can miss the name.
        assert db.execute("UPDATE memories SET own_sensitive = 1 WHERE text LIKE '%observatory%'").rowcount == 2
    return irem
