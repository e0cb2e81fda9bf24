"""The weights shipped with the package: a low-rank adapter for the encoder, and the heads that read its output."""

import hashlib
from contextlib import suppress
from functools import cache
from pathlib import Path

from iremember_cli.models.catalogue import ENCODER
from iremember_cli.models.download import build

ADAPTER = Path(__file__).parent / "weights" / "adapter.safetensors"
HEADS = ADAPTER.with_name("heads.safetensors")
LAYERS = 8  # of the encoder's 12. The upper four read no better, and find less in search


@cache
def fingerprint(*files: Path) -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


def encoder_path() -> Path:
    """Where the encoder merged with this release's adapter is kept. It may not be built yet."""
    return ENCODER.folder / f"encoder-{fingerprint(ADAPTER)}-{_weight_type()}.gguf"


def _weight_type() -> str:
    from iremember_cli.models.runtime import has_bfloat16

    return "BF16" if has_bfloat16() else "Q8_0"


def ensure_encoder() -> Path:
    """Fetch and convert on first use. The download is kept, so that a new adapter is merged offline."""
    return build(ENCODER, encoder_path(), _convert)


def _convert(source: Path, target: Path) -> None:
    from iremember_cli.models.gguf_bert import convert

    convert(source, ADAPTER, target, _weight_type(), LAYERS)
    for older in target.parent.glob("encoder-*.gguf"):
        with suppress(PermissionError):  # Windows: still mapped by a running command
            older.unlink()
