import json

import pytest

from iremember_cli.models import choice
from iremember_cli.models.adapter import ensure_encoder
from iremember_cli.models.judges import RECOMMENDED


def selected(irem):
    return [model["name"] for model in irem.json("models", "list")["models"] if model["selected"]]


def test_pull_examines_and_selects_a_judge_until_none_is_chosen(irem, models):
    assert irem.json("models", "check") == {"judge": None}
    result = irem.json("models", "pull", "smollm2-135m")
    assert (result["same"], result["different"], result["may_merge"]) == (16, 24, False)
    assert 0.5 <= result["threshold"] <= 1
    assert irem.json("models", "check") == result
    assert "may not merge" in irem("models", "check").stdout
    assert selected(irem) == ["smollm2-135m"]

    irem("models", "use", irem.folder / "absent.gguf", status=8)
    assert selected(irem) == ["smollm2-135m"]
    irem("models", "use", "none")
    assert selected(irem) == []


def test_the_measured_judge_sits_no_exam(irem, models):
    RECOMMENDED.path.parent.mkdir(parents=True)
    RECOMMENDED.path.write_bytes(b"GGUF, which is never loaded")
    result = irem.json("models", "use", "smollm3-3b")
    assert (result["measured"], result["threshold"]) == (True, choice.measured().threshold)
    assert selected(irem) == ["smollm3-3b"]


def test_pull_without_a_name_readies_the_encoder_and_selects_no_judge(irem, models):
    assert irem.json("models", "pull") == {"name": "encoder", "path": str(ensure_encoder())}
    assert not (models / "judge.json").exists()


def test_an_unknown_name_lists_the_known_ones(irem, models):
    assert "qwen3-4b" in irem("models", "pull", "qwen", status=9).stderr
    assert "irem models pull qwen3-4b" in irem("models", "use", "qwen3-4b", status=9).stderr


@pytest.mark.parametrize(("content", "message"), [("weights", "not a GGUF"), ("GGUF cut short", "cannot load")])
def test_a_bad_file_is_refused(irem, models, content, message):
    assert message in irem("models", "use", irem.write("mine.gguf", content), status=8).stderr
    assert selected(irem) == []


def test_a_model_that_cannot_chat_is_refused(irem, models):
    assert "no chat template" in irem("models", "use", ensure_encoder(), status=8).stderr


def test_a_damaged_choice_names_its_remedy(irem, models):
    (models / "judge.json").write_text(json.dumps({"name": "half"}))
    assert "irem models use none" in irem("models", "check", status=8).stderr
    irem("models", "use", "none")
    assert irem.json("models", "check") == {"judge": None}
