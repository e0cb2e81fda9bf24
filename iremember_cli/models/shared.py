"""The models that a process loads once, when first needed, for all its questions and notes."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from iremember_cli.models.encoder import Encoder
    from iremember_cli.models.ranker import Ranker


@cache
def shared_encoder() -> "Encoder":
    from iremember_cli.models.encoder import Encoder

    return Encoder()


@cache
def shared_ranker() -> "Ranker":
    from iremember_cli.models.ranker import Ranker

    return Ranker(shared_encoder().tokenize)
