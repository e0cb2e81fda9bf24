import csv
import io
import json
import re
import stat

import pytest


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_json_export_restores_an_equal_store(life, new_irem, life_files):
    life("memory", "tone", 1, "negative")
    life("people", "rename", "Ada Fenn", "Adelaide")
    life("forget", "--matching", "marmalade", "--yes")
    path = life.folder / "all.json"
    assert "not encrypted" in life("export", "--output", path).stderr
    assert mode(path) == 0o600

    restored = new_irem()
    assert "no forget blocks" in restored("ingest", path).stderr
    assert restored.export() == life.export()
    assert restored.json("blocks") == []
    assert restored.json("ingest", *life_files(restored))["new"] == 0
    assert "choir" in restored.json("ask", "when does the choir start again?")["citations"][0]["text"]
    restored("check")
    assert "new store" in restored("ingest", path, status=2).stderr


@pytest.mark.parametrize(
    ("spoil", "status", "message"),
    [
        (lambda text: text[: len(text) // 2], 3, "cut short"),
        (lambda text: text.replace("marmalade", "jam", 1), 3, "edited"),
        (lambda text: text.replace('"format_version": 1', '"format_version": 99'), 6, "newer"),
        (lambda text: text.replace('"account_id": 1,', '"account_id": 999,'), 3, "cannot be restored"),
    ],
)
def test_a_spoilt_export_is_refused(irem, ingested_life, spoil, status, message):
    path = irem.write("all.json", spoil(ingested_life("export").stdout))
    assert message in irem("ingest", path, status=status).stderr


def test_one_persons_export(ingested_life):
    held = json.loads(ingested_life("export", "--person", "Zorvath").stdout)
    assert ([person["name"] for person in held["people"]], len(held["memories"])) == (["Zorvath Quillby"], 6)
    assert "choir" not in json.dumps(held)
    words = json.loads(ingested_life("export", "--person", "Zorvath", "--their-words").stdout)
    assert [(it["speaker_name"], it["tone"]) for it in words["memories"]] == [("Zorvath Quillby", None)] * 3


def test_every_link_of_the_markdown_export_has_its_target(life):
    vault = life.folder / "vault"
    life("export", "--format", "markdown", "--output", vault)
    notes = {path.stem: path.read_text(encoding="utf-8") for path in vault.rglob("*.md")}
    assert "kumquat" in notes["Zorvath Quillby"]
    links = re.findall(r"\[\[([^\]#|]+)(?:#(\^\w+))?", "".join(notes.values()))
    assert len(links) > 14
    assert all(block in notes[target] for target, block in links)
    assert {mode(path) for path in vault.rglob("*.md")} == {0o600}
    assert "not an empty folder" in life("export", "--format", "markdown", "--output", vault, status=2).stderr


def test_text_stays_text_on_the_screen_and_in_files(irem):
    name = "=Ada [bold red]\x1b[31m ../Fenn"
    texts = [
        '=HYPERLINK("x") for the picnic',
        "picnic;@SUM(1) \x1b]0;title\x07 \x9b2J [link=x]a[/link] <b>[[Trap]]</b>",
    ]
    rows = [(f"2025-01-0{n}T10:00", name, name, text) for n, text in enumerate(texts, 1)]
    screens = [irem("ingest", irem.chat("chats.json", rows), "--me", "Rui").stdout]
    [person] = irem.export()["people"][:1]
    for command in (["people"], ["people", "show", person["id"]], ["memory", "show", 2], ["export"], ["sources"]):
        screens.append(irem(*command).stdout)
    screens.append(irem("ask", 'picnic" OR NEAR(* ^ -:').stdout)
    assert not re.search("[\x1b\x07\x9b]", "".join(screens))
    assert "[link=x]a[/link]" in screens[3]

    table = irem("export", "--format", "csv").stdout
    for delimiter in ",;":
        cells = [cell for row in csv.reader(io.StringIO(table), delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if cell.startswith(("=", "@", "+"))]
    irem("export", "--format", "csv", "--output", "tables")
    assert "'=HYPERLINK" in (irem.folder / "tables/memories.csv").read_text(encoding="utf-8-sig")

    irem("export", "--format", "markdown", "--output", "vault")
    notes = list((irem.folder / "vault").rglob("*.md"))
    assert {path.parent.name for path in notes} == {"vault", "People", "Days"}
    assert not re.search(r"<b>|\[\[Trap", "".join(path.read_text(encoding="utf-8") for path in notes))
