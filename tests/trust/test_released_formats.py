"""Every released format opens whole. tests/fixtures/README.md says how a fixture is made."""

import json
import shutil
from pathlib import Path

import pytest

FIXTURES = sorted((Path(__file__).parent.parent / "fixtures").glob("format-*"))
each_format = pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.name)


def holds(now, then):
    """Whether all that was there still is. A later release may add keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def assert_whole(irem, fixture):
    released, now = json.loads((fixture / "export.json").read_text("utf-8")), irem.export()
    for key in ("people", "memories", "commitments", "facts", "judgements"):
        assert released[key], key
        assert holds(now[key], released[key]), key
    irem("check")
    assert "choir" in irem.json("ask", "when does the choir start again?")["citations"][0]["text"]


def test_the_current_format_has_a_fixture(ingested_life):
    assert f"format-{ingested_life.export()['store']['format']}" in [path.name for path in FIXTURES]


@each_format
def test_a_released_store_opens(irem, fixture):
    irem.home.mkdir()
    shutil.copy(fixture / "store.db", irem.home / "default.db")
    assert_whole(irem, fixture)
    irem("add", "Lunch with Zorvath Quillby at the harbour.")
    assert not any("Zorvath" in text for text in irem.texts())


@each_format
def test_a_released_export_is_restored(irem, fixture):
    irem("ingest", fixture / "export.json")
    assert_whole(irem, fixture)


@each_format
@pytest.mark.parametrize("kept_as", ["store.db", "export.json"])
def test_the_files_of_a_released_store_add_nothing_twice(irem, fixture, kept_as, life_files):
    irem(*(["restore", "--yes"] if kept_as == "store.db" else ["ingest"]), fixture / kept_as)
    before = irem.texts()
    irem("ingest", *life_files(irem))
    after = irem.texts()
    assert len(set(after)) == len(after)
    # An export holds no forget blocks, so what was forgotten comes back.
    assert {"kumquat" in text for text in after} == {False, kept_as == "export.json"}
    assert set(after) >= set(before)
    assert [source["name"] for source in irem.json("sources")] == ["chats.json", "contacts.vcf", "journal.md", "notes"]
