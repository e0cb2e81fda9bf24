"""The judges that `irem models pull` can fetch."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from iremember_cli.models.catalogue import Model
from iremember_cli.models.download import build, fetch


@dataclass(frozen=True, slots=True)
class ListedJudge:
    model: Model
    note: str
    weight_type: str | None = None  # what its safetensors are converted to; None if it comes as a GGUF

    @property
    def path(self) -> Path:
        return self.model.folder / ("judge.gguf" if self.weight_type else self.model.files[0])

    def ensure(self) -> Path:
        """The GGUF, downloaded and converted first if need be."""
        if not self.weight_type:
            return fetch(self.model) / self.path.name
        from iremember_cli.models.gguf_llama import convert

        build(self.model, self.path, partial(convert, weight_type=self.weight_type))
        for shard in self.model.folder.glob("*.safetensors"):
            shard.unlink(missing_ok=True)  # far larger than the GGUF, and not read again
        return self.path


RECOMMENDED = ListedJudge(
    Model(
        name="smollm3-3b",
        repository="HuggingFaceTB/SmolLM3-3B",
        revision="fcdab600285a1a9288ed2b08a38e2499bb9cca79",
        files=(
            *("config.json", "tokenizer.json", "chat_template.jinja"),
            *("model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors"),
        ),
        licence="Apache-2.0",
        download_mb=6170,
    ),
    "recommended and measured; 1,900 MB once converted",
    "Q4_0",
)
_OTHERS = (
    ListedJudge(
        Model(
            name="qwen3-4b",
            repository="Qwen/Qwen3-4B-GGUF",
            revision="bc640142c66e1fdd12af0bd68f40445458f3869b",
            files=("Qwen3-4B-Q4_K_M.gguf",),
            licence="Apache-2.0",
            download_mb=2500,
        ),
        "unmeasured; it merges only if it passes the exam",
    ),
    ListedJudge(
        Model(
            name="smollm2-135m",
            repository="HuggingFaceTB/SmolLM2-135M-Instruct",
            revision="12fd25f77366fa6b3b4b768ec3050bf629380bac",
            files=("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"),
            licence="Apache-2.0",
            download_mb=270,
        ),
        "for tests; too small to judge",
        "Q8_0",
    ),
)
JUDGES = {judge.model.name: judge for judge in (RECOMMENDED, *_OTHERS)}
