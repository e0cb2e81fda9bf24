"""A real, small judge. Its files are shared with the user's model folder; the choice of judge never is."""

import pytest

from iremember_cli.models.catalogue import models_folder
from iremember_cli.models.judges import JUDGES

SMALL = "smollm2-135m"


@pytest.fixture(scope="session")
def small_gguf():
    return JUDGES[SMALL].ensure()


@pytest.fixture(scope="session")
def new_models_folder(tmp_path_factory, small_gguf):
    shared = models_folder()

    def make():
        folder = tmp_path_factory.mktemp("models")
        for name in ("encoder", SMALL):
            (folder / name).symlink_to(shared / name)
        return folder

    return make


@pytest.fixture
def models(new_models_folder, irem, monkeypatch):
    """A model folder with no judge selected, for both the command and the library."""
    folder = new_models_folder()
    irem.env["IREM_MODELS"] = str(folder)
    monkeypatch.setenv("IREM_MODELS", str(folder))
    return folder
