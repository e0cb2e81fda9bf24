"""A long first ingest reads its newest text first, and ends with the same store."""

import pytest

from iremember_cli.ingest import newest, pipeline

THINGS = ("ladder", "teapot", "bicycle", "umbrella", "bookcase", "lamp", "kettle", "drill", "tent", "radio")
MEMORIES = """
    SELECT m.at, m.text, m.after_gap, t.kind, count(*) OVER (PARTITION BY t.id) FROM memories m
    JOIN threads t ON t.id = m.thread_id ORDER BY 1, 2
"""


def exports(store):
    def chat(name, days):
        return [
            line
            for day in days
            for line in (
                f"{day:02}/03 09:00 {name}: can you bring the {THINGS[day % 10]} round on day {day}?",
                f"{day:02}/03 09:01 Sam: yes, it is in the shed behind box number {day}",
            )
        ]

    late_night = [
        "24/03 08:00 Cleo: what is the wifi password?",
        "24/03 23:58 Sam: hang on, the cat is on the router",
        "25/03 00:01 Cleo: give her a stroke from me",
        "27/03 10:00 Cleo: the parcel came this morning",
    ]
    return [
        store.whatsapp("Ada", chat("Ada", range(13, 21)), "old phone"),
        store.whatsapp("Ada Moss", chat("Ada Moss", range(13, 29)), "new phone"),
        store.whatsapp("Cleo", late_night),
        store.whatsapp("Dev", ["14/03 10:00 Sam: what is the wifi password?", "26/03 10:00 Dev: sunflower"]),
        store.journal("journal.md", {day: f"Mended the {THINGS[day % 10]} on day {day}." for day in range(13, 29)}),
    ]


@pytest.mark.parametrize("rounds", [(7,), (3, 7)])
def test_the_newest_whole_exchanges_are_ready_first(new_store, monkeypatch, rounds):
    plain, early = new_store(), new_store()
    counts = plain.ingest(*exports(plain), me="Sam")
    seen = []
    derive = pipeline.derive_if_due
    monkeypatch.setattr(newest, "ROUNDS", rounds)
    monkeypatch.setattr(pipeline, "derive_if_due", lambda db: (derive(db), seen.append(early.speakers())))
    assert early.ingest(*exports(early), me="Sam") == counts
    assert len(seen) == len(rounds)
    assert {text: who for text, who in seen[-1].items() if "Mended" not in text} == {
        "the parcel came this morning": "cleo",
        "[masked]": "dev",
    }
    assert early.rows(MEMORIES) == plain.rows(MEMORIES)
    assert early.speakers() == plain.speakers()
