"""For a question in words that no list holds: whether it sounds like one about a relationship or one about a fact."""

from functools import cache

from iremember_cli import lang
from iremember_cli.answer.question.parse import Question
from iremember_cli.models.encoder import Encoder, Floats


def leaning(encoder: Encoder, question: Question) -> float:
    """-0.5 at the centre of the factual examples, 0.5 at that of the relational ones."""
    relational, factual = _centres(encoder)
    axis = relational - factual
    vector = encoder.embed([question.text, question.bare]).mean(axis=0)
    return float((vector - (relational + factual) / 2) @ axis / (axis @ axis))


@cache
def _centres(encoder: Encoder) -> list[Floats]:
    return [encoder.embed(lang.pooled("examples", kind)).mean(axis=0) for kind in ("relational", "factual")]
