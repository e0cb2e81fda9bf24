"""The judges that `irem models pull` can fetch."""

from dataclasses import dataclass
from pathlib import Path

from iremember_cli.models.catalogue import Model
from iremember_cli.models.download import build, fetch

_SAFETENSORS = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")


@dataclass(frozen=True, slots=True)
class ListedJudge:
    model: Model
    note: str

    @property
    def path(self) -> Path:
        return self.model.folder / ("judge.gguf" if self.model.files == _SAFETENSORS else self.model.files[0])

    def ensure(self) -> Path:
        """The GGUF, downloaded and converted first if need be."""
        if self.model.files != _SAFETENSORS:
            return fetch(self.model) / self.path.name
        from iremember_cli.models.gguf_llama import convert

        build(self.model, self.path, convert)
        (self.model.folder / "model.safetensors").unlink(missing_ok=True)  # twice the GGUF's size, and not read again
        return self.path


RECOMMENDED = ListedJudge(
    Model(
        name="qwen3-4b",
        repository="Qwen/Qwen3-4B-GGUF",
        revision="bc640142c66e1fdd12af0bd68f40445458f3869b",
        files=("Qwen3-4B-Q4_K_M.gguf",),
        licence="Apache-2.0",
        download_mb=2500,
    ),
    "recommended for its languages; unmeasured",
)
_OTHERS = (
    ListedJudge(
        Model(
            name="smollm2-1.7b",
            repository="HuggingFaceTB/SmolLM2-1.7B-Instruct",
            revision="31b70e2e869a7173562077fd711b654946d38674",
            files=_SAFETENSORS,
            licence="Apache-2.0",
            download_mb=3420,
        ),
        "fails the exam, so it only orders the review queue",
    ),
    ListedJudge(
        Model(
            name="smollm2-135m",
            repository="HuggingFaceTB/SmolLM2-135M-Instruct",
            revision="12fd25f77366fa6b3b4b768ec3050bf629380bac",
            files=_SAFETENSORS,
            licence="Apache-2.0",
            download_mb=270,
        ),
        "for tests; too small to judge",
    ),
)
JUDGES = {judge.model.name: judge for judge in (RECOMMENDED, *_OTHERS)}
