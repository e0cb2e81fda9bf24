import pytest

from iremember_cli import demo

# Any use of the keyring would fail to import this backend.
NO_KEYRING = {"PYTHON_KEYRING_BACKEND": "no.such.Keyring", "IREM_PASSPHRASE": ""}


@pytest.fixture(scope="module")
def result(new_irem):
    return new_irem().json("demo", **NO_KEYRING)


def test_it_gets_better_with_karim_and_says_why(result):
    answer = result["answer"]
    assert (answer["verdict"], answer["person"]["name"]) == ("improving", "Karim Mestiri")
    assert answer["timeline"][0]["tone"] < 0 < answer["timeline"][-1]["tone"]
    written = "".join(path.read_text(encoding="utf-8") for path in demo.FOLDER.iterdir())
    assert len(answer["citations"]) >= 3
    assert all(citation["text"].strip() in written for citation in answer["citations"])
    assert any(citation["remark"] for citation in answer["citations"])


def test_it_shows_what_they_argued_about_and_what_is_coming(result):
    assert "contract" in [word for subject in result["why"]["subjects"] for word in subject["words"]]
    assert {"birthday", "promise", "silence"} <= {item["kind"] for item in result["today"]["items"]}


def test_aliases_meet_across_languages(result):
    aliases = [{alias.lower() for alias in found} for found in result["people"].values()]
    assert any({"karim", "karim m.", "mon associé", "كريم"} <= found for found in aliases)
    assert any({"youssef", "يوسف", "yoss", "mon cousin"} <= found for found in aliases)
    assert result["read"]["withheld"] >= 5


def test_another_question_fits_60_columns_and_leaves_nothing_behind(irem):
    temporary = irem.folder / "tmp"
    temporary.mkdir()
    done = irem("demo", "who was my manager in March?", TMPDIR=str(temporary), COLUMNS="60", **NO_KEYRING)
    assert "Fiona" in done.stdout.split("> who was")[1].splitlines()[1]
    assert max(map(len, done.stdout.splitlines())) <= 60
    assert list(irem.folder.rglob("*")) == [temporary]
