"""Train the adapter and heads together, holding the search vector close to the original encoder's."""

import time
from random import Random

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cosine_similarity, normalize

from iremember_cli.models.transformer import WIDTH
from iremember_cli.reader.labels import READINGS, WORD_LABELS
from models.training.batches import UNLABELLED, Batch, Example, by_length
from models.training.life_format import CATEGORIES
from models.training.network import Network

LEARNING_RATE = 1.3e-3
WARM_UP = 0.02
SMOOTHING = 0.01  # the labels are a model's, and some are wrong
_WEIGHTS = {"sensitive": 1.8, "own": 1.0, "bearing": 0.8, "polarity": 2.0, "promise": 1.0}
_READING_WEIGHTS = torch.tensor([_WEIGHTS.get(name, 0.8) for name in READINGS] + [0.25] * len(CATEGORIES))
_WORD_WEIGHTS = torch.tensor([{"female": 0.1, "telling": 0.15}.get(label, 0.35) for label in WORD_LABELS])
_SEARCH_WEIGHT = 9.0


def optimizer_for(network: Network) -> torch.optim.Optimizer:
    others = [parameter for parameter in network.parameters() if parameter is not network.search]
    groups = [{"params": others, "pace": 1.0}, {"params": [network.search], "pace": 0.1, "weight_decay": 0.0}]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)


@torch.no_grad()
def vectors(network: Network, examples: list[Example], *, original: bool) -> dict[str, Tensor]:
    """Mean token vectors, of unit length, by text."""
    network.eval()
    found = {}
    for group in by_length(examples, Random(0)):
        batch = Batch(group)
        sums = (network.encode(batch.ids, batch.present, original=original).float() * batch.inner[..., None]).sum(1)
        found.update(zip((example.row.text for example in group), normalize(sums), strict=True))
    return found


@torch.no_grad()
def fit_search(network: Network, examples: list[Example], originals: dict[str, Tensor]) -> None:
    """Set the map from the adapted encoder's vectors to the original's, by ridge regression."""
    adapted = vectors(network, examples, original=False)
    ours, theirs = (torch.stack([found[text] for text in adapted]) for found in (adapted, originals))
    network.search.copy_(torch.linalg.solve(ours.T @ ours + 0.1 * torch.eye(WIDTH), ours.T @ theirs).T)
    print(f"search: cosine {cosine_similarity(ours @ network.search.T, theirs).mean():.3f} to the original encoder")


def run_epoch(
    network: Network,
    optimizer: torch.optim.Optimizer,
    groups: list[list[Example]],
    originals: dict[str, Tensor],
    progress: tuple[float, float],
) -> None:
    """`progress` is where the epoch starts and ends on the learning rate's schedule, from 0 to 1."""
    network.train()
    for step, group in enumerate(groups):
        done = progress[0] + (progress[1] - progress[0]) * (step + 0.5) / len(groups)
        for parameters in optimizer.param_groups:
            parameters["lr"] = LEARNING_RATE * parameters["pace"] * min(done / WARM_UP, 1, 1.6 * (1 - done))
        _loss(network, Batch(group), originals).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimizer.step()
        optimizer.zero_grad()
        if step % 100 == 0:
            print(f"step {step} of {len(groups)}, {time.process_time():.0f} s of CPU", flush=True)


def _loss(network: Network, batch: Batch, originals: dict[str, Tensor]) -> Tensor:
    output = network(batch)
    softened = batch.labels.clamp(SMOOTHING / 4, 1 - SMOOTHING)
    counted = (batch.labels != UNLABELLED) * _READING_WEIGHTS
    total = binary_cross_entropy_with_logits(output.readings, softened, counted, reduction="sum")
    counted = (batch.word_labels != UNLABELLED) * _WORD_WEIGHTS
    total += binary_cross_entropy_with_logits(output.words, batch.word_labels.clamp(min=0), counted, reduction="sum")
    wanted = torch.stack([originals.get(example.row.text, torch.zeros(WIDTH)) for example in batch.examples])
    total -= _SEARCH_WEIGHT * cosine_similarity(output.means @ network.search.T, wanted).sum()
    return total / 40
