"""The weights shipped with the package: low-rank adapters for two downloaded models, and the heads that read them."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from iremember_cli.models.catalogue import ENCODER, RANKER, Model
from iremember_cli.models.download import build

WEIGHTS = Path(__file__).parent / "weights"
HEADS = WEIGHTS / "heads.safetensors"


@cache
def fingerprint(*files: Path) -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


@dataclass(frozen=True, slots=True)
class Adapted:
    """The lower layers of a model, merged with this release's adapter."""

    base: Model
    adapter: Path
    layers: int

    @property
    def path(self) -> Path:
        """It may not be built yet."""
        return self.base.folder / f"{self.base.name}-{fingerprint(self.adapter)}-{_weight_type()}.gguf"

    @property
    def is_at_hand(self) -> bool:
        """Whether it can be had without the network."""
        return self.base.is_fetched or self.path.is_file()

    def ensure(self) -> Path:
        """Fetch and convert on first use. The download is kept, so that a new adapter is merged offline."""
        return build(self.base, self.path, self._convert)

    def _convert(self, source: Path, target: Path) -> None:
        from iremember_cli.models.gguf_bert import convert

        convert(source, self, target, _weight_type())
        for older in target.parent.glob(f"{self.base.name}-*.gguf"):
            with suppress(PermissionError):  # Windows: still mapped by a running command
                older.unlink()


# The upper four of its 12 layers read no better, and find less in search.
ADAPTED_ENCODER = Adapted(ENCODER, WEIGHTS / "adapter.safetensors", 8)
ADAPTED_RANKER = Adapted(RANKER, WEIGHTS / "ranker.safetensors", 12)


def ensure_encoder() -> Path:
    """Its download makes the ranker's due, which the next ingest does last, when the text can already be asked."""
    is_first_use = not ADAPTED_ENCODER.is_at_hand
    path = ADAPTED_ENCODER.ensure()
    if is_first_use:
        ranker_due().touch()
    return path


def ranker_due() -> Path:
    return ENCODER.folder / "ranker-due"


def _weight_type() -> str:
    from iremember_cli.models.runtime import has_bfloat16

    return "BF16" if has_bfloat16() else "Q8_0"
