"""Where models come from and where they are kept. Every model is pinned to one revision of its repository."""

import os
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path


@dataclass(frozen=True, slots=True)
class Model:
    name: str
    repository: str
    revision: str
    files: tuple[str, ...]
    licence: str
    download_mb: int

    @property
    def folder(self) -> Path:
        """Holds the downloaded files and whatever is built from them."""
        return models_folder() / self.name / self.revision[:12]

    @property
    def is_fetched(self) -> bool:
        return all((self.folder / name).is_file() for name in self.files)


ENCODER = Model(
    name="encoder",
    repository="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    files=("config.json", "tokenizer.json", "model.safetensors"),
    licence="Apache-2.0",
    download_mb=480,
)
RANKER = Model(
    name="ranker",
    repository="cross-encoder/mmarco-mMiniLMv2-L12-H384-v1",
    revision="1427fd652930e4ba29e8149678df786c240d8825",
    files=("config.json", "model.safetensors"),
    licence="Apache-2.0",
    download_mb=470,
)


def models_folder() -> Path:
    chosen = os.environ.get("IREM_MODELS")
    return Path(chosen).expanduser() if chosen else user_cache_path("iremember", appauthor=False) / "models"
