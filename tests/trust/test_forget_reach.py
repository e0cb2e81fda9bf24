"""Forgetting takes every trace of a person, and no ordinary word."""

import pytest

from iremember_cli.blocklist import Blocklist
from iremember_cli.store import blocks


def cards(*rows):
    return "".join(f"BEGIN:VCARD\nVERSION:3.0\nFN:{name}\n{more}\nEND:VCARD\n" for name, more in rows)


def entries(texts, month):
    return "".join(f"## 2025-{month:02}-{day:02}\n{text}\n\n" for day, text in enumerate(texts, 1))


def held(irem, markers):
    pages = irem.decrypted_pages().lower()
    return [marker for marker in markers if marker.lower().encode() in pages]


PEOPLE = ["Gergely Oakhurst", "June Baker", "Lena Winter", "Rosa Blanco", "Pierre Marchand", "نور منصور"]
ORDINARY = [
    "We sail to the islands in June.",
    "The baker had run out of rye.",
    "Im Winter heizen wir mit Holz.",
    "Compré una camisa rosa y un vino blanco.",
    "Le mur est en pierre sèche.",
    "كان نور الشمس قويا اليوم.",
]


@pytest.fixture(scope="module")
def forgotten(new_irem):
    irem = new_irem()
    irem.write(
        "in/cards.vcf",
        cards(
            ("Gergely Oakhurst", "TEL:+33 6 39 98 55 01\nTEL:98 765 432\nEMAIL:fo77@example.org"),
            ("Ines (Gergely's sister)", "TEL:+33639985502"),
            *((name, f"TEL:+4477009004{n}0") for n, name in enumerate(PEOPLE[1:])),
        ),
    )
    met = [f"Lunch with {name}." for name in PEOPLE[:-1]] + ["زارتني نور منصور اليوم."]
    tagged = "Saw the pictures on @gergelyoakhurst today. He now keeps alpacas. The bus was late."
    irem.write("in/journal.md", entries([*met, *ORDINARY, tagged], 1))
    irem.write("in/Gergely Oakhurst.md", "Collects barometers and hates coriander.")
    irem.write("in/June.md", "Paint the shed before the solstice.")
    group = "#GergelyTurns50"
    irem.chat(
        "in/chats.json",
        [
            ("2025-02-01T10:00", group, "Tom Reed", "For the gazebo ring 06.39.98.55.01 tonight"),
            ("2025-02-02T10:00", group, "Tom Reed", "The tarpaulin bill goes to FO77@example.org"),
            ("2025-02-03T10:00", group, "Rui", "The hall is booked"),
            ("2025-02-04T10:00", "GergelyOakhurst", "GergelyOakhurst", "The harpsichord has arrived"),
            ("2025-02-04T10:01", "GergelyOakhurst", "Rui", "Splendiferous news"),
        ],
    )
    irem("ingest", "in", "--me", "Rui")
    irem("forget", *PEOPLE, "--yes")
    return irem


def test_no_trace_stays_in_the_file(forgotten):
    traces = ["gergely", "oakhurst", "alpacas", "barometers", "gazebo", "tarpaulin", "harpsichord", "splendiferous"]
    assert held(forgotten, [*traces, "fo77", "985501", "the bus was late"]) == ["the bus was late"]
    assert any(person["name"].startswith("Ines") for person in forgotten.export()["people"])


def test_ordinary_words_stay(forgotten):
    assert {*ORDINARY, "Paint the shed before the solstice.", "The hall is booked"} <= set(forgotten.texts())
    assert "June.md" in [source["name"] for source in forgotten.json("sources")]


def test_later_text_is_kept_out_and_counted_only_where_it_means_them(irem, forgotten):
    irem.copy_store_of(forgotten)
    before = irem.texts()
    kept = ["Quiet morning.", "Tom said he would cook.", "Gergely Liszt wrote that sonata.", *ORDINARY]
    out = [
        "Quiet morning. Gergely dropped by. He has bought a houseboat. Tom said he would cook.",
        "June called me about the keys.",
        "Pierre est passé ce matin. Il a déménagé à Brest.",
    ]
    irem.write("later/diary.md", entries([*out, *kept[2:]], 3))
    irem.write("later/gergely_oakhurst.md", "Wants a telescope.")
    irem.write("later/cards.vcf", cards(("Piano man", "TEL:06 39 98 55 01"), ("Pilar Ruiz", "TEL:+34639985501")))
    irem.chat(
        "later/texts.json",
        [
            ("2025-04-01T10:00", "a", "+216 98 765 432", "The dates are ripe"),
            ("2025-04-02T10:00", "b", "gergely.oakhurst", "The figs are ripe"),
            ("2025-04-03T10:00", "c", "+34 639 98 55 01", "The plums are ripe"),
            ("2025-04-03T10:01", "c", "Rui", "Try +33 (0)6 39 98 55 01 for a ladder"),
        ],
    )
    assert irem.json("ingest", "later")["blocked"] == 5 + 1 + 1 + 3
    assert sorted(irem.texts()) == sorted([*before, *kept, "The plums are ripe"])
    assert held(irem, ["oakhurst", "piano man", "pilar"]) == ["pilar"]


def test_a_block_of_format_1_still_covers_a_number_and_reindex_finishes_its_work(life):
    life("add", "For the scaffolding ring 07700 900456.")
    life("add", "The mural is on #MirelaVoss now.")
    with life.database().writing() as db:
        digest = Blocklist(db)._hash
        released = [digest("phone", "700900456"), digest("alias", "mirela", "voss")]
        blocks.add_hashes(db, blocks.add_block(db, "person", "2025-01-01T00:00:00"), released)
    rows = [
        ("2025-06-01T10:00", "x", "+44 7700 900456", "The paint has dried"),
        ("2025-06-02T10:00", "y", "Ada Fenn", "Hi"),
    ]
    assert life.json("ingest", life.chat("later.json", rows))["blocked"] == 1
    assert life.json("reindex")["forgotten"] == 2
    assert held(life, ["scaffolding", "mural", "paint has", "kumquat"]) == ["kumquat"]


def test_forgetting_one_of_two_namesakes_does_not_silence_the_other(irem):
    def chat(folder, *lines):
        return irem.write(f"{folder}/WhatsApp Chat with Alex.txt", "".join(f"{line}\n" for line in lines))

    climber = [
        "13/01/2025, 10:00 - Alex: The climbing wall opens at nine",
        "20/01/2025, 10:05 - Rui: I will bring the rope",
    ]
    potter = ["14/01/2025, 11:00 - Alex: The kiln is finally repaired", "21/01/2025, 11:05 - Rui: Then we can glaze"]
    irem("ingest", chat("a", *climber), chat("b", *potter), "--me", "Rui")
    [writer] = [it["speaker"] for it in irem.export()["memories"] if "climbing" in it["text"]]
    irem("forget", writer, "--yes")
    climber.append("25/01/2025, 09:00 - Alex: The chalk is in my bag")
    irem("ingest", chat("a", *climber), chat("b", *potter, "26/01/2025, 09:00 - Alex: The vases came out well"))
    assert irem.texts() == ["The kiln is finally repaired", "Then we can glaze", "The vases came out well"]
